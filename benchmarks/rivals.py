"""What an explorer is timed against. benchmarks/explorers.py imports this in the kernel."""

import functools
import io
from unittest import mock

import ipywidgets as widgets
from IPython.core.pylabtools import print_figure
from IPython.display import display
from PIL import Image

from descentlab.explorers.base import Code, Explorer, Ladder, Player, Slider, Values
from descentlab.plots.style import PIXELS_PER_INCH, WIDTH, data_url


def swapping(pictures, width=""):
    """A slider that swaps two ready pictures, so that the kernel has nothing to draw."""
    urls = [data_url(picture, "jpeg").encode() for picture in pictures]
    slider = widgets.IntSlider(max=1)
    image = widgets.Image(value=urls[0], format="url", width=width)
    slider.observe(lambda change: setattr(image, "value", urls[change.new]), "value")
    return widgets.VBox([slider, image])


def empty():
    files = io.BytesIO(), io.BytesIO()
    for shade, file in enumerate(files):
        Image.new("L", (1, 1), 100 * shade).save(file, "JPEG")
    return swapping([file.getvalue() for file in files])


def ready_pictures(explorer):
    name, options, at = _main_slider(explorer)
    pictures = []
    for position in at, at + 1:
        explorer.set(**{name: options[position]})
        pictures.append(explorer.draft)
    return swapping(pictures, width=f"{WIDTH * PIXELS_PER_INCH:.0f}px")


def _main_slider(explorer):
    """The name, the values and the first position of the control that the benchmark moves."""
    controls = explorer.controls.items()
    played = [(n, c) for n, c in controls if isinstance(c, Player) and c.slider]
    name, control = (played or [(n, c) for n, c in controls if isinstance(c, Slider | Ladder)])[0]
    if isinstance(control, Ladder):
        return name, control.options, list(control.options).index(control.start)
    (low, high), step = control.extremes, getattr(control, "step", 1)
    options = [low + step * i for i in range(round((high - low) / step) + 1)]
    return name, options, round((control.start - low) / step)


def with_interact(build, density, new_figure):
    """The explorer's own figure and drawing code, shown as the inline backend shows a figure."""
    results = {}

    def cached(_code, compute):  # across figures, so that `interact` trains nothing twice either
        return results.setdefault(compute.__name__, functools.cache(compute))

    def figure_only():
        with mock.patch.object(Explorer, "_render"), mock.patch.object(Code, "cached", cached):
            explorer = build()
        if explorer._backdrop:
            explorer._backdrop(Values(**explorer.values))
        explorer.figure.set_dpi(PIXELS_PER_INCH * density)
        return explorer

    kept = figure_only()
    name, options, at = _main_slider(kept)

    def redraw(position):
        explorer = figure_only() if new_figure else kept
        now = Values(**explorer.values | {name: options[position]})
        if explorer._react:
            explorer._react(name, now)
        explorer._draw(now)
        size = {"width": WIDTH * PIXELS_PER_INCH} if density > 1 else {}
        png = print_figure(explorer.figure, base64=True)
        display({"image/png": png}, metadata={"image/png": size}, raw=True)

    widgets.interact(redraw, position=widgets.IntSlider(at, 0, len(options) - 1))
