"""Lesson 05's exercises."""

import numpy as np

from descentlab_exercises.definition import (
    Definition,
    Inputs,
    Mistake,
    Question,
    count,
    number,
    numbers,
)
from descentlab_exercises.sigmoids.sums import output_mistakes
from descentlab_reference import matrix_form as reference

# Every length differs in the first, so a wrong transpose cannot hide. The second is the lesson's.
OBLONG = {"W": np.array([[1.0, 2.0, -1.0], [0.5, -1.0, 1.0]]), "b": np.array([1.5, -2.0])}
SQUARE = {"W": np.array([[1, 2, -1], [0, -1, 1], [-2, 3, -1]]), "b": np.array([1, -2, 3])}
FOUR_EXAMPLES = np.array([[2.0, 1.0, 3.0], [0.0, 2.0, 1.0], [1.0, 0.0, 0.0], [-1.0, 0.5, 2.0]])
TABLES = [
    {"X": FOUR_EXAMPLES, **OBLONG},
    {"X": np.array([[2, 1, 3], [0, 2, 1], [1, 1, 0]]), **SQUARE},
    {"X": FOUR_EXAMPLES[:1], **OBLONG},
]
OUTPUTS = [
    {"c": np.array([3.0, -2.0]), "b_out": 0.5},
    {"c": np.array([3, -2, 1]), "b_out": 2},
    {"c": np.array([0.5, 1.5]), "b_out": -1.0},
]


def some_units(rng: np.random.Generator) -> Inputs:
    units, features = (int(length) for length in rng.permutation([2, 3, 4])[:2])
    return {"W": numbers(rng, units, features), "b": numbers(rng, units)}


def one_example(rng: np.random.Generator) -> Inputs:
    units = some_units(rng)
    return {"x": numbers(rng, units["W"].shape[1]), **units}


def many_examples(rng: np.random.Generator) -> Inputs:
    units = some_units(rng)
    return {"X": numbers(rng, count(rng, 5, 6), units["W"].shape[1]), **units}


def with_output(inputs: Inputs, rng: np.random.Generator) -> Inputs:
    return {**inputs, "c": numbers(rng, len(inputs["b"])), "b_out": number(rng)}


THIRD_UNIT = Question(
    "third_unit",
    right="c",
    replies={
        "a": "You have used the third column of W. That holds what every unit makes of feature 3."
        " Unit 3's own weights are in the third row.",
        "b": "The three products are right. What else goes into r?",
        "c": "3 + (−2 × 0) + (3 × 2) + (−1 × 1) = 8. One row of W, all of x, and one bias.",
        "d": "The products are right, but you have added the bias with each of them. A unit has one"
        " bias, added once.",
    },
    hints=["Take row 3. Multiply its weights by the features in order, add up, and add the bias."],
)

TERM = "r[i] += W[i, j] * x[j]"

