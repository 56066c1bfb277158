"""The `gengap` command."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from gengap.course.copies import copy_lessons, lessons
lazy from gengap.course import server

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

    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["open", *words]
    arguments, options = parser.parse_known_args(words)
    if arguments.command == "copy":
        _copy(parser.parse_args(words).DIR)
        return
    # Only JupyterLab knows which of its options take a value, so it picks out DIR.
    folders = server.parse(options).extra_args
    if len(folders) > 1:
        opening.error(f"expected one folder, not {len(folders)}: {' '.join(folders)}")
    for folder in folders:
        options.remove(folder)
    server.serve(_copy(folders[0] if folders else HOME), lessons()[0].name, options)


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
