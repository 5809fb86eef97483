"""Lesson 11's exercises."""

from functools import partial

import numpy as np

from descentlab_exercises.definition import (
    Contest,
    Definition,
    Inputs,
    Mistake,
    Question,
    count,
    numbers,
)
from descentlab_exercises.unseen import revealed
from descentlab_reference import your_own_channel as reference
from descentlab_reference.shapes import Vector

MONDAY = np.datetime64("2024-01-01")
NO_DATES = np.array([], "datetime64[D]")


def same_as_yesterday(past: Vector, day: np.datetime64) -> float:
    """the last count in `past`"""
    return past[-1]


def mean_plus_date(past: Vector, day: np.datetime64) -> float:
    """the mean of `past`, plus the day of the month"""
    return np.mean(past) + np.datetime64(day).item().day


def steady_trend(past: Vector, day: np.datetime64) -> float:
    """yesterday, plus the change from the day before"""
    return 2 * past[-1] - past[-2]


def bounce(past: Vector, day: np.datetime64) -> float:
    """the day before yesterday, minus yesterday"""
    return past[-2] - past[-1]


def some_day(rng: np.random.Generator) -> np.datetime64:
    return MONDAY + count(rng, -9000, 3000)


def a_series(rng: np.random.Generator) -> Inputs:
    days = count(rng, 6, 12)
    return {
        "predict": mean_plus_date,
        "dates": some_day(rng) + np.arange(days),
        "counts": numbers(rng, days, low=1, high=9),
        "held_out": count(rng, 1, days - 2),
    }


DAY_BY_DAY = Definition(
    reference.day_by_day,
    examples=[
        {
            "predict": predict,
            "dates": MONDAY + np.arange(5),
            "counts": np.array([10, 20, 35, 40, 50]),
            "held_out": held_out,
        }
        for predict, held_out in ((same_as_yesterday, 2), (mean_plus_date, 3))
    ],
    draw=a_series,
    hints=[
        "Stand on the eve of each held-out day. You know its date and every earlier count, and"
        " nothing else.",
        "Loop over the positions of the last `held_out` days. For each, call `predict` with a slice"
        " of `counts` and one entry of `dates`, and collect the answers.",
        "The positions are `range(len(counts) - held_out, len(counts))`. A slice `a[:i]` stops just"
        " before position `i`.",
    ],
    mistakes=[
        Mistake(
            "sees_the_label",
            {"counts[:i]": "counts[: i + 1]"},
            "`past` includes the very day being forecast. That is a leak: `same_as_yesterday` would"
            " score a perfect 0. End the slice one day sooner.",
        ),
        Mistake(
            "sees_the_future",
            {"counts[:i]": "counts"},
            "`predict` is handed the whole series, future and all. Give it only the counts before"
            " the day that it forecasts.",
        ),
        *(
            Mistake(
                "nothing_revealed",
                {"counts[:i]": "counts[:first]"} | extra,
                "`past` is the same for every forecast. Once a day has been forecast, its count is"
                " revealed, so `past` grows by one each time.",
            )
            for extra in ({}, {"dates[i]": "dates[first]"})
        ),
        Mistake(
            "yesterday_withheld",
            {"counts[:i]": "counts[: i - 1]"},
            "`past` stops a day early. A slice already leaves out its end position.",
        ),
        Mistake(
            "wrong_date",
            {"dates[i]": "dates[i - 1]"},
            "`day` is the last day of `past`. It should be the day being forecast, one later.",
        ),
        Mistake(
            "wrong_days",
            {"len(counts) - held_out": "held_out"},
            "You start at position `held_out`. It is how many days to forecast, counted back from"
            " the end.",
        ),
        Mistake(
            "whole_numbers_only",
            {"len(counts))])": "len(counts))], dtype=counts.dtype)"},
            "Your forecasts lose their fractions when `counts` holds whole numbers. An array made"
            " like `counts` has its type; `np.zeros(n)` holds floats.",
        ),
    ],
    also_right=[
        lambda predict, dates, counts, n: [
            predict(counts[:-k], dates[-k]) for k in range(n, 0, -1)
        ],
        lambda predict, dates, counts, n: [predict(counts[dates < day], day) for day in dates[-n:]],
    ],
)

WHICH_LEAKS = Question(
    "which_leaks",
    right="c",
    replies={
        "a": "It is a fact about Friday, but you knew it years ago. A feature may be about the"
        " future, so long as it is known in advance.",
        "b": "That Friday was long over by Thursday night, so its count is known.",
        "c": "The week's mean includes Friday itself, and Saturday and Sunday too. In a table of"
        " past days it is easy to compute, and on Thursday night it is impossible.",
        "d": "Those seven days end on Thursday, and by Thursday night you have them all.",
    },
    hints=["It is Thursday night. Try to write down the value of each feature."],
)


