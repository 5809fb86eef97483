"""Lesson 10: the training loss keeps falling after the validation loss has stopped."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.dates import AutoDateLocator, DateFormatter

from descentlab.data import Series
from descentlab.explorers.base import (
    Caption,
    Choice,
    Code,
    Controls,
    Explorer,
    Player,
    Trouble,
    Values,
    number,
)
from descentlab.explorers.lettering import Lettering
from descentlab.plots.style import DATA, INK, PREDICTION, TARGET, TRAIN, VALIDATION, new_figure

Function = Callable[..., Any]
WORST = 3
NEAR_ENOUGH = 1.02  # times the lowest validation loss


def overfitting(
    series: Series,
    learning_curve: Function,
    worst_days: Function,
    *,
    make_windows: Function,
    train: Function,
    network_gradient: Function,
    he_start: Function,
    predict_network: Function,
    activation: Function,
    slope: Function,
    loss_slope: Function,
    held_out: int = 137,
    days: int = 28,
    units: int = 100,
    epochs: int = 150,
    batch_size: int = 32,
    learning_rate: float = 0.05,
) -> Explorer:
    """Both losses epoch by epoch, beside the forecast for the last `held_out` days."""
    code = Code(learning_curve, worst_days)
    dates, actual = series.dates[-held_out:], series.counts[-held_out:]
    mean, spread = series.counts[:-held_out].mean(), series.counts[:-held_out].std()
    X, labels = make_windows((series.counts - mean) / spread, days)
    seen, unseen = (X[:-held_out], labels[:-held_out]), (X[-held_out:], labels[-held_out:])

    alt = "Training and validation loss by epoch, and the forecast with its worst days ringed."
    figure, (losses, forecast) = new_figure(2, height=3.3, alt=alt, width_ratios=(1, 1.35))
    losses.set(title="Loss", xlabel="epoch", ylabel=f"MAE ({series.unit})", xlim=(0, epochs))
    (training,) = losses.plot([], [], color=TRAIN, linewidth=1.3, label="training")
    (validation,) = losses.plot([], [], color=VALIDATION, linewidth=1.3, label="validation")
    (best,) = losses.plot([], [], "*", color=TARGET, markersize=12, label="lowest so far")
    losses.legend(loc="upper right")
    forecast.plot(dates, actual, color=DATA, linewidth=1, label="label")
    forecast.xaxis.set_major_locator(AutoDateLocator(minticks=3, maxticks=7))
    forecast.xaxis.set_major_formatter(DateFormatter("%d %b"))
    margin = 0.3 * np.ptp(actual)
    forecast.set(title="Validation days", ylabel=series.unit, xlim=(dates[0] - 5, dates[-1] + 5))
    forecast.set_ylim(actual.min() - margin, actual.max() + margin)
    (guessed,) = forecast.plot([], [], color=PREDICTION, linewidth=1.2, label="prediction")
    (rings,) = forecast.plot([], [], "o", color=INK, fillstyle="none", ms=9, label="worst days")
    forecast.legend(loc="upper left", ncols=3, columnspacing=1, handlelength=1.2)
    ranks = Lettering(forecast)

    @code.cached
    def run(layers: int) -> tuple[Any, Any, Any]:
        network = {"sizes": [days, *[units] * layers, 1], "activation": activation}
        gradient = partial(network_gradient, **network, slope=slope, loss_slope=loss_slope)
        predict = partial(predict_network, **network)
        rng = np.random.default_rng(0)
        start = he_start(network["sizes"], rng)
        thetas = [start, *train(gradient, start, *seen, batch_size, epochs, learning_rate, rng)]
        on_seen, on_unseen = (
            spread * code.run(learning_curve, list(thetas), predict, *split, shape=(epochs + 1,))
            for split in (seen, unseen)
        )
        return on_seen, on_unseen, [mean + spread * predict(theta, unseen[0]) for theta in thetas]

    def backdrop(now: Values) -> None:
        losses.set_ylim(0, 1.9 * np.median(run(now.layers)[1]))

    def draw(now: Values) -> Caption:
        on_seen, on_unseen, predictions = run(now.layers)
        epoch, so_far = now.epoch, np.arange(now.epoch + 1)
        training.set_data(so_far, on_seen[so_far])
        validation.set_data(so_far, on_unseen[so_far])
        best.set_data([on_unseen[so_far].argmin()], [on_unseen[so_far].min()])
        guessed.set_data(dates, predictions[epoch])
        worst = code.run(worst_days, predictions[epoch], actual, WORST, shape=(WORST,))
        if not np.isin(worst, np.arange(held_out)).all():
            raise Trouble(f"worst_days returned {worst.round(2)}, which are not positions of days.")
        worst = worst.astype(int)
        rings.set_data(dates[worst], actual[worst])
        away = np.where(actual > predictions[epoch], 0.3, -0.3) * margin
        spots = zip(forecast.convert_xunits(dates[worst]), (actual + away)[worst], strict=True)
        ranks.write((x, y, str(rank)) for rank, (x, y) in enumerate(spots, 1))
        named = (f"{n}. <b>{dates[day].item():%a %d %b %Y}</b>" for n, day in enumerate(worst, 1))
        formula = (
            f"gap = validation − training = {number(on_unseen[epoch], 3, VALIDATION)} − "
            f"{number(on_seen[epoch], 3, TRAIN)} = {number(on_unseen[epoch] - on_seen[epoch], 3)}"
            f"<br>worst days: {' &ensp; '.join(named)}"
        )
        if on_unseen[epoch] <= NEAR_ENOUGH * on_unseen.min():
            return Caption(formula, "A good place to stop: no epoch does 2% better.", "good")
        return Caption(formula, "Press Play, then drag back: at which epoch would you stop?")

    controls: Controls = {
        "layers": Choice("hidden layers", (1, 2, 3, 4), 3),
        "epoch": Player("epoch", epochs, start=epochs),
    }
    return Explorer(
        figure,
        draw,
        moving=[training, validation, best, guessed, rings, ranks],
        controls=controls,
        code=code,
        backdrop=backdrop,
        backdrop_on=["layers"],
    )
