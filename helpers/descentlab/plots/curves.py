"""The label against one earlier day, with the curves that models draw through the dots."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descentlab.plots.style import DATA, PREDICTION, TRAIN, Picture, new_figure

Curve = Callable[[NDArray[Any]], NDArray[Any]]


def plot_curves(split: Sequence[NDArray[Any]], ago: int, curves: Mapping[str, Curve]) -> Picture:
    """The training examples of a split of the riders. The last curve is the one that stands out."""
    X, labels, *_ = split
    figure, (axes,) = new_figure(height=3.4)
    axes.plot(X[:, -ago], labels, "o", color=DATA, markersize=2.4, markeredgewidth=0, alpha=0.4)
    across = np.linspace(0, 24, 200)
    for k, (name, curve) in enumerate(curves.items(), 1):
        colour, width = (PREDICTION, 2.4) if k == len(curves) else (TRAIN, 1.4)
        axes.plot(across, curve(across), color=colour, linewidth=width, label=name)
    day = "today" if ago == 1 else f"{ago} days before the label"
    axes.set(xlabel=f"x: {day} (thousand riders)", ylabel="label (thousand riders)")
    axes.set(title="The training examples, and two models", xlim=(0, 24), ylim=(0, 27))
    axes.legend(loc="upper left", ncols=len(curves))
    return figure
