"""Lesson 07's exercises."""

from typing import Any

import numpy as np

from descentlab_exercises.all_parameters.backward import SMALL_MODEL, a_model, backward_mistakes
from descentlab_exercises.definition import (
    Definition,
    Inputs,
    Mistake,
    Question,
    count,
    number,
    numbers,
)
from descentlab_exercises.spellings import spelled
from descentlab_reference import relu as reference
from descentlab_reference.all_parameters import sigmoid_slope
from descentlab_reference.sigmoids import sigmoid

SUMS = [
    {"r": np.array([-3.0, -1.5, -0.5, 0, 0.5, 1.5, 3])},
    {"r": np.array([[2, -1, 0], [-4, 7, 1]])},
    {"r": np.array([-1e-3, 1e-3, 250.0])},
]


def a_table_of_sums(rng: np.random.Generator) -> Inputs:
    return {"r": numbers(rng, count(rng, 2, 4), count(rng, 2, 4))}


def one_number_only(name: str, answer: str) -> Mistake:
    return Mistake(
        "one_number_only",
        f"def {name}(r):\n    return {answer} if r > 0 else 0",
        "`if` and Python's own `max` need a single yes or no, and an array gives one for each"
        " entry. Use something from NumPy that works entry by entry.",
    )


RELU = Definition(
    reference.relu,
    examples=SUMS,
    draw=a_table_of_sums,
    plot_against="r",
    hints=[
        "Each entry becomes the larger of two things: itself, and 0.",
        "You need a function that compares entry by entry, not one that finds an array's largest.",
        "`np.maximum` takes two arguments, and broadcasts a single number against an array.",
    ],
    mistakes=[
        Mistake(
            "max_for_maximum",
            {"np.maximum": "np.max"},
            "`np.max` finds the largest entry, and it takes your 0 for an axis. `np.maximum`"
            " compares each entry with 0.",
        ),
        Mistake(
            "max_for_maximum",
            lambda r: np.max(0, r),
            "`np.max` finds the largest entry, and it takes your `r` for an axis. `np.maximum`"
            " compares each entry with 0.",
        ),
        one_number_only("relu", "r"),
        Mistake(
            "wrong_half",
            {"maximum": "minimum"},
            "You keep the negative entries and flatten the positive ones. Swap them round.",
        ),
        Mistake(
            "absolute_value",
            lambda r: np.abs(r),
            "Your negative entries turn positive, which makes a V. They should become 0.",
        ),
        Mistake(
            "capped",
            lambda r: np.clip(r, 0, 1),
            "Yours stops rising at 1, which makes it a hard sigmoid. A ReLU rises for ever.",
        ),
        Mistake(
            "step",
            lambda r: r > 0,
            "That says whether each entry is positive. A positive entry should keep its value.",
        ),
    ],
    also_right=[
        lambda r: r * (r > 0),
        lambda r: np.where(r < 0, 0.0, r),
        lambda r: np.clip(r, 0, None),
    ],
)


def makes_the_ramp(got: Any, expected: Any, start: float, end: float, height: float) -> str | None:
    w, b, c = (np.array(part, float) for part in got)
    width = end - start
    # Both curves are straight between their corners, so these points settle the matter.
    corners = np.array([start, end, -start, -end, *(-b[w != 0] / w[w != 0])])
    x = np.concatenate([corners, [corners.min() - width, corners.max() + width]])
    r = np.outer(x, w) + b
    y = (r + np.abs(r)) / 2 @ c
    ramp = np.interp(x, [start, end], [0, height])
    curves = {
        None: ramp,
        "height_for_steepness": ramp * width,
        "upside_down": -ramp,
        "steepness_inverted": ramp * (width / height) ** 2,
        "height_ignored": ramp / height,
        "corner_sign": np.interp(x, [-end, -start], [0, -height]),
    }
    for mistake, curve in curves.items():
        if np.allclose(y, curve, atol=1e-4):
            return mistake
    if (w < 0).all():
        return "faces_left"
    if abs(y[-1] - y[corners.argmax()]) > 1e-4:
        return "never_levels_off"
    if w.all() and not np.allclose(np.sort(-b / w), [start, end], atol=1e-4):
        return "corners_misplaced"
    if (w > 0).all():
        return "wrong_steepness"
    worst = np.abs(y - ramp).argmax()
    return f"At x = {x[worst]:z.3g} your units add up to {y[worst]:z.3g}, not {ramp[worst]:z.3g}."


