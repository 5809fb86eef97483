"""Slider event to decoded picture, for every explorer, in real JupyterLab.

`interact` is timed twice: making a new figure for each move, as it is commonly used, and redrawing
a figure that it keeps. An explorer answers at ordinary density, so by default both sides send the
same pixels. With `--density 2` it sharpens its picture later, and that is not timed.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.pop(0)  # this folder, where this file would hide the tests' package of the same name
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from explorers.driving import NUDGE, open_cells, show, there_and_back
from explorers.gallery import GALLERY
from lab import open_lab

HERE = Path(__file__).parent
HEADINGS = "Explorer", "ms", "× empty", "`interact`, ms", "Speed-up", "Figure kept, ms", "Speed-up"


def median_ms(lab, cell, round_trips):
    output = show(lab, cell)
    times = [output.evaluate(NUDGE, key) for key in there_and_back(output) * (round_trips + 1)]
    lab.command("notebook:clear-cell-output")
    return statistics.median(times[2:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GALLERY), help="default: all")
    parser.add_argument("--density", type=int, default=1, help="screen pixels to a CSS pixel")
    arguments = parser.parse_args()
    density = arguments.density
    cells = {"import": f"sys.path.append({str(HERE)!r})\nimport rivals", "empty": "rivals.empty()"}
    cells["ready"] = "rivals.ready_pictures(GALLERY['line_alone']())"
    for name in arguments.names:
        cells[name] = f"GALLERY[{name!r}]()"
        for kind in "new", "kept":
            call = f"rivals.with_interact(GALLERY[{name!r}], {density}, {kind == 'new'})"
            cells[f"{name}-{kind}"] = call
    with tempfile.TemporaryDirectory() as folder, open_lab(Path(folder), density=density) as lab:
        open_cells(lab, cells)
        lab.run("import")
        empty, ready = median_ms(lab, "empty", 25), median_ms(lab, "ready", 25)
        print(f"Empty round trip: {empty:.1f} ms. With a ready-made picture: {ready:.1f} ms.\n")
        print(f"| {' | '.join(HEADINGS)} |\n|---{'|--:' * 6}|")
        for name in arguments.names:
            ours = median_ms(lab, name, 10)
            row = [name, f"{ours:.1f}", f"{ours / empty:.1f}"]
            for kind in "new", "kept":
                theirs = median_ms(lab, f"{name}-{kind}", 3)
                row += [f"{theirs:.0f}", f"{theirs / ours:.1f}"]
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
