"""How a loss falls during training."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from descentlab.plots.style import TRAIN, UNITS, VALIDATION, Picture, new_figure


def plot_losses(
    curves: Mapping[str, ArrayLike], xlabel: str = "step", ylabel: str = "loss", log: bool = False
) -> Picture:
    """A line for each named curve. "train" and "validation" keep their usual colours."""
    figure, (axes,) = new_figure(height=2.8)
    roles = {"train": TRAIN, "validation": VALIDATION}
    first = 1 if xlabel == "epoch" else 0  # a path begins with its start; epochs do not
    for index, (name, losses) in enumerate(curves.items()):
        colour = roles.get(name, UNITS[index % len(UNITS)])
        axes.plot(first + np.arange(np.size(losses)), losses, color=colour, label=name)
    axes.set(xlabel=xlabel, ylabel=ylabel, yscale="log" if log else "linear")
    axes.legend()
    return figure
