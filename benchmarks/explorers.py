"""Slider event to decoded picture, for every explorer, in real JupyterLab at double density.

`interact` gets the same figure, ready made, and the same drawing function, so it pays only for
what an explorer avoids: drawing the whole figure, as the inline backend does, and replacing the
output. The empty round trip is a slider that swaps a one-pixel image. An explorer answers with a
draft at ordinary density, which is what is timed, and sharpens it once the controls are at rest.
"""

import statistics
import sys
import tempfile
from pathlib import Path

sys.path.pop(0)  # this folder, where this file would hide the tests' package of the same name
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from explorers.driving import NUDGE, open_cells, show, there_and_back
from explorers.gallery import GALLERY
from lab import open_lab

RIVALS = """
import io
import ipywidgets as widgets
from IPython.core.pylabtools import retina_figure
from IPython.display import display
from PIL import Image
from descentlab.explorers.base import Ladder, Player, Slider, Values

def empty():
    def pixel(shade):
        file = io.BytesIO()
        Image.new("L", (1, 1), 100 * shade).save(file, "JPEG")
        return file.getvalue()
    pixels = [pixel(0), pixel(1)]
    slider, image = widgets.IntSlider(max=1), widgets.Image(value=pixels[0], format="jpeg")
    slider.observe(lambda change: setattr(image, "value", pixels[change.new]), "value")
    return widgets.VBox([slider, image])

def with_interact(explorer):
    controls = explorer.controls.items()
    played = [(n, c) for n, c in controls if isinstance(c, Player) and c.slider]
    name, control = (played or [(n, c) for n, c in controls if isinstance(c, Slider | Ladder)])[0]
    if isinstance(control, Ladder):
        options, at = control.options, list(control.options).index(control.start)
    else:
        step = getattr(control, "step", 1)
        low, high = control.extremes
        options = [low + step * i for i in range(round((high - low) / step) + 1)]
        at = round((control.start - low) / step)

    def redraw(position):
        now = Values(**explorer.values | {name: options[position]})
        if explorer._react:
            explorer._react(name, now)
        explorer._draw(now)
        png, size = retina_figure(explorer.figure, base64=True)
        display({"image/png": png}, metadata={"image/png": size}, raw=True)

    explorer.figure.set_dpi(100)  # retina_figure doubles it
    widgets.interact(redraw, position=widgets.IntSlider(at, 0, len(options) - 1))
"""


def median_ms(lab, cell, round_trips):
    output = show(lab, cell)
    times = [output.evaluate(NUDGE, key) for key in there_and_back(output) * (round_trips + 1)]
    lab.command("notebook:clear-cell-output")
    return statistics.median(times[2:])


def main():
    names = sys.argv[1:] or list(GALLERY)
    cells = {"rivals": RIVALS, "empty": "empty()"}
    for name in names:
        cells[name] = f"explorer = GALLERY[{name!r}]()\nexplorer"
        cells[f"{name}-interact"] = "with_interact(explorer)"
    with tempfile.TemporaryDirectory() as folder, open_lab(Path(folder), density=2) as lab:
        open_cells(lab, cells)
        lab.run("rivals")
        empty = median_ms(lab, "empty", 25)
        print(f"Empty round trip: {empty:.1f} ms. Medians:\n")
        print("| Explorer | ms | `interact`, ms | Times faster | Times the empty trip |")
        print("|---|--:|--:|--:|--:|")
        for name in names:
            ours, theirs = median_ms(lab, name, 6), median_ms(lab, f"{name}-interact", 3)
            ratios = f"{theirs / ours:.1f} | {ours / empty:.1f}"
            print(f"| {name} | {ours:.1f} | {theirs:.0f} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