def a_ramp(rng: np.random.Generator) -> Inputs:
    start = number(rng)
    height = number(rng, 1.2, 4) * (-1) ** count(rng, 0, 1)
    return {"start": start, "end": round(start + number(rng, 0.2, 3), 2), "height": height}


RAMP_FROM_RELUS = Definition(
    reference.ramp_from_relus,
    examples=[{"start": 1, "end": 5, "height": 6}, {"start": -2.0, "end": -1.5, "height": -3.0}],
    draw=a_ramp,
    judge=makes_the_ramp,
    parts=("w", "b", "c"),
    hints=[
        "One unit starts the climb at `start`. The other cancels it from `end` on.",
        "Let both weights be 1. A unit's corner is then where b + x is 0, and its `c` is the slope"
        " that it adds from there on. The ramp's slope is its rise over its run.",
        "Work out the steepness first. `c` holds it twice, with opposite signs, and `b` holds the"
        " two corners, each with its sign changed.",
    ],
    mistakes=[
        Mistake(
            "height_for_steepness",
            {"height / (end - start)": "height"},
            "The corners are right, but you use `height` as the slope, so the ramp ends at `height`"
            " times its width. Slope is rise over run.",
        ),
        Mistake(
            "upside_down",
            {"(end - start)": "(start - end)"},
            "Your ramp is upside down. The unit that bends at `start` should climb towards"
            " `height`, and the one at `end` should cancel it.",
        ),
        Mistake(
            "steepness_inverted",
            {"height / (end - start)": "(end - start) / height"},
            "The corners are right, but your slope is run over rise. Turn the fraction over.",
        ),
        Mistake(
            "height_ignored",
            {"height /": "1 /"},
            "The corners are right, but your ramp ends at 1, whatever `height` is.",
        ),
        *spelled(
            "wrong_steepness",
            "The corners are right, but your ramp levels off at the wrong height. Its slope, `c`"
            " times `w`, should be `height` over the whole width. Is the width `end - start`, and"
            " in brackets?",
            {"(end - start)": "end - start"},
            {"(end - start)": "end"},
        ),
        Mistake(
            "corner_sign",
            {"[-start, -end]": "[start, end]"},
            "Your corners are at minus `start` and minus `end`. A unit bends where b + wx is 0, so"
            " a corner to the right of zero needs a negative bias.",
        ),
        *(
            Mistake(
                "never_levels_off",
                wrong,
                "Far to the right, your sum is still sloping. There the two units must cancel: each"
                " one's slope is its `c` times its `w`, and those must be equal and opposite.",
            )
            for wrong in ({"-steepness": "steepness"}, {"np.ones(2)": "np.array([1, -1])"})
        ),
        *(
            Mistake(
                "faces_left",
                wrong,
                "Both your weights are negative here, so the units are flat on the right, where we"
                " need them flat on the left. Keep `w` positive, and let `c` carry any minus sign.",
            )
            for wrong in (
                {"np.ones": "-np.ones", "[-start, -end]": "[start, end]"},
                lambda s, e, h: ([h / (e - s)] * 2, [s * h / (s - e), e * h / (s - e)], [1, -1]),
            )
        ),
        Mistake(
            "corners_misplaced",
            lambda s, e, h: ([h / (e - s)] * 2, [-s, -e], [1, -1]),
            "Your units do not bend at `start` and `end`. A corner is at −b / w, so a weight other"
            " than 1 needs its bias scaled to match.",
        ),
    ],
    also_right=[
        lambda s, e, h: ([1, 1], [-e, -s], [h / (s - e), h / (e - s)]),
        lambda s, e, h: np.array([[1 / (e - s)] * 2, [s / (s - e), e / (s - e)], [h, -h]]),
        lambda s, e, h: np.array(
            [[2, 5], [-2 * s, -5 * e], [h / (e - s) / 2, h / (s - e) / 5]], np.float32
        ),
    ],
)

