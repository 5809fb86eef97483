"""Each class command as a whole process, on Canvas downloads ten times apart in size."""

import json
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from grading import notebook_of

LESSON = "02_gradient_descent"
SIZES = (30, 300, 3000)
STEPS = ("`new`", "`handout`", "`grade`", "`grade` again", "`export`", "`export --feedback`")


def seconds(*arguments: object) -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "descentlab", "class", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def download(path: Path, students: int) -> Path:
    with zipfile.ZipFile(path, "w") as archive:
        for n in range(1, students + 1):
            name = f"student{n}_{n}_{10_000 + n}_work.ipynb"
            archive.writestr(name, json.dumps(notebook_of(n, LESSON)))
    return path


def measure(folder: Path, students: int) -> list[float]:
    course, work = folder / "class", download(folder / "submissions.zip", students)
    times = [seconds("new", course), seconds("handout", course, LESSON)]
    times += [seconds("grade", course, LESSON, work) for _ in range(2)]
    roster = ["Student,ID,Section", *(f"Student {n},{n},A" for n in range(1, students + 1))]
    (course / "roster.csv").write_text("\n".join(roster), encoding="utf-8")
    export = ("export", course, "--lesson", LESSON, "--output", folder / "grades.csv")
    return [*times, seconds(*export), seconds(*export, "--feedback")]


if __name__ == "__main__":
    print(f"| Students | {' | '.join(STEPS)} |\n|---{'|--:' * len(STEPS)}|")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            row = (f"{each:.1f} |" for each in measure(Path(scratch), size))
            print(f"| {size:,} |", *row, flush=True)
