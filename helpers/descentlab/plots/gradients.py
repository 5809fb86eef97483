"""Lesson 06: computed slopes against measured ones, and the descent that they drive."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from descentlab.plots.style import BASELINE, FAINT, TRAIN, UNITS, Picture, new_figure

MARKERS = {"dW": "o", "db": "s", "dc": "^", "db_out": "D"}


def plot_gradient_check(measured: Sequence[Any], claims: Mapping[str, Sequence[Any]]) -> Picture:
    """A panel for each claim. Like `measured`, a claim is (dW, db, dc, db_out)."""
    figure, panels = new_figure(len(claims), height=2.7)
    reach = 1.2 * max(np.abs(part).max() for part in measured)
    findings = []
    for axes, (title, claim) in zip(panels, claims.items(), strict=True):
        axes.plot([-reach, reach], [-reach, reach], "--", color=BASELINE, linewidth=1)
        off = []
        for index, (name, marker) in enumerate(MARKERS.items()):
            truth, said = np.ravel(measured[index]), np.ravel(claim[index])
            axes.plot(truth, said, marker, color=UNITS[index], markersize=5, alpha=0.9, label=name)
            off += [] if np.allclose(said, truth, atol=1e-5) else [name]
        axes.set(title=title, xlabel="measured slope")
        axes.locator_params(nbins=4)
        findings.append(f"{title}, off the diagonal: {', '.join(off) or 'nothing'}.")
    panels[0].set_ylabel("claimed slope")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    figure.alt = " ".join(["Claimed against measured slopes.", *findings])
    return figure


def plot_progress(losses: Sequence[float], every: int, slower_from: int, to_beat: float) -> Picture:
    """`losses` were taken every `every` steps, and the rate was cut at step `slower_from`."""
    alt = f"The training MAE goes from {losses[0]:.2f} to {losses[-1]:.2f}."
    figure, (axes,) = new_figure(height=2.8, alt=f"{alt} The linear model's is {to_beat:.2f}.")
    steps = every * np.arange(len(losses))
    axes.plot(steps, losses, color=TRAIN, label="sigmoids")
    axes.axhline(to_beat, linestyle="--", color=BASELINE, label="linear model")
    axes.axvspan(slower_from, steps[-1], color=FAINT, zorder=0, label="short steps")
    axes.set(title="Training all the parameters", xlabel="step", ylabel="training MAE (thousands)")
    axes.set(xlim=(0, steps[-1]), ylim=(0, 4 * to_beat))
    figure.legend(loc="outside upper right", ncols=3)
    return figure