RELU_SLOPE = Definition(
    reference.relu_slope,
    examples=SUMS,
    draw=a_table_of_sums,
    plot_against="r",
    hints=[
        "There are only two slopes: that of the flat part, and that of the rising part.",
        "Comparing an array with a number gives `True` or `False` for every entry.",
        "Ask which entries are above 0, then turn the answers into numbers with `.astype`.",
    ],
    mistakes=[
        Mistake(
            "one_at_the_corner",
            {"r > 0": "r >= 0"},
            "Right everywhere but at exactly 0. Either side's slope would do there, and this course"
            " takes the flat side's.",
        ),
        Mistake(
            "height_for_slope",
            {"(r > 0)": "relu(r)"},
            "That is the ReLU's height. On the right it rises by 1 for each step of 1, however far"
            " along you are.",
        ),
        Mistake(
            "sign",
            lambda r: np.sign(r),
            "You give −1 on the left, which is the slope of a V. A ReLU is flat there.",
        ),
        *spelled(
            "wrong_half",
            "Your ones and zeros have changed places. The flat side is the left.",
            {"r > 0": "r <= 0"},
            {"r > 0": "r < 0"},
        ),
        *spelled(
            "brackets_missing",
            "`.astype` is applied to the number just before it. Put brackets round the whole"
            " comparison.",
            {"(r > 0)": "r > 0.0"},
            {"(r > 0)": "r > (0)"},
        ),
        Mistake(
            "capped",
            lambda r: np.clip(r, 0, 1),
            "Between 0 and 1 you give `r` itself. The slope jumps straight to 1 at the corner.",
        ),
        Mistake(
            "left_side_kept",
            lambda r: np.where(r > 0, 1, r),
            "The negative entries keep their values. The slope there is 0.",
        ),
        one_number_only("relu_slope", "1"),
    ],
    also_right=[lambda r: r > 0, lambda r: np.where(r <= 0, 0, 1), lambda r: np.heaviside(r, 0)],
)

NO_ACTIVATION = Question(
    "no_activation",
    right="a",
    replies={
        "a": "A weighted sum of straight lines is a straight line. All 5,801 parameters collapse"
        " into 56 weights and a bias. The bend is what makes more units worth having.",
        "b": "More parameters need not mean more functions. Multiply out 2(1 + 3x) + 4(5 − x)."
        " What shape is it?",
        "c": "A ReLU's corner comes from the max. With no max, where would a corner come from?",
        "d": "The slope of a = r is 1 everywhere, so the chain is unbroken and it trains well"
        " enough. The trouble is in what it can become.",
    },
    hints=["Try two units and one feature: multiply out y = 2(1 + 3x) + 4(5 − x)."],
)


def without_labels(model: Inputs) -> Inputs:
    return {name: value for name, value in model.items() if name != "labels"}


FIXED = (
    "You always use {}, whatever function is passed in as `{}`. Call the argument, so that the same"
    " code serves every activation."
)
FIXED_ACTIVATION = [
    Mistake("fixed_activation", {"activation(": call}, FIXED.format(name, "activation"))
    for name, call in (("ReLU", "relu("), ("the sigmoid", "(lambda r: 1 / (1 + np.exp(-r)))("))
]

PREDICT_HIDDEN = Definition(
    reference.predict_hidden,
    examples=[
        without_labels(SMALL_MODEL) | {"activation": np.abs},
        without_labels(SMALL_MODEL) | {"b_out": -0.5, "activation": sigmoid},
    ],
    draw=lambda rng: without_labels(a_model(rng)) | {"activation": np.sin},
    hints=[
        "This is lesson 05's `predict_sigmoids`, with an argument in the sigmoid's place.",
        "Three steps: every unit's r, then every unit's a, then their weighted sum plus a bias.",
        "`affine` gives `R`. Call `activation` on it as you would any function, then use `@` with"
        " `c`.",
    ],
    mistakes=[
        *FIXED_ACTIVATION,
        Mistake(
            "no_activation",
            {"activation(": "("},
            "Your units never bend: `R` goes straight into the sum. Pass it through `activation`.",
        ),
        *(
            Mistake(
                "activation_on_output",
                {"b_out + activation(affine(X, W, b)) @ c": wrong},
                "You apply `activation` after the units are added up. It belongs on each unit's r,"
                " and only there: the prediction must be free to take any value.",
            )
            for wrong in (
                "activation(b_out + activation(affine(X, W, b)) @ c)",
                "activation(b_out + affine(X, W, b) @ c)",
                "b_out + activation(affine(X, W, b) @ c)",
            )
        ),
        Mistake(
            "b_out_dropped",
            {"b_out + ": ""},
            "Every prediction is off by exactly `b_out`. Add the output's bias.",
        ),
        Mistake(
            "bias_dropped",
            {"affine(X, W, b)": "X @ W.T"},
            "The units' own biases, `b`, are missing from `R`.",
        ),
        Mistake(
            "bias_outside",
            {"activation(affine(X, W, b))": "(activation(X @ W.T) + b)"},
            "You add `b` after the activation. It goes in before, where it moves the bend.",
        ),
        Mistake(
            "star_for_at",
            {"@ c": "* c"},
            "You have a column for each unit. `*` scales the units, but does not add them up; `@`"
            " does both.",
        ),
        Mistake(
            "c_on_the_left",
            {"activation(affine(X, W, b)) @ c": "c @ activation(affine(X, W, b))"},
            "`c` meets the examples, where it should meet the units. The formula puts c first, but"
            " `A` has a column for each unit, so in code `c` goes on the right of `@`.",
        ),
        Mistake(
            "transpose_missing",
            {"affine(X, W, b)": "X @ W + b"},
            "`W` has a row for each unit, so it must be turned before it can meet `X`. `affine`"
            " does that for you.",
        ),
        Mistake(
            "heights_inside",
            {"activation(affine(X, W, b)) @ c": "activation(affine(X, W, b) * c).sum(axis=1)"},
            "`c` is inside the activation. It should scale what comes out.",
        ),
        Mistake(
            "constant_for_every_unit",
            {"b_out + ": "len(c) * b_out + "},
            "`b_out` is added once for every unit. It belongs outside the sum.",
        ),
        *spelled(
            "wrong_axis",
            "You add over the examples, or over the whole table. Each example needs its own sum,"
            " along its own row.",
            lambda X, W, b, c, b_out, f: b_out + np.sum(c * f(X @ W.T + b), axis=0),
            lambda X, W, b, c, b_out, f: b_out + np.sum(c * f(X @ W.T + b)),
        ),
    ],
    also_right=[
        lambda X, W, b, c, b_out, f: [b_out + c @ f(b + W @ x) for x in X],
        lambda X, W, b, c, b_out, f: np.sum(c * f(X @ W.T + b), axis=1) + b_out,
    ],
)

