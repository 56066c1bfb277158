"""The `gengap` command."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from gengap.course.copies import copy_lessons, edition, lessons
lazy from gengap.course import lecture, server

HOME = "~/gengap-course"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="gengap", description="The Error You Cannot See. Alone, the same as `gengap open`."
    )
    parser.add_argument("--version", action="version", version=version("gengap"))
    commands = parser.add_subparsers(dest="command", required=True)
    opening = commands.add_parser(
        "open",
        help="copy missing lessons to DIR and start JupyterLab there",
        usage="gengap open [DIR] [JupyterLab options]",
        description=f"Copy missing lessons to DIR (default {HOME}) and start JupyterLab there. "
        "Options such as --port=8899 and --no-browser go to JupyterLab.",
    )
    commands.add_parser("copy", help="copy missing lessons to DIR").add_argument("DIR")
    commands.add_parser(
        "lecture",
        help="present lesson N as slides with live sliders",
        usage="gengap lecture N [JupyterLab options]",
        description="Present a lesson as slides. Page Down and Page Up turn them. N is a lesson's "
        "number, or the path of your own copy.",
    )

    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["open", *words]
    arguments, options = parser.parse_known_args(words)
    if arguments.command == "copy":
        _copy(parser.parse_args(words).DIR)
        return
    # Only JupyterLab knows which of its options take a value, so it picks out DIR.
    folders = server.parse(options).extra_args
    if arguments.command == "lecture":
        if len(folders) != 1:
            sys.exit("gengap: name one lesson to present, as in `gengap lecture 2`.")
        options.remove(folders[0])
        lecture.present(_lesson(folders[0]), options)
        return
    if len(folders) > 1:
        opening.error(f"expected one folder, not {len(folders)}: {' '.join(folders)}")
    for folder in folders:
        options.remove(folder)
    server.serve(_copy(folders[0] if folders else HOME), lessons()[0].name, options)


def _lesson(name: str) -> Path:
    numbered = {str(int(path.stem[:2])): path for path in lessons() if path.stem[:2].isdigit()}
    if found := numbered.get(name.removeprefix("0") or "0"):
        return found
    if edition(path := Path(name).expanduser()) is None:
        last = len(numbered) - 1
        sys.exit(f"gengap: {name} is no lesson. Give a number from 0 to {last}, or your own copy.")
    return path


def _copy(name: str) -> Path:
    folder = Path(name).expanduser().absolute()
    try:
        if folder.is_file():
            sys.exit(f"gengap: {folder} is a file. Name a folder to keep the lessons in.")
        print(*copy_lessons(folder), sep="\n")
    except OSError as error:
        sys.exit(f"gengap: cannot write to {folder}: {error.strerror}. Name another folder.")
    return folder


if __name__ == "__main__":
    main()
