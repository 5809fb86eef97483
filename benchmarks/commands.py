"""The learner's commands, timed as whole processes on a new folder and on a finished course."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import nbformat

from descentlab.paths import COURSE, NOTEBOOKS, SOLUTIONS
from descentlab.workspace.starting import add_missing
from descentlab_checks.course import LESSONS

sys.path.append(str(COURSE / "tests"))
from lab import open_lab

DESCENTLAB = [sys.executable, "-m", "descentlab"]


def row(what: str, *command: str | Path, before: Callable[[], object] = list) -> None:
    times = []
    for _ in range(3):
        before()
        began = time.perf_counter()
        finished = subprocess.run(command, capture_output=True)
        times.append(time.perf_counter() - began)
        assert finished.returncode in (0, 1) and not finished.stderr, finished.stderr
    print(f"| {what} | {statistics.median(times):.2f} |", flush=True)


def solve(folder: Path) -> None:
    shutil.rmtree(folder / ".descentlab", ignore_errors=True)
    for lesson in LESSONS:
        shutil.copy(SOLUTIONS / f"{lesson}.ipynb", folder)


def outdate(folder: Path, own_cells: int) -> None:
    """Every notebook lacks a cell of the current edition, and has some of the learner's."""
    for master in NOTEBOOKS.glob("*.ipynb"):
        notebook = nbformat.read(master, 4)
        notebook.cells[:1] = [nbformat.v4.new_code_cell(f"n = {n}") for n in range(own_cells)]
        nbformat.write(notebook, folder / master.name)


def start_until_usable(folder: Path) -> float:
    began = time.perf_counter()
    add_missing(folder)
    with open_lab(folder) as lab:
        lab.open(folder / f"{LESSONS[0]}.ipynb")
        lab.run("setup")
        return time.perf_counter() - began


def main(folder: Path) -> None:
    print("| Command | Seconds, median of 3 |\n|---|---|")
    row("`import descentlab`", sys.executable, "-c", "import descentlab")
    row("`--help`", *DESCENTLAB, "--help")
    usable = statistics.median(start_until_usable(folder) for _ in range(3))
    print(f"| Copy lessons, start JupyterLab and Chromium, run the first cell | {usable:.2f} |")
    row("`progress`, nothing solved", *DESCENTLAB, "progress", folder)
    row(
        "`progress`, 12 newly solved", *DESCENTLAB, "progress", folder, before=lambda: solve(folder)
    )
    row("`progress`, again", *DESCENTLAB, "progress", folder)
    for lesson in (LESSONS[1], LESSONS[9], LESSONS[11]):
        row(f"`check` {lesson}", *DESCENTLAB, "check", folder / f"{lesson}.ipynb")
    for cells in (20, 200):
        what = f"`update`, 13 notebooks with {cells} added cells each"
        row(what, *DESCENTLAB, "update", folder, before=lambda n=cells: outdate(folder, n))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
