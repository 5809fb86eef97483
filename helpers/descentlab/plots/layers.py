"""What happens to a signal on its way through many layers."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from descentlab.plots.style import Picture, new_figure


def plot_layer_spreads(spreads: Mapping[str, ArrayLike]) -> Picture:
    """A line for each named start: the standard deviation of each layer's sums."""
    figure, (axes,) = new_figure(height=3)
    for name, values in spreads.items():
        axes.plot(np.arange(np.size(values)), values, "o-", markersize=4, label=name)
    axes.set(title="The size of the signal, layer by layer", xlabel="layer", yscale="log")
    axes.set_ylabel("standard deviation of R")
    axes.locator_params(axis="x", integer=True)
    axes.legend()
    return figure