AFFINE_BY_LOOPS = Definition(
    reference.affine_by_loops,
    examples=[
        {"x": np.array([2.0, 1.0, 3.0]), **OBLONG},
        {"x": np.array([2, 1, 3]), **SQUARE},
        {"x": np.array([0.5, 1.25, 3.0]), **SQUARE},
        {"x": np.array([2, 1, 3]), **OBLONG},
    ],
    draw=one_example,
    hints=[
        "The formula has two letters that count, i and j, so the code has two loops.",
        "Make an array of zeros with an entry for each unit. For each unit, start from its bias,"
        " then add one product for each feature.",
        "The outer loop is `for i in range(units):` and the inner one runs `j` over the features."
        " Unit `i`'s weight for feature `j` is `W[i, j]`.",
    ],
    mistakes=[
        Mistake(
            "bias_dropped",
            {"r[i] = b[i]": "r[i] = 0"},
            "Each r is out by exactly its unit's bias. Add `b[i]`, once for each unit.",
        ),
        Mistake(
            "bias_for_every_feature",
            {"r[i] = b[i]": "r[i] = features * b[i]"},
            "Each bias is added once for every feature. Move it out of the inner loop.",
        ),
        Mistake(
            "all_biases",
            {"r[i] = b[i]": "r[i] = b"},
            "You put a whole array into one entry of the result. Unit `i` needs only its own bias,"
            " and each product only one weight and one feature.",
        ),
        Mistake(
            "indices_swapped",
            {"W[i, j]": "W[j, i]"},
            "You look up `W[j, i]`. The row comes first, and the row is the unit. A square `W`"
            " would have hidden this, and given wrong numbers with no error.",
        ),
        Mistake(
            "lengths_swapped",
            {"units, features =": "features, units ="},
            "Your loops have each other's lengths. `W.shape` gives the number of units first, and"
            " then the number of features.",
        ),
        Mistake(
            "feature_by_unit",
            {"x[j]": "x[i]"},
            "You pick the feature with the unit's counter. `i` counts units, and `j` features.",
        ),
        Mistake(
            "square_only",
            {"range(features)": "range(units)"},
            "Your inner loop runs once for each unit. It should run once for each feature, and"
            " there need not be as many.",
        ),
        *(
            Mistake(
                "last_feature_only",
                {TERM: wrong},
                "Only the last feature counts. In the inner loop, `=` forgets the products before"
                " it, where `+=` keeps them.",
            )
            for wrong in ("r[i] = b[i] + W[i, j] * x[j]", "r[i] = W[i, j] * x[j]")
        ),
        *(
            Mistake(
                "total_not_reset",
                {"r[i] = b[i]": f"r[i] = b[i] + (r[i - 1]{less} if i else 0)"},
                "The first unit is right, and each later one includes those before it. Start the"
                " total afresh for every unit.",
            )
            for less in ("", " - b[i - 1]")
        ),
        Mistake(
            "first_unit_only",
            {"\n    return r": "\n        return r"},
            "Only the first unit is filled in. Is your `return` indented inside the outer loop?",
        ),
        Mistake(
            "bias_overwritten",
            {"np.zeros(units)": "b"},
            "You add into `b` itself, so the caller's biases change. `r = b` makes no copy: it is a"
            " second name for the same array. Start from `np.zeros`.",
        ),
        *(
            Mistake(
                "integers_truncate",
                wrong,
                "Your sums lose their fractions in this example. An array copied from one of whole"
                " numbers, or made like it, holds only whole numbers. `np.zeros` holds floats.",
            )
            for wrong in (
                {"np.zeros(units)": "b.copy()"},
                {"return r": "return r.astype(b.dtype)"},
                {"np.zeros(units)": "np.zeros(units, x.dtype)"},
            )
        ),
        Mistake(
            "sigmoid_too_soon",
            {"return r": "return sigmoid(r)"},
            "You have gone on to take the sigmoid. This function stops at r.",
        ),
    ],
    also_right=[
        lambda x, W, b: b + W @ x,
        lambda x, W, b: [
            sum(row[j] * x[j] for j in range(len(x))) + b[i] for i, row in enumerate(W)
        ],
    ],
)


