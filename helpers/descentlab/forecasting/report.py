"""An outlook in words, and as JSON."""

import textwrap
from collections import defaultdict
from typing import Any

import numpy as np

from descentlab.data import Series
from descentlab.forecasting.models import WEEK
from descentlab.forecasting.outlook import SHARE, Outlook, range_ends
from descentlab.series import Reading

_WEEKDAYS = ("Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed")  # from 1970-01-01


def verdict(outlook: Outlook) -> str:
    picked, baseline = outlook.picked, outlook.baseline
    if picked is baseline:
        return 'Nothing beats "same day last week" on the validation days, so it is used.'
    best = f'"{picked.model.name}" did best on the validation days'
    if outlook.used is baseline:
        return (
            f'{best}, but nothing picked there beats "same day last week" on the test days, '
            "so that baseline is used."
        )
    gain = 1 - picked.test / baseline.test
    return (
        f"{best}, so it is used. On the test days, which played no part in that choice, it missed "
        f'by {gain:.1%} less than "same day last week".'
    )


def cautions(outlook: Outlook) -> list[str]:
    found = []
    if outlook.rough_range:
        found.append("There are few test days, so the comparison and the range are both rough.")
    if len(outlook.bridged):
        days = ", ".join(map(str, outlook.bridged))
        found.append(f"The model looks back on days that are missing, so it forecast them: {days}.")
    earlier, latest = np.split(outlook.series.counts, [-WEEK])
    if latest.max() > 2 * earlier.max():
        found.append(
            "The last week has a spike unlike any day before it. No model has seen what follows "
            "one, so do not rely on the forecast or its range."
        )
    return found


def _span(days: Series) -> dict[str, Any]:
    first, last = days.dates[[0, -1]]
    return {"days": len(days.dates), "first_day": str(first), "last_day": str(last)}


def _periods(outlook: Outlook) -> dict[str, dict[str, Any]]:
    plan = outlook.plan
    periods = {"train": plan.train, "validation": plan.validation.days, "test": plan.test.days}
    return {name: _span(days) for name, days in periods.items()}


def _week(outlook: Outlook) -> list[tuple[Any, float, float, float]]:
    low, high = range_ends(outlook.forecast, outlook.margins)
    return list(zip(outlook.dates, outlook.forecast, low, high, strict=True))


def as_json(reading: Reading, outlook: Outlook) -> dict[str, Any]:
    total = float(reading.series.counts.sum())
    return {
        "source": reading.source,
        "column": reading.column,
        **_span(reading.series),
        "total": int(total) if total.is_integer() else total,
        "notes": [*reading.notes, *cautions(outlook)],
        "periods": _periods(outlook),
        "models": [
            {"name": score.model.name, "validation_mae": score.validation, "test_mae": score.test}
            for score in outlook.scores
        ],
        "not_run": [{"name": model.name, "reason": why} for model, why in outlook.plan.left_out],
        "picked": outlook.picked.model.name,
        "used": outlook.used.model.name,
        "verdict": verdict(outlook),
        "range_share": SHARE,
        "forecast": [
            {"date": str(day), "count": count, "low": low, "high": high}
            for day, count, low, high in _week(outlook)
        ],
    }


def as_text(outlook: Outlook) -> str:
    typical = float(np.mean(outlook.plan.test.days.counts))
    digits = 0 if typical >= 100 else 1 if typical >= 10 else 2 if typical >= 1 else 3

    def figure(value: float) -> str:
        return f"{value:,.{digits}f}"

    lines = [
        f"{name.capitalize():<11}{span['first_day']} to {span['last_day']} ({span['days']:,} days)"
        for name, span in _periods(outlook).items()
    ]
    lines += ["", f"{'Average miss (MAE), 1 to 7 days ahead':<38}{'validation':>12}{'test':>12}"]
    for score in outlook.scores:
        mark = "  <- used" if score is outlook.used else ""
        figures = f"{figure(score.validation):>12}{figure(score.test):>12}"
        lines.append(f"  {score.model.name:<36}{figures}{mark}")
    if any(score.model.hidden is not None for score in outlook.scores):
        lines.append("Each trained model also sees the day of the week.")
    reasons = defaultdict(list)
    for model, why in outlook.plan.left_out:
        reasons[why].append(model.name)
    lines += [_wrap(f"Not run ({why}): {'; '.join(names)}") for why, names in reasons.items()]
    lines += ["", _wrap(verdict(outlook)), "", f"{'Next week':<16}{'forecast':>12}   range"]
    for day, count, low, high in _week(outlook):
        name = f"{_WEEKDAYS[day.astype(int) % 7]} {day}"
        lines.append(f"  {name}{figure(count):>12}   {figure(low)} to {figure(high)}")
    lines.append(f"On the test days, {SHARE:.0%} of the forecasts missed by no more than that.")
    return "\n".join([*lines, *map(_wrap, cautions(outlook))])


def _wrap(text: str) -> str:
    return textwrap.fill(text, 88, break_on_hyphens=False)