def a_calendar(rng: np.random.Generator) -> Inputs:
    dates = some_day(rng) + np.sort(rng.choice(12, count(rng, 3, 8), replace=False))
    return {"dates": dates, "holidays": dates[0] + np.sort(rng.choice(12, 3, replace=False))}


CALENDAR_FEATURES = Definition(
    reference.calendar_features,
    examples=[
        {"dates": MONDAY + np.arange(2, 6), "holidays": MONDAY + np.array([3])},
        {"dates": MONDAY + np.array([6]), "holidays": MONDAY + np.array([-30, 7])},
        {"dates": MONDAY + np.array([0, 1, 9]), "holidays": MONDAY + np.array([-1, 0, 1])},
        {"dates": MONDAY + np.arange(7), "holidays": NO_DATES},
    ],
    draw=a_calendar,
    hints=[
        "Each column answers one yes-or-no question about every date. Work out a column at a time.",
        "Day number 0 was a Thursday, which is column 3, and weekdays repeat every 7 days. A date"
        " is the day before a holiday if the date after it is in `holidays`.",
        "Start from `np.zeros((len(dates), 10))`. The weekday is `(day_number + 3) % 7`. One of the"
        " last three columns is `np.isin(dates + 1, holidays)`.",
    ],
    mistakes=[
        *(
            Mistake(
                "weekday_shifted",
                {"+ 3) % 7": f"+ {shift}) % 7"},
                f"Your column 0 marks {name}s, and it should mark Mondays. Day number 0 was a"
                " Thursday, so it belongs in column 3.",
            )
            for shift, name in ((0, "Thursday"), (4, "Sunday"), (2, "Tuesday"))
        ),
        Mistake(
            "before_and_after_swapped",
            {"(-1, 0, 1)": "(1, 0, -1)"},
            "Columns 7 and 9 have changed places. A date is the day before a holiday when the"
            " holiday is one day later than that date.",
        ),
        Mistake(
            "holiday_column_first",
            {"(-1, 0, 1)": "(0, -1, 1)"},
            "Columns 7 and 8 have changed places. They go in time order: the day before, the"
            " holiday, the day after.",
        ),
        Mistake(
            "weekday_as_a_number",
            {"np.eye(7)[weekday]": "weekday"},
            "The weekday is one column of numbers from 0 to 6. It should be seven columns, with a"
            " single 1 in each row.",
        ),
        Mistake(
            "weekday_from_position",
            {"(dates.astype(int) + 3)": "np.arange(len(dates))"},
            "Your first row is always a Monday. Take the weekday from the date, not from its"
            " position: `dates` may start on any day, and may skip some.",
        ),
    ],
    also_right=[
        lambda dates, holidays: [
            [day.item().weekday() == k for k in range(7)]
            + [day + 1 in holidays, day in holidays, day - 1 in holidays]
            for day in dates
        ],
        {"np.any(since == days, axis=1)": "np.isin(dates - days, holidays)"},
    ],
)


def a_training_job(rng: np.random.Generator) -> Inputs:
    examples, features = count(rng, 66, 75), count(rng, 1, 2)
    return {
        "X": numbers(rng, examples, features),
        "labels": numbers(rng, examples),
        "sizes": [features, *[count(rng, 2, 3)] * count(rng, 1, 2), 1],
        "epochs": count(rng, 2, 3),
        "rng": np.random.default_rng(count(rng, 0, 999)),
    }


