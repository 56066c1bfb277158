"""The lab and the homework, through nbgrader's own commands."""

import csv
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from tools import browser, sheets

# A plausible mistake for each question, and another right method for some.
WRONG = {
    "scores": "return np.mean((X @ w - y) ** 2), np.sum((w - truth) ** 2) + noise",
    "typical": "samples = (examples_of(truth, n, noise, s) for s in range(200))\n"
    "    return np.mean([np.sum((method(*s) - truth) ** 2) + noise**2 for s in samples])",
    "ridge": "return np.linalg.solve(X.T @ X + penalty * np.eye(X.shape[1]), y @ X)",
    "tuned": "return min((ridge(X, y, p) for p in penalties), key=lambda w: np.std(X @ w - y))",
    "meat": "w = ridge(spectra - spectra.mean(0), fat - fat.mean(), 1e-6)\n"
    "    return (new - new.mean(0)) @ w + fat.mean()",
    "parts": "return ((1 - share) * signal) ** 2, share * noise**2 / n",
    "share": "return 1",
    "advice": "return dict.fromkeys('ABC', 'examples')",
    "honest": "return min(np.mean((X[20:] @ c(X[:20], y[:20]) - y[20:]) ** 2) for c in candidates)",
    "estimate": "return np.linalg.lstsq(X, y)[1][0] / (len(y) - X.shape[1])",
    "worth": "return 2 * noise**2 / weight**2",
    "size": "from gengap.selection import by_size\n    return by_size(X, y).aic.argmin() + 1",
    "better": "return np.mean(theirs - mine) > 2 * np.hypot(mine.std(), theirs.std()) / 40**0.5",
}
OTHER = {
    "ridge": "extra = np.sqrt(len(y) * penalty) * np.eye(X.shape[1])\n"
    "    return np.linalg.lstsq(np.r_[X, extra], np.r_[y, 0 * extra[0]])[0]",
    "tuned": "k = len(y) * 3 // 4\n"
    "    miss = lambda p: np.sum((X[k:] @ ridge(X[:k], y[:k], p) - y[k:]) ** 2)\n"
    "    return ridge(X, y, min(penalties, key=miss))",
    "parts": "e = share * np.random.default_rng(5).normal(signal, noise, (20000, n)).mean(1)\n"
    "    return (e.mean() - signal) ** 2, e.var()",
    "estimate": "from gengap.selection import leave_one_out\n    return leave_one_out(X, y)",
    "size": "from gengap.selection import by_size\n"
    "    return by_size(X, y).leave_one_out.argmin() + 1",
    "better": "from scipy.stats import wilcoxon\n"
    "    return wilcoxon(mine, theirs, alternative='less').pvalue < 0.05",
}
SOLUTION = re.compile(r"(?s)### BEGIN SOLUTION.*### END SOLUTION")
each_sheet = pytest.mark.parametrize("source", sheets.SOURCES, ids=lambda source: source.stem)


def answered(source, answers):
    book = nbformat.read(sheets.built(source), 4)
    for cell in book.cells:
        if code := answers.get(cell.metadata.nbgrader.grade_id):
            cell.source = SOLUTION.sub(lambda _, code=code: code, cell.source)
    return book


def failures(book):
    """The questions whose tests fail, run in this process."""
    names, failed = {}, set()
    for cell in (cell for cell in book.cells if cell.cell_type == "code"):
        try:
            exec(cell.source, names)
        except AssertionError:
            failed.add(cell.metadata.nbgrader.grade_id.partition("-")[0])
    return failed


@each_sheet
def test_the_sheet_is_built_from_its_source(source):
    assert nbformat.read(sheets.built(source), 4) == sheets.read(source), "Run tools.sheets."


@each_sheet
def test_other_right_methods_pass_and_each_mistake_fails_its_own_question(source):
    assert not failures(answered(source, OTHER))
    for name in re.findall(r'answer="(\w+)"', source.read_text(encoding="utf-8")):
        assert name in failures(answered(source, {name: WRONG[name]}))


@pytest.mark.slow
@each_sheet
def test_nbgrader_hands_out_no_secrets_and_marks_each_student(source, tmp_path):
    pytest.importorskip("nbgrader")
    shutil.copytree(sheets.CLASSROOM / "source", tmp_path / "source")
    shutil.copy(sheets.CLASSROOM / "nbgrader_config.py", tmp_path)
    env = os.environ | {name: str(tmp_path / name) for name in browser.FOLDERS}
    env["PATH"] = sysconfig.get_path("scripts") + os.pathsep + env["PATH"]

    def nbgrader(*words):
        command = [sys.executable, "-m", "nbgrader", *words]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    sheet, file = source.stem, f"{source.stem}.ipynb"
    assert nbgrader("generate_assignment", sheet).returncode == 0
    handed = tmp_path / "release" / sheet / file
    assert not re.search("SOLUTION|HIDDEN", text := handed.read_text(encoding="utf-8"))
    secrets = re.findall(r"(?s)### BEGIN.*?\n(.*?)### END", source.read_text(encoding="utf-8"))
    assert not [s for s in secrets if s.strip().splitlines()[-1].strip() in text]

    for student in ("blank", "copier", "right", "wrong"):
        book, key = nbformat.read(handed, 4), answered(source, WRONG if student == "wrong" else {})
        for cell, solved in zip(book.cells, key.cells, strict=True):
            if cell.metadata.nbgrader.solution and student != "blank":
                cell.source, last = solved.source, cell
        if student == "copier":
            book.cells.insert(book.cells.index(last), nbformat.from_dict(last | {"id": "copied"}))
        (folder := tmp_path / "submitted" / student / sheet).mkdir(parents=True)
        nbformat.write(book, folder / file)
    log = nbgrader("autograde", sheet).stderr
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as grades:
        rows = {row["student_id"]: row for row in csv.DictReader(grades)}
    marks = {student: float(row["score"]) for student, row in rows.items()}
    assert marks["blank"] == 0
    assert marks["wrong"] <= 1 < marks["right"] == float(rows["right"]["max_score"])
    assert marks["copier"] == marks["right"]
    assert "copier duplicated the cell" in log
