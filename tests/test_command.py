import errno
import json
import shutil
import subprocess
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from gengap.course import copies
from tools import browser

FIRST = "00_start_here.ipynb"


def gengap(*words):
    return subprocess.run([*browser.COMMAND, *words], capture_output=True, text=True, timeout=60)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_copy_gives_every_lesson(tmp_path):
    assert gengap("copy", tmp_path / "my course" / "é").returncode == 0
    assert contents(tmp_path / "my course" / "é") == {
        p.name: p.read_bytes() for p in copies.lessons()
    }


def test_a_learners_work_is_kept_and_a_deleted_lesson_comes_back(tmp_path):
    copies.copy_lessons(tmp_path)
    mine = tmp_path / FIRST
    mine.write_bytes(mine.read_bytes().replace(b"Glossary", b"My notes"))
    before = contents(tmp_path)
    (tmp_path / copies.lessons()[1].name).unlink()
    assert copies.copy_lessons(tmp_path) == [f"Copied 1 lesson to {tmp_path}"]
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "theirs", [b'{"metadata": {"gengap": {"edition": "old"}}}', b"\xff", b"[]"]
)
def test_a_changed_lesson_goes_beside_theirs_and_only_once(tmp_path, theirs):
    (tmp_path / FIRST).write_bytes(theirs)
    _, news = copies.copy_lessons(tmp_path)
    (new,) = tmp_path.glob("00_start_here.new-*.ipynb")
    assert new.name in news
    assert new.read_bytes() == copies.lessons()[0].read_bytes()
    assert (tmp_path / FIRST).read_bytes() == theirs
    assert len(copies.copy_lessons(tmp_path)) == 1


@pytest.mark.parametrize("command", ["copy", "open"])
@pytest.mark.parametrize(("place", "cause"), [("file", "is a file"), ("file/in", "cannot write")])
def test_a_bad_folder_gets_one_line(tmp_path, command, place, cause):
    (tmp_path / "file").write_bytes(b"mine")
    result = gengap(command, tmp_path / place)
    (line,) = (result.stdout + result.stderr).splitlines()
    assert result.returncode == 1
    assert cause in line
    assert contents(tmp_path) == {"file": b"mine"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [([], "name one lesson"), (["13"], "from 0 to 12"), ([__file__], "is no lesson")],
)
def test_a_lecture_on_no_lesson_gets_one_line(words, cause):
    result = gengap("lecture", *words)
    (line,) = (result.stdout + result.stderr).splitlines()
    assert result.returncode == 1
    assert cause in line


def test_a_full_disk_leaves_nothing_half_written(tmp_path, monkeypatch):
    def read_bytes(path):
        if path == copies.lessons()[-1]:
            raise OSError(errno.ENOSPC, "No space left on device")
        return b"{}"

    monkeypatch.setattr(Path, "read_bytes", read_bytes)
    with pytest.raises(OSError, match="No space"):
        copies.copy_lessons(tmp_path / "a" / "b")
    assert not contents(tmp_path)


def test_open_is_private_and_uses_its_own_kernel_whatever_the_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(shutil.which("git") or "/").parent))
    settings = tmp_path / "JUPYTER_CONFIG_DIR" / "jupyter_server_config.json"
    theirs = tmp_path / "JUPYTER_DATA_DIR" / "kernels" / "python3" / "kernel.json"
    for file, content in [
        (settings, {"ServerApp": {"ip": "127.0.0.2"}, "IdentityProvider": {"token": ""}}),
        (theirs, {"argv": ["false"], "display_name": "Theirs", "language": "python"}),
    ]:
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(content))
    fetch = build_opener(ProxyHandler({})).open
    with browser.course(tmp_path) as address:
        url = urlsplit(address)
        assert url.path == f"/lab/tree/{FIRST}"
        with fetch(url._replace(path="/api/kernelspecs").geturl()) as answer:
            assert b"Theirs" not in answer.read()
        with pytest.raises(HTTPError, match="403") as refused:
            fetch(url._replace(path="/api/contents", query="").geturl())
        refused.value.close()
        fetch(url._replace(path="/api/kernels").geturl(), data=b"{}").close()
        (connection,) = (tmp_path / "JUPYTER_RUNTIME_DIR").glob("kernel-*.json")
        assert "curve_publickey" in connection.read_text()
        sockets = [s for child in psutil.Process().children() for s in child.net_connections()]
        assert {s.laddr.ip for s in sockets if s.laddr.port == url.port} == {"127.0.0.1"}