TRAIN_NETWORK = Definition(
    reference.train_network,
    examples=[
        {
            "X": np.array([[1.0], [-2.0], [0.5]]),
            "labels": np.array([2.0, -1.0, 1.5]),
            "sizes": sizes,
            "epochs": 3,
            "rng": np.random.default_rng(1),
        }
        for sizes in ([1, 2, 1], [1, 1])
    ],
    draw=a_training_job,
    visible_draws=2,
    hidden_draws=2,
    hints=[
        "`train` does the work. It needs a gradient function and a starting theta, and it yields a"
        " theta after every epoch.",
        "`train` calls its gradient with three arguments, and `network_gradient` takes seven. Fix"
        " the other four with an inner function or `partial`. Then run `train` to its end.",
        "`partial(network_gradient, sizes=sizes, activation=..., slope=..., loss_slope=...)` is the"
        " gradient. `list(train(...))[-1]` is the last theta.",
    ],
    mistakes=[
        Mistake(
            "one_epoch",
            {"last = theta": "return theta"},
            "That is theta after the first epoch. Is a `return` inside the loop, or `next` taking"
            " only the first thing that `train` yields?",
        ),
        Mistake(
            "never_trained",
            {"last = theta": "pass", "    def gradient": "    return he_start(sizes, rng)\n\n    def gradient"},
            "That is the starting theta. `train` does nothing until you loop over it, and it never"
            " changes the theta that you hand it: keep what it yields.",
        ),
        Mistake(
            "every_epoch_returned",
            {"for theta in train(": "return train(", "rng):\n        last = theta\n    return last": "rng)"},
            "You give back a theta for every epoch. Return only the last.",
        ),
        Mistake(
            "zero_start",
            {"he_start(sizes, rng)": "np.zeros(sum(b * (a + 1) for a, b in zip(sizes, sizes[1:])))"},
            "Training starts from all zeros, so the hidden units never learn. Start from `he_start`.",
        ),
        Mistake(
            "batch_size_and_epochs_swapped",
            {"64, epochs": "epochs, 64"},
            "The batch size and the number of epochs have changed places in your call of `train`.",
        ),
        Mistake(
            "batch_ignored",
            {"def gradient(theta, X, labels)": "def gradient(theta, batch, batch_labels)"},
            "Your gradient function uses all the examples every time. It should use the batch that"
            " `train` hands it.",
        ),
    ],
    also_right=[
        """
        def train_network(X, labels, sizes, epochs, rng):
            from functools import partial
            gradient = partial(
                network_gradient, sizes=sizes, activation=relu, slope=relu_slope, loss_slope=mae_slope
            )
            return list(train(gradient, he_start(sizes, rng), X, labels, 64, epochs, 0.05, rng))[-1]
        """,
        {"last = theta": "last = list(theta)"},
    ],
)  # fmt: skip

FIT = Contest(
    "fit",
    reference.fit,
    baseline='the simple baseline, "same day last week"',
    series=partial(revealed, "simple"),
    points=3,
    hints=[
        "`fit` does lesson 03's preparation and then trains. `predict` does the same preparation"
        " for a single example, and turns the network's answer back into a count.",
        "In `fit`: note the mean and standard deviation of `counts`, standardise, make windows and"
        " train. In `predict`: standardise the end of `past` with those same two numbers, make it a"
        " matrix of one row, run the network and undo the standardising.",
        "With `x = (past[-days:] - mean) / spread`, the network's input is `x[None, :]`."
        " `predict_network` gives an array of one entry; multiply it by `spread` and add `mean`.",
    ],
)

FIT_MEDIUM = Contest(
    "fit_medium",
    reference.fit,
    baseline="the medium baseline, a linear model of 28 days",
    series=partial(revealed, "medium"),
    hints=[
        "A linear model weighs last Monday the same whether or not it was an odd one. What could"
        " treat an odd day differently?",
        "Give the network a hidden layer, and enough days and epochs. Edit `fit` above, run its"
        " cell, and check again.",
        "`sizes = [days, 100, 1]`, with 28 days and 60 epochs, is enough.",
    ],
)

FIT_STRONG = Contest(
    "fit_strong",
    reference.fit,
    baseline="the strong baseline, the best of five networks with no calendar",
    series=partial(revealed, "strong"),
    hints=[
        "This baseline's worst days are holidays. More units will not tell it when they are.",
        "Put `calendar_features` beside the windows, in both `fit` and `predict`. Each example needs"
        " the calendar of its label's day, not of the first or last day in its window.",
        "The labels' dates are `dates[days:]`, and in `predict` it is `np.array([day])`. Holidays"
        " are rare, so their weights learn slowly: multiply the calendar columns by 3 or so.",
    ],
)


def a_forecast_job(rng: np.random.Generator) -> Inputs:
    return {
        "predict": (mean_plus_date, steady_trend)[count(rng, 0, 1)],
        "past": numbers(rng, count(rng, 2, 8), low=1, high=9),
        "first_day": some_day(rng),
        "ahead": count(rng, 1, 7),
    }