def table_mistakes(right: str) -> list[Mistake]:
    """Slips in working out R, where `right` is the reference's code for it."""
    slips = [
        (
            "star_for_at",
            ["X * W.T + b", "X * W + b", "W * X + b", "W.T * X + b"],
            "`*` multiplies entry by entry, and adds nothing up. For rows times columns, use `@`.",
        ),
        (
            "transpose_missing",
            ["X @ W + b", "np.dot(X, W) + b"],
            "`X @ W` pairs each example with the columns of `W`, but a unit's weights are a row."
            " A square `W` would have hidden this, and given wrong numbers with no error.",
        ),
        (
            "formula_copied",
            ["W @ X + b", "np.dot(W, X) + b"],
            "`W @ x` is right for one example standing as a column. In `X` the examples lie in"
            " rows. Write down the shapes: the two lengths that meet must both be `features`.",
        ),
        (
            "transposed",
            ["W @ X.T + b[:, None]", "W @ X.T + b"],
            "`W @ X.T` has a row for each unit and a column for each example. We want it the other"
            " way round, and then `b` lines up with the columns too.",
        ),
        (
            "wrong_one_transposed",
            ["X.T @ W + b", "W.T @ X + b", "X.T @ W.T + b"],
            "The lengths that meet in your `@` are not both `features`. Write down the two shapes."
            " The result should keep `examples` from the left and `units` from the right.",
        ),
        (
            "bias_dropped",
            ["X @ W.T"],
            "The products are right, but `b` is missing. Each unit adds its bias.",
        ),
        (
            "bias_as_column",
            ["X @ W.T + b[:, None]"],
            "As a column, `b` gives a bias to each example. It has one for each unit, so leave it"
            " as it is, and it broadcasts to every row.",
        ),
        (
            "biases_summed",
            ["X @ W.T + b.sum()"],
            "Every unit gets all the biases added together. Each should get only its own.",
        ),
    ]
    return [
        Mistake(name, {right: f"({wrong})"}, message)
        for name, spellings, message in slips
        for wrong in spellings
    ]


AFFINE = Definition(
    reference.affine,
    examples=TABLES,
    draw=many_examples,
    hints=[
        "Let the shapes lead. You have `(examples, features)` and `(units, features)`, and you want"
        " `(examples, units)`.",
        "`@` sums over the two lengths that meet in the middle. Those must both be `features`, so"
        " one of the two tables has to be turned on its side.",
        "`W.T` is `(features, units)`. Put it on the right of an `@`. Then `b` broadcasts to every"
        " row as it is.",
    ],
    mistakes=[
        *table_mistakes("X @ W.T + b"),
        Mistake(
            "sigmoid_too_soon",
            reference.sigmoid_layer,
            "You have gone on to take the sigmoid. This function stops at r.",
        ),
        Mistake(
            "first_example_only",
            {"X @": "X[0] @"},
            "This is r for the first example alone. We want a row for every example.",
        ),
    ],
    also_right=[
        lambda X, W, b: (W @ X.T + b[:, None]).T,
        lambda X, W, b: [b + W @ x for x in X],
        lambda X, W, b: (X[:, None] * W).sum(axis=2) + b,
    ],
)

LAYER = "sigmoid(affine(X, W, b))"

SIGMOID_LAYER = Definition(
    reference.sigmoid_layer,
    examples=TABLES,
    draw=many_examples,
    hints=[
        "You have both halves already.",
        "First find r for every example and unit. Then squash every entry.",
        "Call `affine`, and pass what it returns to `sigmoid`.",
    ],
    mistakes=[
        Mistake(
            "no_sigmoid",
            reference.affine,
            "This is still r. Every activation should lie between 0 and 1.",
        ),
        Mistake(
            "sigmoid_first",
            {LAYER: "affine(sigmoid(X), W, b)"},
            "You squash the features, and then weigh them. The order is the other way round.",
        ),
        Mistake(
            "bias_outside",
            {LAYER: "sigmoid(X @ W.T) + b"},
            "You add `b` after the sigmoid. It is part of r, so it goes in before.",
        ),
        Mistake(
            "sigmoid_twice",
            {LAYER: f"sigmoid({LAYER})"},
            "Your activations all lie between 0.5 and 0.73: the sigmoid is applied twice.",
        ),
        *table_mistakes("affine(X, W, b)"),
    ],
    also_right=[
        lambda X, W, b: 1 / (1 + np.exp(-b - X @ W.T)),
        {LAYER: "[sigmoid(affine_by_loops(x, W, b)) for x in X]"},
    ],
)

ACTIVATIONS = "sigmoid_layer(X, W, b)"

