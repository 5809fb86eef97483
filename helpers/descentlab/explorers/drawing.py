"""Marks that several explorers draw."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm
from matplotlib.contour import ContourSet
from numpy.typing import ArrayLike, NDArray

from descentlab.plots.style import INK, SURFACE, TRAIN


def sticks(x: ArrayLike, low: ArrayLike, high: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """Upright strokes as the data of one broken line, which draws far quicker than many lines."""
    x, low, high = np.broadcast_arrays(x, low, high)
    return np.repeat(x, 3), np.column_stack([low, high, np.full(len(x), np.nan)]).ravel()


def draw_surface(axes: Axes, ws: NDArray[Any], bs: NDArray[Any], losses: NDArray[Any]) -> None:
    """A contour map of losses, (len(bs), len(ws)), in place of any that was there."""
    for old in axes.findobj(ContourSet):
        old.remove()
    axes.set(xlim=(ws[0], ws[-1]), ylim=(bs[0], bs[-1]))
    axes.grid(False)
    axes.locator_params(nbins=6)
    # By area, not by height: even steps in height would leave the valley floor blank.
    heights = np.quantile(losses, [0.025, 0.1, 0.25, 0.45, 0.66, 0.85])
    levels = np.unique([float(f"{height:.2g}") for height in heights])
    if len(levels) < 2:
        return
    shades = BoundaryNorm(levels, SURFACE.N, extend="both")
    axes.contourf(ws, bs, losses, levels, cmap=SURFACE, norm=shades, extend="both")
    lines = axes.contour(ws, bs, losses, levels, colors=TRAIN, linewidths=0.5, alpha=0.6)
    for label in axes.clabel(lines, levels[1:], fmt="%g", fontsize=8, colors=INK):
        label.set_alpha(1)


def mean_miss(predictions: NDArray[Any], labels: NDArray[Any]) -> float:
    """An explorer's own yardstick, for when it has been handed no loss."""
    return float(np.linalg.norm(predictions - labels, 1)) / len(labels)
