"""Score a forecaster day by day. Each day is a case, so it is revealed only once it is forecast.

The first case of a series holds the history, and each later one holds a single new count: the
label of the case before. `Replay` runs beside the learner's code; `judge_forecasts` runs anywhere.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descentlab_checks import exceptions
from descentlab_checks.comparing import kind_of
from descentlab_checks.exercise import Case, Exercise, Observation, Result
from descentlab_checks.values import decode

NO_FUNCTION = (
    "`fit` must give back a function. Define `predict(past, day)` inside it, and end with"
    " `return predict`, with no brackets after the name."
)
NOT_A_NUMBER = "Your `predict` gives {kind}. It should give one number: the forecast for `day`."
NOT_FINITE = (
    "Your `predict` gives `nan` or `inf`. Training has probably diverged: are both the features"
    " and the labels standardised?"
)
STANDARDISED = (
    "Your forecasts are all close to 0, as standardised values are. Undo the standardising before"
    " `predict` returns."
)
WRONG_SCALE = (
    "Your forecasts are far too {way} on average. Does `predict` standardise `past` just as the"
    " training windows were, and undo it on the way out?"
)
CONSTANT = (
    "Your forecast hardly changes from day to day. `predict` should use the end of its own"
    " argument `past`, which grows each day, not the `counts` that `fit` was given."
)
BEHIND = (
    "If your model ought to do better, check that `predict` prepares its one row just as `fit`"
    " prepared the training rows: with the same mean and standard deviation, and with the calendar"
    " of the day being forecast."
)
HIDDEN_FAULT = (
    "`fit` works on the practice series, but gave no forecast for some day of the unseen one."
    " That series has other dates and another length: use only the arguments."
)


class Replay:
    """Keeps the learner's forecaster, and the days revealed so far, from one case to the next."""

    def __init__(self) -> None:
        self._predict: Any = None
        self._past: NDArray[Any] = np.array([])

    def step(self, fit: Callable[..., Any], count: float | None = None, **history: Any) -> Any:
        if count is None:
            self._start(fit, **history)
        else:
            self._past = np.append(self._past, count)
        if not callable(self._predict):
            return NO_FUNCTION
        day = self._first_day + np.timedelta64(len(self._past), "D")
        return self._predict(self._past.copy(), day)

    def _start(
        self, fit: Callable[..., Any], first_day: Any, counts: NDArray[Any], holidays: NDArray[Any]
    ) -> None:
        self._predict = None  # in case fit raises
        self._first_day, self._past = first_day, counts
        dates = first_day + np.arange(len(counts)).astype("timedelta64[D]")
        self._predict = fit(dates, counts.copy(), holidays.copy())


REPLAY = Replay()


def _fault(seen: Observation) -> tuple[str, str] | None:
    if "stopped" in seen:
        return "stopped", f"`fit` {seen['stopped']}. Try fewer epochs or a smaller network."
    if "error" in seen:
        return exceptions.explain(seen["error"], "fit")
    value = decode(seen["value"])
    if isinstance(value, str) and value == NO_FUNCTION:
        return "no_function", NO_FUNCTION
    if not isinstance(value, np.ndarray) or value.size != 1:
        return "wrong_form", NOT_A_NUMBER.format(kind=kind_of(value))
    return None if np.isfinite(value).all() else ("not_finite", NOT_FINITE)


def _why_behind(forecasts: NDArray[Any], labels: NDArray[Any]) -> tuple[str, str]:
    offset = np.mean(forecasts - labels)
    if np.abs(forecasts).max() < 4 and abs(forecasts.mean()) < 0.15 * labels.mean():
        return "still_standardised", STANDARDISED
    if forecasts.std() < 0.02 * labels.std():
        return "constant_forecast", CONSTANT
    if abs(offset) > 0.25 * labels.mean():
        return "wrong_scale", WRONG_SCALE.format(way="high" if offset > 0 else "low")
    return "behind_baseline", BEHIND


def _judge_series(exercise: Exercise, runs: list[tuple[Case, Observation]], bar: float) -> Result:
    name, hidden = exercise.name, runs[0][0].hidden
    for _, seen in runs:
        if fault := _fault(seen):
            if hidden:  # only fixed words: an error's text could carry the series out
                return Result(name, "failed", "hidden_cases", HIDDEN_FAULT)
            return Result(name, "failed", *fault, seen["error"]["line"] if "error" in seen else "")
    forecasts = np.array([float(decode(seen["value"]).item()) for _, seen in runs])
    labels = np.array([case.expected for case, _ in runs])
    with np.errstate(over="ignore", invalid="ignore"):
        error = float(np.abs(forecasts - labels).mean())
        mistake, advice = _why_behind(forecasts, labels)
    if hidden:
        gap = f"{min(abs(error / bar - 1), 9.99):.0%} {'below' if error < bar else 'above'}"
        score = f"On the unseen series your MAE is {gap} that of {exercise.baseline}."
    else:
        score = (
            f"Over {len(runs)} practice days your MAE is {error:.4g}."
            f" To beat: {bar:.4g}, from {exercise.baseline}."
        )
    if error < bar:
        return Result(name, "passed", cause=score)
    if hidden:
        return Result(name, "failed", "hidden_cases", f"It passes on the practice series. {score}")
    return Result(name, "failed", mistake, f"{score} {advice}".strip())


def judge_forecasts(exercise: Exercise, runs: Sequence[tuple[Case, Observation]]) -> Result:
    """The practice series, then the unseen one if it is there: each must beat its own bar."""
    for hidden, bar in zip((False, True), exercise.bars, strict=False):
        result = _judge_series(exercise, [run for run in runs if run[0].hidden == hidden], bar)
        if result.status != "passed":
            break
    return result
