"""Time a download's intake and the export, for classes ten times apart in size.

Grading itself is left out: a one-cell assignment fills the gradebook between the two timings.
"""

import contextlib
import io
import json
import tempfile
import time
import zipfile
from pathlib import Path

import nbformat

from descentlab.cli import main
from descentlab.paths import NOTEBOOKS
from descentlab_grader.term.intake import take_in

LESSON = "01_functions_and_loss"
SIZES = (30, 300, 3000)


def command(*arguments: object) -> None:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        assert main([str(argument) for argument in arguments]) == 0


def download(path: Path, students: int, notebook: str) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(1, students + 1):
            archive.writestr(f"student{n}_{n}_{10_000 + n}_work.ipynb", notebook)
    return path


def quiz() -> str:
    marks = {"grade_id": "q", "grade": True, "points": 1, "solution": False, "locked": True}
    cell = nbformat.v4.new_code_cell("pass", metadata={"nbgrader": marks | {"schema_version": 3}})
    return json.dumps(nbformat.v4.new_notebook(cells=[cell]))


def seconds(step, *arguments: object) -> float:
    start = time.perf_counter()
    step(*arguments)
    return time.perf_counter() - start


def measure(folder: Path, students: int) -> list[float]:
    course = folder / "class"
    command("class", "new", course)
    lesson = (NOTEBOOKS / f"{LESSON}.ipynb").read_text(encoding="utf-8")
    path = download(folder / "lesson.zip", students, lesson)
    times = [seconds(take_in, course, LESSON, path) for _ in range(2)]

    (course / "source/quiz").mkdir()
    (course / "source/quiz/quiz.ipynb").write_text(quiz(), encoding="utf-8")
    command("class", "grade", course, "quiz", download(folder / "quiz.zip", students, quiz()))
    roster = ["Student,ID,Section", *(f"Student {n},{n},A" for n in range(1, students + 1))]
    (course / "roster.csv").write_text("\n".join(roster), encoding="utf-8")
    export = ("class", "export", course, "--lesson", "quiz", "--output", folder / "grades.csv")
    return [*times, seconds(command, *export), seconds(command, *export, "--feedback")]


if __name__ == "__main__":
    print(
        "| Students | Take in (s) | The same download again (s) | Export (s) | With feedback (s) |"
    )
    print("|---|---|---|---|---|")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"| {size:,} |", *(f"{each:.2f} |" for each in measure(Path(scratch), size)))
