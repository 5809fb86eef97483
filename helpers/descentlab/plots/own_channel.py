"""Pictures of forecasts, for lesson 11 and `descentlab forecast`."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from descentlab.data import DAY, Series
from descentlab.forecasting.outlook import Outlook, range_ends
from descentlab.plots.style import (
    BASELINE,
    DATA,
    PREDICTION,
    TRAIN,
    VALIDATION,
    Picture,
    new_figure,
)

Array = NDArray[Any]
RECENT_DAYS = 42


def _as_text(words: str) -> str:
    """Matplotlib would read what stands between two dollar signs as a formula."""
    return words[:60].replace("$", r"\$")


def _draw_days(axes: Axes, dates: Array, counts: Array, **style: Any) -> None:
    """A line that breaks where a day is missing."""
    gaps = np.flatnonzero(np.diff(dates).astype(int) > 1) + 1
    axes.plot(np.insert(dates, gaps, dates[gaps] - DAY), np.insert(counts, gaps, np.nan), **style)


def _finish(axes: Axes, series: Series, title: str) -> None:
    axes.set_title(_as_text(title))
    axes.set(xlabel="date", ylabel=_as_text(series.unit))
    axes.set_ylim(0, axes.get_ylim()[1] * 1.18)  # room for the legend
    axes.yaxis.set_major_formatter("{x:,.12g}")
    axes.legend(loc="upper left", ncols=4)


def _draw_next_week(
    axes: Axes, series: Series, forecast: Array, margins: Array, title: str
) -> None:
    recent = series.since(series.dates[-1] - RECENT_DAYS * DAY)
    dates = series.dates[-1] + DAY * np.arange(1, len(forecast) + 1)
    _draw_days(axes, recent.dates, recent.counts, color=DATA, marker=".", label="counts")
    axes.plot(dates, forecast, color=PREDICTION, marker=".", label="forecast")
    low, high = range_ends(forecast, margins)
    axes.fill_between(dates, low, high, color=PREDICTION, alpha=0.2, lw=0, label="error range")
    _finish(axes, series, title)


def plot_next_week(series: Series, forecast: Array, margins: Array, name: str) -> Picture:
    """The last weeks of a series, then the forecast with its margin to either side."""
    figure, (axes,) = new_figure()
    _draw_next_week(axes, series, forecast, margins, f"{series.name}, next week: {name}")
    return figure


def plot_revealed(
    series: Series, forecasts: Mapping[str, Array], days: int, holidays: Array
) -> Picture:
    """Forecasts of the series' last days, over what happened. The last one named is in orange."""
    figure, (axes,) = new_figure()
    shown = series.since(series.dates[-days])
    _draw_days(axes, shown.dates, shown.counts, color=DATA, marker=".", label="what happened")
    for number, (name, forecast) in enumerate(forecasts.items(), start=1):
        last = number == len(forecasts)
        style = {"color": PREDICTION} if last else {"color": BASELINE, "linestyle": "--"}
        _draw_days(axes, shown.dates, forecast[-days:], lw=1.4, label=name, **style)
    if (marked := np.isin(shown.dates, holidays)).any():
        ring: dict[str, Any] = {"color": TRAIN, "markersize": 10, "fillstyle": "none"}
        axes.plot(shown.dates[marked], shown.counts[marked], "o", label="holiday", **ring)
    _finish(axes, series, f"{series.name}: each day forecast the evening before")
    return figure


def plot_outlook(outlook: Outlook) -> Picture:
    """The whole series with its held-out days marked, above next week's forecast."""
    figure, (whole, ahead) = new_figure(1, 2, height=5.6)
    series, plan = outlook.series, outlook.plan
    parts = {
        "train": (plan.train, TRAIN),
        "validation": (plan.validation.days, VALIDATION),
        "test": (plan.test.days, DATA),
    }
    width = 0.4 if len(series.dates) > 1000 else 1.2
    for name, (days, colour) in parts.items():
        _draw_days(whole, days.dates, days.counts, color=colour, lw=width, label=name)
    _finish(whole, series, series.name)
    _draw_next_week(
        ahead, series, outlook.forecast, outlook.margins, f"Next week: {outlook.used.model.name}"
    )
    return figure


def save(figure: Picture, path: Path) -> None:
    with warnings.catch_warnings():
        # A column's name may be in a script that Matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure.savefig(path, dpi=150)
