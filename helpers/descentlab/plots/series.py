"""Daily counts over time, with or without a forecast."""

from typing import Any

from numpy.typing import NDArray

from descentlab.data import Series
from descentlab.plots.style import DATA, PREDICTION, Picture, new_figure


def plot_series(series: Series) -> Picture:
    figure, (axes,) = new_figure(height=2.6)
    marker = "o" if len(series.counts) <= 100 else ""
    axes.plot(series.dates, series.counts, color=DATA, linewidth=1, marker=marker, markersize=3)
    axes.set(title=f"{series.name}, day by day", xlabel="day", ylabel=series.unit, ylim=(0, None))
    return figure


def plot_forecast(series: Series, predictions: NDArray[Any], days: int = 56) -> Picture:
    """`predictions` are for the last days of `series`. The first `days` of them are drawn."""
    first = len(series.counts) - len(predictions)
    dates, labels = series.dates[first:][:days], series.counts[first:][:days]
    figure, (axes,) = new_figure(height=2.8)
    axes.plot(dates, labels, "o-", color=DATA, linewidth=1, markersize=3, label="label")
    axes.plot(dates, predictions[:days], color=PREDICTION, label="prediction")
    axes.set(title=f"{series.name}: predicted and real", xlabel="day", ylabel=series.unit)
    figure.legend(loc="outside upper right", ncols=2)
    return figure