PREDICT_SIGMOIDS = Definition(
    reference.predict_sigmoids,
    examples=[table | output for table, output in zip(TABLES, OUTPUTS, strict=True)],
    draw=lambda rng: with_output(many_examples(rng), rng),
    hints=[
        "Once you have the activations, what is left is a linear model of them.",
        "`A` is `(examples, units)` and `c` is `(units,)`. Each row needs its weighted sum, and"
        " then the output's bias.",
        "Get `A` from `sigmoid_layer`. With examples in rows, cᵀa for all of them is `A @ c`.",
    ],
    mistakes=[
        *output_mistakes(ACTIVATIONS, "affine(X, W, b)"),
        Mistake(
            "wrong_b",
            {ACTIVATIONS: "sigmoid_layer(X, W, b_out)"},
            "Your units use `b_out` as their bias. Theirs is `b`, which has an entry for each.",
        ),
        Mistake(
            "bias_dropped",
            {ACTIVATIONS: "sigmoid(X @ W.T)"},
            "`b_out` is there, but the units' own biases, `b`, are missing from r.",
        ),
        Mistake(
            "transpose_missing",
            {ACTIVATIONS: "sigmoid(X @ W + b)"},
            "`X @ W` pairs each example with the columns of `W`, but a unit's weights are a row."
            " Your earlier functions have this right: call them.",
        ),
    ],
    also_right=[
        lambda X, W, b, c, b_out: [b_out + c @ (1 / (1 + np.exp(-b - W @ x))) for x in X],
        {f"{ACTIVATIONS} @ c": "c.T @ sigmoid(affine(X, W, b)).T"},
    ],
)

TWO_BIASES = Question(
    "two_biases",
    right="d",
    replies={
        "a": "That is true of `b_out`, which is added last. But `b[0]` is added before the sigmoid,"
        " and only the sigmoid's output reaches the prediction.",
        "b": "`b_out` does add 1 to every prediction. But a rise of 1 in r does not raise a by 1:"
        " the whole sigmoid is only 1 tall.",
        "c": "The two have changed places here. Which of them has to pass through a sigmoid?",
        "d": "`b_out` lifts the whole curve. `b[0]` slides one step sideways, which matters to"
        " examples on its slope, and hardly at all to those far out on the flat.",
    },
    hints=["Follow each change to y. If r is already 20, what does σ do when it becomes 21?"],
)

TOTAL = "units * features + units + units + 1"

COUNT_PARAMETERS = Definition(
    reference.count_parameters,
    examples=[
        {"features": 7, "units": 3},
        {"features": 3, "units": 3},
        {"features": 1, "units": 4},
    ],
    draw=lambda rng: {"features": count(rng, 2, 60), "units": count(rng, 61, 200)},
    whole_numbers=True,
    points=1,
    hints=[
        "Go through `W`, `b`, `c` and `b_out`, and ask how many numbers each holds.",
        "A table holds its rows times its columns. The shapes are all in the table of symbols.",
        "Two of the four have one entry for each unit, and one is a single number.",
    ],
    mistakes=[
        Mistake(name, {TOTAL: wrong}, message)
        for name, wrong, message in [
            (
                "output_bias_forgotten",
                "units * (features + 2)",
                "You are always one short. `b_out` is a parameter too.",
            ),
            (
                "one_vector_forgotten",
                "units * (features + 1) + 1",
                "You are short by one number for each unit. Both `b` and `c` have that many.",
            ),
            (
                "one_bias_for_all",
                "units * (features + 1) + 2",
                "You count `b` or `c` as a single number. Each has an entry for every unit.",
            ),
            (
                "output_forgotten",
                "units * (features + 1)",
                "You have counted `W` and one of `b` and `c`. The other is missing, and"
                " `b_out` too.",
            ),
            (
                "weights_only",
                "units * features",
                "That is `W` alone. `b`, `c` and `b_out` are parameters as well.",
            ),
            (
                "output_bias_for_every_unit",
                "units * (features + 3)",
                "You count three numbers for each unit besides `W`. There is only one `b_out`.",
            ),
            (
                "bias_for_each_feature",
                "units * features + features + units + 1",
                "You count `b` or `c` as having an entry for each feature. Both go by units.",
            ),
            (
                "features_counted",
                f"{TOTAL} + features",
                "You count one extra for each feature. Features are data: training cannot choose"
                " them.",
            ),
            (
                "added_not_multiplied",
                "features + 3 * units + 1",
                "`W` has a weight for every pair of a unit and a feature: multiply"
                " its two lengths.",
            ),
        ]
    ],
    also_right=[
        lambda features, units: (features + 2) * units + 1,
        lambda features, units: np.zeros((units, features + 1)).size + np.int64(units + 1),
    ],
)