HIDDEN_GRADIENT = Definition(
    reference.hidden_gradient,
    examples=[SMALL_MODEL | {"activation": sigmoid, "slope": sigmoid_slope}],
    draw=lambda rng: a_model(rng) | {"activation": np.sin, "slope": np.cos},
    parts=("dW", "db", "dc", "db_out"),
    hints=[
        "Start from your `sigmoid_gradient`. Which of its lines know that the units are sigmoids?",
        "Only two do: the one that makes `A` on the way forward, and the one that makes `dR` on the"
        " way back.",
        "Call `activation` where you called `sigmoid`, and `slope` where you called"
        " `sigmoid_slope`. Both take `R`.",
    ],
    mistakes=[
        *FIXED_ACTIVATION,
        *(
            Mistake("fixed_slope", {" slope(R)": f" {call}"}, FIXED.format(name, "slope"))
            for name, call in (
                ("ReLU's slope", "relu_slope(R)"),
                ("the sigmoid's slope", "A * (1 - A)"),
                ("the sigmoid's slope", "1 / (2 + 2 * np.cosh(R))"),
            )
        ),
        *(
            Mistake(
                "fixed_activation",
                {"activation(R)": forward, " slope(R)": f" {back}"},
                f"This is the gradient for {name} units, whatever is passed in. Call the arguments"
                " `activation` and `slope`.",
            )
            for name, forward, back in (
                ("ReLU", "relu(R)", "relu_slope(R)"),
                ("sigmoid", "1 / (1 + np.exp(-R))", "A * (1 - A)"),
            )
        ),
        Mistake(
            "sigmoid_predictions",
            {"b_out + A @ c": "predict_sigmoids(X, W, b, c, b_out)"},
            "`predict_sigmoids` is left over from lesson 06, and knows only sigmoids. Make the"
            " predictions from `A`, or call your `predict_hidden`.",
        ),
        Mistake(
            "sigmoid_predictions",
            {"A @ c": "(1 / (1 + np.exp(-R))) @ c"},
            "Your predictions still come from sigmoids, so some errors have the wrong sign. Make"
            " them from `A`, or call your `predict_hidden`.",
        ),
        *backward_mistakes("activation", "slope"),
    ],
    also_right=[
        {"A.T @ d_predictions": "d_predictions @ A", "affine(X, W, b)": "(W @ X.T).T + b"},
        """
        def hidden_gradient(X, labels, W, b, c, b_out, activation, slope):
            R = X @ W.T + b
            signs = np.sign(predict_hidden(X, W, b, c, b_out, activation) - labels)
            dR = np.outer(signs, c) * slope(R)
            return dR.T @ X / len(X), dR.mean(0), signs @ activation(R) / len(X), signs.mean()
        """,
    ],
)


def some_dead(rng: np.random.Generator) -> Inputs:
    examples, features, units = count(rng, 3, 4), 2, count(rng, 5, 8)
    return {
        "X": numbers(rng, examples, features),
        "W": numbers(rng, units, features, low=-1, high=1),
        "b": numbers(rng, units, low=-3, high=1) + 0.00005,  # no r is a rounding away from 0
    }


