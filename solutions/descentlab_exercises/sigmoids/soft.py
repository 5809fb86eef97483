"""The soft sigmoid, and how to put it where a hard one was."""

import numpy as np

from descentlab_exercises.definition import Definition, Mistake, Question, count, numbers
from descentlab_exercises.sigmoids.hard import a_ramp
from descentlab_reference import sigmoids as reference

CHOICE = "np.where(r >= 0, 1, t) / (1 + t)"
OVERFLOWS = (
    "Your values are right, but `np.exp` overflowed on the way, because it was given a large"
    " positive number. Choosing afterwards with `np.where` does not help: both choices are computed"
    " in full first. Arrange for every exponent to be 0 or below."
)

SIGMOID = Definition(
    reference.sigmoid,
    examples=[
        {"r": np.array([-4.0, -2.0, -1.0, 0.0, 0.5, 2.0, 4.0])},
        {"r": np.array([-1000.0, -30.0, -11.0, 11.0, 1000.0])},
        {"r": np.array([-1, 0, 3])},
        {"r": np.array([[0.5, -1.0, 2.0], [-3.0, 0.0, 1.5]])},
    ],
    draw=lambda rng: {"r": numbers(rng, count(rng, 2, 4), count(rng, 5, 6), low=-8, high=8)},
    no_warnings=True,
    plot_against="r",
    hints=[
        "The two forms have something in common. Each uses e to the power of minus the size of r,"
        " and that can never overflow.",
        "Compute that one array, `t`, first. Write both forms in terms of `t`, with no further"
        " `np.exp`. Then choose between them, entry by entry, by the sign of `r`.",
        "`np.abs(r)` gives the sizes. With `t` in hand, return `np.where(r >= 0, ..., ...)`. Both"
        " forms divide by `(1 + t)`, and differ only in what is on top.",
    ],
    mistakes=[
        Mistake("overflow", lambda r: 1 / (1 + np.exp(-r)), OVERFLOWS),
        Mistake(
            "overflow",
            lambda r: np.where(r >= 0, 1 / (1 + np.exp(-r)), np.exp(r) / (1 + np.exp(r))),
            OVERFLOWS,
        ),
        Mistake(
            "overflow_to_nan",
            lambda r: np.exp(r) / (1 + np.exp(r)),
            "For a large positive r, `np.exp(r)` overflows to `inf`, and `inf / inf` is `nan`. This"
            " form is safe only where r is negative.",
        ),
        *(
            Mistake(
                "brackets_missing",
                wrong,
                "Python divides before it adds, so `1 / 1 + t` is just `1 + t`. Put the whole"
                " denominator in brackets.",
            )
            for wrong in (
                lambda r: 1 / 1 + np.exp(-r),
                {CHOICE: "np.where(r >= 0, 1 / 1 + t, t / 1 + t)"},
                {CHOICE: "np.where(r >= 0, 1, t) / 1 + t"},
                {CHOICE: "np.where(r >= 0, 1 / (1 + t), t / 1 + t)"},
                {CHOICE: "np.where(r >= 0, 1 / 1 + t, t / (1 + t))"},
            )
        ),
        *(
            Mistake(
                "mirrored",
                wrong,
                "Your curve falls from 1 to 0, and it should rise. Either the exponent has the"
                " wrong sign, or the two forms have changed places. A large r must give nearly 1.",
            )
            for wrong in (lambda r: 1 / (1 + np.exp(r)), {"r >= 0": "r < 0"})
        ),
        Mistake(
            "minus_sign_lost",
            {"-np.abs(r)": "np.abs(r)"},
            "Your curve falls where it should rise, and it overflows. The exponent should be"
            " minus the size of r.",
        ),
        Mistake(
            "positive_form_only",
            {CHOICE: "1 / (1 + t)"},
            "Positive r is right, but −2 gives the same as 2. Taking the size of r lost its sign:"
            " negative entries need the other form, chosen by the sign of `r` itself.",
        ),
        Mistake(
            "negative_form_only",
            {CHOICE: "t / (1 + t)"},
            "Negative r is right, but 2 gives the same as −2. Taking the size of r lost its sign:"
            " positive entries need the other form.",
        ),
        Mistake(
            "size_not_taken",
            {"-np.abs(r)": "-r"},
            "Positive r is right, and negative r is not. Your `t` has −r as its exponent, which"
            " suits only the first form. For one `t` to serve both, use minus the size of r.",
        ),
        Mistake(
            "exp_left_out",
            {"np.exp(": "("},
            "You use minus the size of r as `t`. That is only the exponent: `t` is e"
            " to that power.",
        ),
        Mistake(
            "exp_twice",
            {CHOICE: "1 / (1 + np.exp(-t))"},
            "You take `np.exp` twice. `t` is already the power of e that both forms need.",
        ),
        Mistake(
            "minus_for_plus",
            lambda r: 1 / (1 - np.exp(-r)),
            "Your denominator subtracts where the formula adds, so at r = 0 you divide by zero.",
        ),
        Mistake(
            "one_axis_only",
            {CHOICE: "np.array([1 if v >= 0 else np.exp(v) for v in r]) / (1 + t)"},
            "This works when `r` has one axis. But a loop over a table gives whole rows, and an"
            " `if` cannot test a row. `np.where` chooses entry by entry, whatever the shape.",
        ),
        Mistake(
            "zero_left_out",
            {CHOICE: f"(r != 0) * {CHOICE}"},
            "Only r = 0 is wrong: it is neither above 0 nor below, so neither form reaches it. Let"
            " one of your two conditions include it.",
        ),
        *(
            Mistake(
                "clipped_too_tightly",
                {"np.abs(r)": f"np.minimum(np.abs(r), {limit})"},
                f"Holding r between −{limit} and {limit} does prevent overflow, but the sigmoid is"
                " still changing there, so the far values are off. Overflow begins only past 700.",
            )
            for limit in (5, 10)
        ),
        Mistake(
            "integers_truncate",
            {CHOICE: f"({CHOICE}).astype(r.dtype)"},
            "When `r` holds whole numbers, your fractions are cut to 0. An array copied from `r`,"
            " or made by `np.zeros_like(r)`, holds only whole numbers."
            " `np.zeros(r.shape)` holds floats.",
        ),
        Mistake(
            "minus_twice",
            {CHOICE: "1 / (1 + np.exp(np.abs(r)))"},
            "Negative r is right, but 2 gives the same as −2. For positive r your exponent comes"
            " out positive, and can overflow. Minus the size of r has its minus already: do not"
            " add another.",
        ),
    ],
    also_right=[
        lambda r: (1 + np.tanh(r / 2)) / 2,
        lambda r: 1 / (1 + np.exp(-np.clip(r, -500, 500))),
        lambda r: np.exp(-np.logaddexp(0, -r)),
        {CHOICE: "np.where(r > 0, 1 / (1 + t), 1 - 1 / (1 + t))"},
        """
        def sigmoid(r):
            a = np.zeros(r.shape)
            a[r >= 0] = 1 / (1 + np.exp(-r[r >= 0]))
            a[r < 0] = np.exp(r[r < 0]) / (1 + np.exp(r[r < 0]))
            return a
        """,
    ],
)