BIAS = "b_out + c @ b"

WITHOUT_SIGMOID = Definition(
    reference.without_sigmoid,
    examples=[OBLONG | OUTPUTS[0], SQUARE | OUTPUTS[1]],
    draw=lambda rng: with_output(some_units(rng), rng),
    parts=("weights", "bias"),
    hints=[
        "Multiply out the brackets. One term has x in it, and two do not.",
        "What stands in front of x is the weights. The two other terms are single numbers, and"
        " together they are the bias.",
        "You get cᵀW and cᵀb. A NumPy vector needs no transposing: put `c` on the left of an `@`.",
    ],
    mistakes=[
        Mistake(
            "unit_biases_dropped",
            {BIAS: "b_out"},
            "Your weights are right, but your bias is only `b_out`. The units' biases reach the"
            " output too, each multiplied by its `c`.",
        ),
        Mistake(
            "output_bias_dropped",
            {BIAS: "c @ b"},
            "Your weights are right, and your bias is out by exactly `b_out`.",
        ),
        *(
            Mistake(
                "unit_biases_not_scaled",
                {BIAS: wrong},
                "You add `b` as it is. It is inside the brackets, so each entry is multiplied by"
                " its `c`, and then they are summed.",
            )
            for wrong in ("b_out + b.sum()", "b_out + b")
        ),
        *(
            Mistake(
                "star_for_at",
                wrong,
                "`*` multiplies entry by entry, and adds nothing up. The units must be summed away,"
                " in the weights and in the bias: that is what `@` does.",
            )
            for wrong in (
                {"c @ b": "c * b"},
                {"c @ W": "c * W"},
                {"c @ W": "W * c"},
                {"c @ W": "c[:, None] * W"},
            )
        ),
        *(
            Mistake(
                "summed_over_features",
                {"c @ W": wrong},
                "Your `@` pairs `c` with the features. It has an entry for each unit, so it must"
                " meet the `units` side of `W`, leaving one weight for each feature.",
            )
            for wrong in ("W @ c", "c @ W.T")
        ),
        Mistake(
            "heights_dropped",
            {"c @ W": "W.sum(axis=0)"},
            "You add the rows of `W` as they are. Each should first be scaled by its unit's `c`.",
        ),
        Mistake(
            "swapped",
            {f"c @ W, {BIAS}": f"{BIAS}, c @ W"},
            "Your values are right, with the bias first. Return the weights, then the bias.",
        ),
    ],
    also_right=[
        lambda W, b, c, b_out: (W.T @ c, np.sum(b * c) + b_out),
        lambda W, b, c, b_out: [sum(c[i] * W[i] for i in range(len(c))), b_out + np.dot(b, c)],
    ],
)

EXERCISES = (
    THIRD_UNIT,
    AFFINE_BY_LOOPS,
    AFFINE,
    SIGMOID_LAYER,
    PREDICT_SIGMOIDS,
    TWO_BIASES,
    COUNT_PARAMETERS,
    WITHOUT_SIGMOID,
)
