"""Every seed's loss for each model, so that a difference can be weighed against luck."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descentlab.plots.style import TRAIN, VALIDATION, Picture, new_figure


def plot_seeds(
    depths: Sequence[int], train: NDArray[Any], validation: NDArray[Any], unit: str
) -> Picture:
    """`train` and `validation` are (models, seeds)."""
    figure, (axes,) = new_figure(height=3)
    for name, losses, colour in (("validation", validation, VALIDATION), ("train", train, TRAIN)):
        axes.plot(depths, losses, "o", color=colour, alpha=0.6, markersize=5)
        axes.plot(depths, np.quantile(losses, 0.5, axis=1), color=colour, label=name)
    axes.set(title="A dot for each seed, a line through the medians", xticks=depths)
    axes.set(xlabel="hidden layers of 100 units", ylabel=f"MAE ({unit})")
    axes.legend(loc="center right")
    return figure