DEAD = "np.all(affine(X, W, b) <= 0, axis=0)"

DEAD_UNITS = Definition(
    reference.dead_units,
    examples=[
        {
            "X": np.array([[1], [2], [6]]),
            "W": np.array([[1.0], [1.0], [-1.0], [-1.0], [1.0]]),
            "b": np.array([-9.0, -5.5, 1.0, 8.0, 0.0]),
        }
    ],
    draw=some_dead,
    hints=[
        "Work out `R`. Each unit is a column of it. What must be true of a dead unit's column?",
        "A ReLU gives 0 when r is 0 or less. Compare all of `R` at once, then ask whether that"
        " holds all the way down each column.",
        "Make a table of `True` and `False` with `<=`, and give `np.all` the axis that runs over"
        " the examples.",
    ],
    mistakes=[
        Mistake(
            "any_for_all",
            {"np.all": "np.any"},
            "You call a unit dead if it gives 0 for some example. Healthy units do that all the"
            " time. A dead one gives 0 for every example. Use `np.all`, not `np.any`, with the"
            " comparison inside its brackets.",
        ),
        Mistake(
            "wrong_axis",
            {"axis=0": "axis=1"},
            "You have an answer for each example. For one for each unit, look down the columns.",
        ),
        Mistake(
            "no_axis",
            {", axis=0": ""},
            "You have one answer for the whole table. Give an `axis`, to get one for each unit.",
        ),
        Mistake(
            "zero_counts_as_alive",
            {"<= 0": "< 0"},
            "You miss a unit whose largest r is exactly 0. Its output is 0 there too: it is dead.",
        ),
        Mistake(
            "alive_for_dead",
            {"np.all": "~np.all"},
            "You have marked the live units. `True` should mean dead.",
        ),
        Mistake(
            "always_on",
            {"<= 0": "> 0"},
            "You have marked the units that are on for every example. A dead one is always off.",
        ),
        Mistake(
            "activation_left_out",
            {"<= 0": "== 0"},
            "You look for an r of exactly 0. Any negative r gives an output of 0 as well.",
        ),
        Mistake(
            "bias_dropped",
            {"affine(X, W, b)": "X @ W.T"},
            "Your `R` lacks the bias `b`, and a very negative bias is one way for a unit to die.",
        ),
        Mistake(
            "off_on_average",
            {DEAD: "affine(X, W, b).mean(axis=0) <= 0"},
            "You test each unit's total or average r. One example with a positive r is enough to"
            " keep a unit alive.",
        ),
        Mistake(
            "count_for_marks",
            {DEAD: DEAD + ".sum()"},
            "That is how many are dead. Return a `True` or `False` for each unit.",
        ),
        Mistake(
            "positions_for_marks",
            {DEAD: f"np.flatnonzero({DEAD})"},
            "Those are the positions of the dead units. Return a `True` or `False` for each unit.",
        ),
        Mistake(
            "compared_too_late",
            {DEAD: "np.all(affine(X, W, b), axis=0) <= 0"},
            "You compare after `np.all`, which by then has only asked whether each r is other"
            " than 0. Put the comparison inside its brackets.",
        ),
    ],
    also_right=[
        {DEAD: "relu(affine(X, W, b)).sum(axis=0) == 0"},
        lambda X, W, b: [max(X @ w + bias) <= 0 for w, bias in zip(W, b, strict=True)],
    ],
)

WILL_IT_WAKE = Question(
    "will_it_wake",
    right="c",
    replies={
        "a": "A smaller rate would have helped to prevent it. But a step is the rate times the"
        " slope. What is the slope for this unit's weights?",
        "b": "A larger rate multiplies the slope by more. What is the slope for this unit's"
        " weights?",
        "c": "Its slope is 0 on every example, so its row of `dW` and its `db` are 0. Its output is"
        " 0, so its `dc` is 0 too. No rate can make a step out of that.",
        "d": "The other units do change the errors. But each error reaches this unit's weights"
        " multiplied by the ReLU's slope, and its r depends only on `X` and its own parameters.",
    },
    hints=["Write down the chain from the loss back to one of its weights. Look at each link."],
)

EXERCISES = (
    RELU,
    RAMP_FROM_RELUS,
    NO_ACTIVATION,
    PREDICT_HIDDEN,
    RELU_SLOPE,
    HIDDEN_GRADIENT,
    DEAD_UNITS,
    WILL_IT_WAKE,
)
