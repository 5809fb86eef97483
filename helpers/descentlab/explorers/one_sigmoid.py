"""Lesson 04: what w, b and c do to one soft sigmoid, beside a hard one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from descentlab.explorers.base import (
    Caption,
    Choice,
    Code,
    Controls,
    Explorer,
    Slider,
    Values,
    number,
    scored,
    signed,
)
from descentlab.explorers.drawing import sticks
from descentlab.plots.style import PREDICTION, TARGET, new_figure

X = np.linspace(-6, 6, 241)
TARGETS = {
    "Rise": np.interp(X, [1, 3], [0, 3]),
    "Dip": np.interp(X, [-4, 0], [0, -2]),
    "Fall": np.interp(X, [-2, -1], [2, 0]),
}
CORNER_GAP = 0.125  # of the height: a soft sigmoid must cut the corners by nearly this much


def one_sigmoid(sigmoid: Callable[..., Any]) -> Explorer:
    """y = c·σ(b + wx), to be laid over a hard sigmoid."""
    code = Code(sigmoid)
    alt = "A soft sigmoid with its middle marked, and a hard sigmoid to lay it over."
    figure, (axes,) = new_figure(height=3.0, alt=alt)
    axes.set(title="Soft against hard", xlabel="x", ylabel="y", xlim=(-6, 6), ylim=(-4.2, 4.2))
    (hard,) = axes.plot([], [], color=TARGET, linewidth=5, alpha=0.45, label="hard sigmoid")
    (soft,) = axes.plot([], [], color=PREDICTION, linewidth=2.2, label="soft sigmoid")
    (middle,) = axes.plot([], [], "o", color=PREDICTION, markeredgecolor="white", markersize=8)
    (gap,) = axes.plot([], [], ":", color=PREDICTION, linewidth=1.2, label="largest gap")
    middle.set_label("its middle")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 0.98), ncols=4)

    def backdrop(now: Values) -> None:
        hard.set_data(X, TARGETS[now.target])

    def draw(now: Values) -> Caption:
        goal = TARGETS[now.target]
        y = now.c * code.run(sigmoid, now.b + now.w * X, shape=X.shape)
        soft.set_data(X, y)
        is_flat = abs(now.w) < 1e-9
        centre = np.nan if is_flat else -now.b / now.w
        middle.set_data([centre], [now.c / 2])
        worst = np.abs(y - goal).argmax()
        gap.set_data(*sticks(X[[worst]], goal[worst], y[worst]))
        where = "no middle" if is_flat else f"middle at x = {number(centre)}"
        return scored(
            f"y = c·σ(b + w·x) = {number(now.c, 1)}·σ({number(now.b, 1)} {signed(now.w, 1)}·x)"
            f" &emsp; {where}<br>largest gap",
            abs(y[worst] - goal[worst]),
            CORNER_GAP * np.ptp(goal),
            advice="Set the height, then the steepness, and the position last.",
            praise="Little but the corners is left.",
        )

    controls: Controls = {
        "target": Choice("target", list(TARGETS), "Rise"),
        "c": Slider("height c", -4.0, 4.0, 0.1, 1.0),
        "w": Slider("weight w", -6.0, 6.0, 0.1, 1.0),
        "b": Slider("bias b", -10.0, 10.0, 0.1, 0.0),
    }
    return Explorer(
        figure,
        draw,
        moving=[gap, soft, middle],
        controls=controls,
        code=code,
        backdrop=backdrop,
        backdrop_on=["target"],
    )