ROLL_FORWARD = Definition(
    reference.roll_forward,
    examples=[
        {"predict": predict, "past": np.array(past), "first_day": MONDAY, "ahead": ahead}
        for predict, past, ahead in (
            (steady_trend, [10.0, 12.0], 3),
            (mean_plus_date, [4, 1, 2], 4),
            (bounce, [2.0, 5.0], 4),
        )
    ],
    draw=a_forecast_job,
    hints=[
        "Forecast one day, pretend that it really happened, and repeat.",
        "Each time round the loop, `past` grows by the newest forecast and the date moves on by"
        " one. Raise a negative forecast to 0 before you keep it.",
        "`np.append(past, forecast)` gives a new, longer array, and `first_day + step` is a date."
        " `max(value, 0)` is never negative.",
    ],
    mistakes=[
        Mistake(
            "not_fed_back",
            lambda predict, past, day, n: [max(predict(past, day + k), 0) for k in range(n)],
            "Every forecast is made from the same `past`. Add each forecast to it before you make"
            " the next. `np.append` gives a new array, so keep its result.",
        ),
        Mistake(
            "date_stands_still",
            {"first_day + step": "first_day"},
            "Every forecast is made for `first_day`, so a calendar would see seven Mondays in a row."
            " Move the date on at each step.",
        ),
        Mistake(
            "date_one_late",
            {"first_day + step": "first_day + step + 1"},
            "Your dates are one day late. The first forecast is for `first_day` itself.",
        ),
        Mistake(
            "negative_kept",
            {"max(predict(past, first_day + step), 0)": "predict(past, first_day + step)"},
            "A forecast is negative, and no count can be. Replace it with 0.",
        ),
        Mistake(
            "negative_fed_back",
            {
                "max(predict(past, first_day + step), 0)": "predict(past, first_day + step)",
                "past[-ahead:]": "np.maximum(past[-ahead:], 0)",
            },
            "You return 0 for a negative forecast, but feed the negative value back in. The next"
            " step should see the 0.",
        ),
        Mistake(
            "past_returned",
            {"past[-ahead:]": "past"},
            "Your result starts with the known counts. Return only the forecasts.",
        ),
        Mistake(
            "past_shortened",
            {
                "    for step": "    days = len(past)\n    for step",
                "predict(past,": "predict(past[-days:],",
            },
            "You drop the oldest count at each step. Keep them all: it is for `predict` to choose"
            " how far back it looks.",
        ),
    ],
    also_right=[
        """
        def roll_forward(predict, past, first_day, ahead):
            known = list(past)
            for day in np.arange(first_day, first_day + ahead):
                known.append(np.clip(predict(np.array(known), day), 0, None))
            return known[len(past):]
        """,
        {"np.append(past, max(": "np.hstack((past, max(", "step), 0))": "step), 0)))"},
    ],
)


def some_misses(rng: np.random.Generator) -> Inputs:
    shape = count(rng, 5, 9), count(rng, 2, 4)
    return {
        "forecasts": numbers(rng, *shape, low=1, high=9),
        "labels": numbers(rng, *shape, low=1, high=9),
        "share": count(rng, 11, 19) / 20,
    }


ERROR_RANGE = Definition(
    reference.error_range,
    examples=[
        {
            "forecasts": np.array([[11, 8], [10, 14], [7, 11], [12, 1], [18, 16]]),
            "labels": np.full((5, 2), 10),
            "share": 0.75,
        }
    ],
    draw=some_misses,
    hints=[
        "Each column is one distance ahead, and gets its own answer from its own misses.",
        "Take the size of every miss, then the quantile down each column.",
        "`np.quantile(table, q, axis=...)` removes the axis that you name. You want one number for"
        " each column.",
    ],
    mistakes=[
        Mistake(
            "signed_errors",
            {"np.abs(forecasts - labels)": "forecasts - labels"},
            "Forecasts that are too low count as small misses here, however far off they are. Use"
            " the size of each miss.",
        ),
        Mistake(
            "signed_errors",
            {"np.abs(forecasts - labels)": "labels - forecasts"},
            "Forecasts that are too high count as small misses here, however far off they are. Use"
            " the size of each miss.",
        ),
        Mistake(
            "wrong_axis",
            {"axis=0": "axis=1"},
            "You have a number for each row, a starting day. We want one for each column.",
        ),
        Mistake(
            "all_pooled",
            {", axis=0": ""},
            "That is one number for the whole table. Tomorrow and next week need their own.",
        ),
        Mistake(
            "percentile",
            {"np.quantile": "np.percentile"},
            "Your numbers are close to the smallest misses. `np.percentile` counts from 0 to 100,"
            " and `share` runs from 0 to 1.",
        ),
        Mistake(
            "other_end",
            {"share,": "1 - share,"},
            "That is the size that `share` of the misses exceed. We want the size that they stay"
            " within.",
        ),
    ],
    also_right=[
        lambda f, labels, share: [np.quantile(abs(column), share) for column in (labels - f).T],
        lambda f, labels, share: np.percentile(abs(f - labels), 100 * share, axis=0),
    ],
)

WHERE_FROM = Question(
    "where_ranges_come_from",
    right="a",
    replies={
        "a": "Training made the misses on those very days as small as it could. Tomorrow gets no"
        " such help, so its miss will tend to be larger.",
        "b": "More days make the estimate steadier, but of the wrong thing. Which days did training"
        " work to get right?",
        "c": "80% of the training days will be inside, by construction. Are new days as easy for"
        " the model as the ones it was fitted to?",
    },
    hints=["Think of lesson 10's two curves, for training and for validation."],
)

EXERCISES = [
    DAY_BY_DAY,
    WHICH_LEAKS,
    CALENDAR_FEATURES,
    TRAIN_NETWORK,
    FIT,
    FIT_MEDIUM,
    FIT_STRONG,
    ROLL_FORWARD,
    ERROR_RANGE,
    WHERE_FROM,
]
