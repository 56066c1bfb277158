"""Presenting a lesson, from a folder that lasts as long as the lecture."""

import json
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import nbformat
from jinja2 import ChoiceLoader, DictLoader

from gengap.course import server
from gengap.course.slides import slides

NOTEBOOKS = "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"


def present(lesson: Path, options: list[str]) -> None:
    """The presenter stores its state in JupyterLab's settings, so the user's own are not used."""
    book = slides(lesson)
    with tempfile.TemporaryDirectory(prefix="gengap-lecture-") as name:
        (folder := Path(name, "slides")).mkdir()
        nbformat.write(book, folder / lesson.name)
        (settings := Path(name, NOTEBOOKS)).parent.mkdir(parents=True)
        settings.write_text(json.dumps({"windowingMode": "none", "scrollPastEnd": False}))
        more = {
            "LabApp.user_settings_dir": Path(name, "settings"),
            "LabApp.workspaces_dir": Path(name, "workspaces"),
            "LabApp.expose_app_in_browser": True,
        }
        server.serve(folder, lesson.name, options, more, _add_to_page)


def _add_to_page(settings: dict[str, Any]) -> None:
    templates, ours = settings["lab_jinja2_env"], files(__package__) / "lecture.html"
    page = templates.loader.get_source(templates, "index.html")[0]
    addition = "{% raw %}" + ours.read_text(encoding="utf-8") + "{% endraw %}</body>"
    changed = DictLoader({"index.html": page.replace("</body>", addition)})
    templates.loader = ChoiceLoader([changed, templates.loader])