STEEPER_IN_PLACE = Question(
    "steeper_in_place",
    right="a",
    replies={
        "a": "The middle is where b + wx = 0, at x = −b/w. Double both and it stays at 3, while r"
        " changes twice as fast.",
        "b": "That is twice as steep, but it has moved. Solve −6 + 4x = 0 to see where to.",
        "c": "That is twice as steep only because it is twice as tall. The height was to"
        " stay at 5.",
        "d": "The bias is not the position, tempting as that is. Solve 3 + 4x = 0 to see where"
        " this one has its middle.",
    },
    hints=[
        "The sigmoid is half-way up where its input, b + wx, is 0. Find that x for each choice."
    ],
)

WIDTH, BIAS = "4 / (end - start)", "-w * middle"

SOFTEN = Definition(
    reference.soften,
    examples=[{"start": 2.0, "end": 10.0, "height": 3.0}, {"start": -4, "end": 1, "height": -2}],
    draw=a_ramp,
    parts=("w", "b", "c"),
    hints=[
        "Three conditions give three numbers. Take them in the order height, slope, middle.",
        "With c equal to the height, the height cancels from the slope condition, and w depends"
        " only on the ramp's width. Then choose b so that b + wx is 0 when x is the ramp's middle.",
        "Solve c·w/4 = height/width for w. The middle is the mean of `start` and `end`. Solve"
        " b + w·middle = 0 for b.",
    ],
    mistakes=[
        *(
            Mistake(
                "position_for_bias",
                {BIAS: wrong},
                "Your `b` ignores `w`. The middle of the sigmoid is where b + wx is 0, so the same"
                " position needs a larger bias when the weight is larger.",
            )
            for wrong in ("middle", "-middle")
        ),
        Mistake(
            "bias_sign",
            {BIAS: "w * middle"},
            "Your `b` has the wrong sign, so the sigmoid sits on the wrong side of 0. At the"
            " middle, b must cancel wx.",
        ),
        Mistake(
            "bias_divided",
            {BIAS: "-middle / w"},
            "You divide the middle by `w`. Put your `b` back into b + wx: at the middle it"
            " must be 0.",
        ),
        Mistake(
            "middle_from_the_example",
            {BIAS: "-w * 2"},
            "Your sigmoid always has its middle at x = 2, as in the worked example. Work the middle"
            " out from `start` and `end`.",
        ),
        Mistake(
            "centred_on_start",
            {BIAS: "-w * start"},
            "Your sigmoid is half-way up at `start`. It should be so midway from `start` to `end`.",
        ),
        Mistake(
            "half_width_for_middle",
            {"(start + end) / 2": "(end - start) / 2"},
            "You use half the ramp's width as its middle. That holds only for a ramp"
            " starting at 0.",
        ),
        Mistake(
            "brackets_missing",
            {"(start + end) / 2": "start + end / 2"},
            "Only `end` is halved in your middle, because Python divides before it adds.",
        ),
        Mistake(
            "brackets_missing",
            {WIDTH: "4 / end - start"},
            "You divide by `end` alone, because Python divides before it subtracts.",
        ),
        Mistake(
            "quarter_forgotten",
            {WIDTH: "1 / (end - start)"},
            "Your `w` is a quarter of what it should be. The sigmoid's own slope at its middle is"
            " only 1/4, and `w` has to make up for that.",
        ),
        Mistake(
            "quarter_upside_down",
            {WIDTH: "0.25 / (end - start)"},
            "Your `w` is 16 times too small: you divided by 4 where undoing the 1/4 multiplies.",
        ),
        *(
            Mistake(
                "height_in_weight",
                {WIDTH: f"{factor} * height / (end - start)"},
                "Your `w` grows with `height`. But `c` already scales the slope by the height, so"
                " it counts twice. In c·w/4 = height/width, see what cancels.",
            )
            for factor in (1, 4)
        ),
        *(
            Mistake(
                "width_upside_down",
                {WIDTH: wrong},
                "Your `w` grows with the ramp's width. A wider ramp is gentler: it needs less.",
            )
            for wrong in ("(end - start) / 4", "4 * (end - start)", "end - start")
        ),
        Mistake(
            "width_backwards",
            {WIDTH: "4 / (start - end)"},
            "Your `w` is negative, which mirrors the sigmoid. The width is `end` minus `start`.",
        ),
        Mistake(
            "swapped",
            {f"w, {BIAS}": f"{BIAS}, w"},
            "Your numbers are right, with the bias first. Return `w`, then `b`, then `c`.",
        ),
        Mistake(
            "centred_on_end",
            {BIAS: "-w * end"},
            "Your sigmoid is half-way up at `end`. It should be so midway from `start` to `end`.",
        ),
        Mistake(
            "middle_not_halved",
            {"(start + end) / 2": "start + end"},
            "Your `b` is twice what it should be. The middle is half of `start` plus `end`.",
        ),
    ],
    also_right=[
        lambda start, end, height: [4 / (end - start), 2 * (start + end) / (start - end), height],
        lambda start, end, height: np.array([*np.polyfit([start, end], [-2, 2], 1), height]),
    ],
)
