"""Giving a learner their own copy of the lessons, without ever writing over a file."""

import json
import tempfile
from contextlib import ExitStack
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def lessons() -> list[Path]:
    """The notebooks of this release: inside the package, or else in the checkout that holds it."""
    packed = PACKAGE / "notebooks"
    return sorted((packed if packed.is_dir() else PACKAGE.parents[1] / "notebooks").glob("*.ipynb"))


def edition(notebook: Path) -> str | None:
    """The stamp that the build gives each version of a lesson. A learner's edits leave it alone."""
    try:
        return str(json.loads(notebook.read_bytes())["metadata"]["gengap"]["edition"])
    except OSError, ValueError, LookupError, TypeError:
        return None


def copy_lessons(folder: Path) -> list[str]:
    """Add the lessons that `folder` lacks, and say what was done. On an OSError, undo it all."""
    news, copied = [], 0
    with ExitStack() as undo:
        for parent in reversed([folder, *folder.parents]):
            if not parent.exists():
                parent.mkdir()
                undo.callback(parent.rmdir)
        tempfile.TemporaryFile(dir=folder).close()  # Even with nothing to copy, work must be saved.
        for lesson in lessons():
            target = theirs = folder / lesson.name
            if theirs.exists(follow_symlinks=False) and edition(theirs) != edition(lesson):
                target = theirs.with_suffix(f".new-{edition(lesson)}.ipynb")
            if target.exists(follow_symlinks=False):
                continue
            with target.open("xb") as file:
                undo.callback(target.unlink)
                file.write(lesson.read_bytes())
            if target == theirs:
                copied += 1
            else:
                news.append(
                    f"This release has another version of {theirs.name}. Yours is untouched; "
                    f"the new one is beside it, as {target.name}."
                )
        undo.pop_all()
    done = f"Copied {copied} lesson{'s' * (copied > 1)} to" if copied else "Your lessons are in"
    return [f"{done} {folder}", *news]
