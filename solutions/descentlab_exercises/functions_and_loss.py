"""Lesson 01's exercises."""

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
from descentlab_reference import functions_and_loss as reference
from descentlab_reference.shapes import Vector

KIND_OF_TASK = Question(
    "kind_of_task",
    right="b",
    replies={
        "a": "The numbers are only names here. In regression, 180 is nearly right when the answer"
        " is 181. Is a stone on the neighbouring point nearly the right move?",
        "b": "There are 361 possible answers and the function picks one. Numbering them does not"
        " make them quantities.",
        "c": "The board has many parts, but the board is what goes in. Tasks are named after what"
        " comes out.",
    },
    hints=["Look only at what comes out. Would an answer of 180.5 mean anything?"],
)

PAIR_DAYS = Definition(
    reference.pair_days,
    examples=[{"series": np.array([4.8, 4.9, 7.5, 3.4])}, {"series": np.array([3, 8])}],
    draw=lambda rng: {"series": numbers(rng, count(rng, 5, 12), low=1, high=9)},
    parts=("x", "labels"),
    hints=[
        "Every day is a feature, except the one that has no tomorrow. Every day is a label,"
        " except the one that has no yesterday.",
        "Take two slices of `series`: one without its last day, and one without its first.",
        "`a[2:]` leaves out the first two entries, and `a[:-2]` the last two."
        " `return first, second` returns two things.",
    ],
    mistakes=[
        Mistake(
            "swapped",
            lambda series: (series[1:], series[:-1]),
            "Your two arrays are the right ones in the wrong order, so the model would learn to"
            " predict yesterday from today. `x` comes first, and holds the earlier day.",
        ),
        *(
            Mistake(
                "label_is_feature",
                wrong,
                "Your `labels` are the same days as your `x`. A model would score perfectly by"
                " copying, and learn nothing about tomorrow. Shift the labels one day later.",
            )
            for wrong in ({"series[1:]": "series[:-1]"}, {"series[:-1]": "series[1:]"})
        ),
        Mistake(
            "last_day_kept",
            {"series[:-1]": "series"},
            "Your `x` is one longer than your `labels`. The last day has no tomorrow yet, so it"
            " cannot be a feature.",
        ),
        *(
            Mistake(
                "last_pair_lost",
                wrong,
                "The last day never appears as a label. A slice stops just before its end"
                " position; leave the end empty to run right to the last entry.",
            )
            for wrong in ({"series[1:]": "series[1:-1]"}, lambda s: (s[:-2], s[1:-1]))
        ),
        Mistake(
            "pairs_do_not_overlap",
            lambda series: (series[::2], series[1::2]),
            "You use each day only once, which throws away half of the examples. A day in the"
            " middle is the label of one example and the feature of the next.",
        ),
    ],
    also_right=[
        lambda s: ([s[n] for n in range(len(s) - 1)], [s[n + 1] for n in range(len(s) - 1)]),
        lambda s: [np.delete(s, -1), np.delete(s, 0)],
    ],
)

PREDICT_LINE = Definition(
    reference.predict_line,
    examples=[
        {"x": np.array([0.0, 1, 2, 3, 4, 5]), "w": 2.0, "b": 0.5},
        {"x": np.array([1, 4, 2]), "w": 0.5, "b": -0.25},
    ],
    draw=lambda rng: {"x": numbers(rng, count(rng, 2, 9)), "w": number(rng), "b": number(rng)},
    plot_against="x",
    hints=[
        "The formula for one example also works for a whole array of them.",
        "A number times an array scales every entry, and a number plus an array shifts every entry.",
        "It is one line, with no loop: `return ... + ... * ...`.",
    ],
    mistakes=[
        Mistake(
            "bias_dropped",
            lambda x, w, b: w * x,
            "Every prediction is off by exactly `b`. Your line has no bias, so it is stuck"
            " passing through zero.",
        ),
        Mistake(
            "weight_and_bias_swapped",
            lambda x, w, b: w + b * x,
            "`w` and `b` have changed jobs. The weight multiplies the feature; the bias is added.",
        ),
        Mistake(
            "bias_inside_brackets",
            lambda x, w, b: w * (x + b),
            "Your bias is multiplied by the weight too. Look at your brackets: `w` scales only `x`.",
        ),
        Mistake(
            "weight_dropped",
            lambda x, w, b: b + x,
            "Your line has slope 1 whatever `w` is. The weight should scale the feature.",
        ),
        Mistake(
            "integers_truncate",
            lambda x, w, b: (b + w * x).astype(x.dtype),
            "When `x` holds whole numbers, your predictions lose their fractions. An array copied"
            " from `x`, or made by `np.zeros_like(x)`, can hold only whole numbers too.",
        ),
    ],
    also_right=[lambda x, w, b: [w * v + b for v in x], lambda x, w, b: np.polyval([w, b], x)],
)

LOSS_EXAMPLES = [
    {"predictions": np.array([5.3, 5.4]), "labels": np.array([4.9, 7.5])},
    {"predictions": np.array([3, 1, 4]), "labels": np.array([1, 2, 8])},
    {"predictions": np.array([2.5]), "labels": np.array([4.0])},
]


def predictions_and_labels(rng: np.random.Generator) -> Inputs:
    examples = count(rng, 4, 9)
    return {"predictions": numbers(rng, examples), "labels": numbers(rng, examples)}


SUM_FOR_MEAN = Mistake(
    "sum_for_mean",
    {"np.mean": "np.sum"},
    "Your loss is too large by a factor of exactly the number of examples. Did you add up where"
    " the formula averages? A total would grow with every day of data, however good the model.",
)
ALL_AGAINST_ALL = Mistake(
    "column_minus_row",
    {"predictions - labels": "predictions[:, None] - labels"},
    "Every prediction is being compared with every label. A column (n, 1) minus a row (n,)"
    " broadcasts to an (n, n) table. Both arguments already have the same shape: keep it.",
)
NOT_AVERAGED = Mistake(
    "not_averaged",
    {"np.mean": "np.array"},
    "You have the right value for each example. The loss is one number for them all: their mean.",
)
ONE_EXAMPLE = [
    Mistake(
        "last_example_only",
        {"predictions - labels": "predictions[-1] - labels[-1]", **divide},
        "Only the last example counts. In a loop, `total = ...` forgets the examples before it,"
        " where `total += ...` keeps them.",
    )
    for divide in ({}, {"return ": "return 1 / len(labels) * "})
] + [
    Mistake(
        "first_example_only",
        {"predictions - labels": "predictions[0] - labels[0]", **divide},
        "Only the first example counts. Is your `return` indented inside the loop?",
    )
    for divide in ({}, {"return ": "return 1 / len(labels) * "})
]

MAE = Definition(
    reference.mae,
    examples=LOSS_EXAMPLES,
    draw=predictions_and_labels,
    hints=[
        "Read the formula from the inside out: the errors, then their sizes, then the mean.",
        "Subtracting two arrays of the same shape gives all the errors at once.",
        "`np.abs(a)` drops the sign of every entry, and `np.mean(a)` averages them.",
    ],
    mistakes=[
        SUM_FOR_MEAN,
        *(
            Mistake(
                "no_absolute_value",
                wrong,
                "Your errors keep their signs, so too high and too low cancel out. Take the size of"
                " each error before you average.",
            )
            for wrong in (
                lambda p, labels: np.mean(p - labels),
                lambda p, labels: np.mean(labels - p),
            )
        ),
        Mistake(
            "absolute_after_mean",
            lambda p, labels: np.abs(np.mean(p - labels)),
            "You take the absolute value after averaging, and by then the errors have already"
            " cancelled. It belongs on each error.",
        ),
        Mistake(
            "absolute_before_subtracting",
            lambda p, labels: np.mean(np.abs(p) - np.abs(labels)),
            "You take the sizes of the predictions and of the labels. Subtract first: it is the"
            " error whose sign must go.",
        ),
        Mistake(
            "squared",
            reference.mse,
            "You have averaged the squares of the errors. That is the next exercise; this one"
            " averages their sizes.",
        ),
        ALL_AGAINST_ALL,
        NOT_AVERAGED,
        *ONE_EXAMPLE,
    ],
    also_right=[
        lambda p, labels: sum(abs(b - a) for a, b in zip(p, labels, strict=True)) / len(p),
        lambda p, labels: np.linalg.norm(np.float32(p) - labels, 1) / p.size,
    ],
)

MSE = Definition(
    reference.mse,
    examples=LOSS_EXAMPLES,
    draw=predictions_and_labels,
    hints=[
        "This is your `mae` with one step changed.",
        "Find the errors, square each one, and only then average.",
        "`a ** 2` squares every entry of `a`. Mind your brackets: `a - b ** 2` squares only `b`.",
    ],
    mistakes=[
        SUM_FOR_MEAN,
        Mistake(
            "square_after_mean",
            lambda p, labels: np.mean(p - labels) ** 2,
            "You square after averaging, and by then the errors have already cancelled. Check which"
            " closing bracket the `** 2` follows.",
        ),
        Mistake(
            "mae_squared",
            lambda p, labels: reference.mae(p, labels) ** 2,
            "This is the MAE, squared. Squaring each error first gives a different number, one in"
            " which the big misses count for more.",
        ),
        Mistake(
            "root_taken",
            {"return np.mean(": "return np.sqrt(np.mean(", "** 2)": "** 2))"},
            "You have taken a square root at the end. That is a real loss, the RMSE, but the MSE"
            " stops before the root.",
        ),
        Mistake(
            "extra_half",
            {"return ": "return 0.5 * "},
            "Your loss is exactly half of the MSE. Some books put ½ in front to tidy the slope."
            " This course does not.",
        ),
        Mistake(
            "only_labels_squared",
            lambda p, labels: np.mean(p - labels**2),
            "Only the labels are squared, because `**` comes before `-`. Put the error in brackets.",
        ),
        Mistake(
            "squares_subtracted",
            lambda p, labels: np.mean(p**2 - labels**2),
            "You subtract one square from another. Subtract first, then square the error.",
        ),
        Mistake(
            "doubled_not_squared",
            {"** 2": "* 2"},
            "The errors are doubled, not squared. A power takes two stars: `**`.",
        ),
        Mistake("not_squared", reference.mae, "This is still the MAE. Square each error."),
        ALL_AGAINST_ALL,
        NOT_AVERAGED,
        *ONE_EXAMPLE,
    ],
    also_right=[
        lambda p, labels: (labels - p) @ (labels - p) / len(p),
        lambda p, labels: np.var(p - labels) + np.mean(p - labels) ** 2,
    ],
)

TWO_OPINIONS = Question(
    "two_opinions",
    right="d",
    replies={
        "a": "Add up the sizes of the misses: Steady has 8 in all. How much has Flashy?",
        "b": "Flashy has three perfect days, but what does squaring do to a miss of 6?",
        "c": "The losses do disagree, but the other way round. Which of them makes one large miss"
        " count for more than several small ones?",
        "d": "By MAE it is 1.5 for Flashy against 2. By MSE it is 9 against 4. Choosing a loss is"
        " choosing which kind of miss you mind.",
    },
    hints=["Work out four numbers: the mean miss and the mean squared miss, for each forecaster."],
)


def worst_miss(predictions: Vector, labels: Vector) -> float:
    """the size of the largest error"""
    return float(np.max(np.abs(np.subtract(predictions, labels))))


def cost_of_misses(predictions: Vector, labels: Vector) -> float:
    """a loss that minds too low three times as much as too high"""
    errors = np.subtract(predictions, labels)
    return float(np.sum(np.maximum(errors, -3 * errors)))


def a_grid(rng: np.random.Generator) -> Inputs:
    return {
        "ws": np.sort(numbers(rng, count(rng, 2, 4))),
        "bs": np.sort(numbers(rng, count(rng, 2, 4))),
    }


def a_search(rng: np.random.Generator) -> Inputs:
    x, labels = numbers(rng, 2, count(rng, 2, 6))
    return {"x": x, "labels": labels, **a_grid(rng), "loss": cost_of_misses}


ERROR_SURFACE = Definition(
    reference.error_surface,
    examples=[
        {
            "x": np.array([1.0, 2.0]),
            "labels": np.array([2.5, 4.0]),
            "ws": np.array([1, 2]),
            "bs": np.array([0, 1, 3]),
            "loss": worst_miss,
        }
    ],
    draw=a_search,
    hints=[
        "Each entry is a small job that you can already do: predict with one line, then score it.",
        "Make a table of zeros. Loop over the rows, and inside that loop over the columns. The row"
        " tells you which bias to use, and the column which weight.",
        "Inside `for row in range(len(bs)):` and a second loop like it, get the predictions for"
        " `ws[column]` and `bs[row]`, pass them to `loss`, and store the result at `[row, column]`.",
    ],
    mistakes=[
        Mistake(
            "transposed",
            {"return surface": "return surface.T"},
            "Your losses are right, but you have a row for each weight. The map wants `b` going up"
            " and `w` going across: a row for each bias, a column for each weight.",
        ),
        *(
            Mistake(
                "fixed_loss",
                {"= loss(": f"= {name}("},
                f"You always score with `{name}`, whatever function is passed in as `loss`."
                " Call the argument, so that the same code can draw the map of any loss.",
            )
            for name in ("mae", "mse")
        ),
        Mistake(
            "weight_and_bias_swapped",
            {"(x, w, b)": "(x, b, w)"},
            "The values from `ws` are being used as biases, and those from `bs` as weights. Check"
            " the order in which you pass them on.",
        ),
        Mistake(
            "positions_for_values",
            {"(x, w, b)": "(x, column, row)"},
            "You use the positions 0, 1, 2, ... as the weight and the bias. Use them to look up the"
            " values in `ws` and `bs`.",
        ),
        Mistake(
            "loss_arguments_swapped",
            {"predict_line(x, w, b), labels": "labels, predict_line(x, w, b)"},
            "You pass the labels to `loss` first. MAE would not notice, but a loss that minds too"
            " low more than too high does. The predictions come first.",
        ),
        Mistake(
            "no_prediction",
            {"predict_line(x, w, b)": "x"},
            "Every entry is the same, because you score `x` itself. Score the line's predictions.",
        ),
        Mistake(
            "first_row_only",
            {"\n    return surface": "\n        return surface"},
            "Only the first row is filled in. Is your `return` indented inside the outer loop?",
        ),
        Mistake(
            "flat_list",
            {"return surface": "return surface.ravel()"},
            "The losses are right, but they are in one long list. Start a new row for each bias.",
        ),
        Mistake(
            "integers_truncate",
            {"len(ws)))": "len(ws)), ws.dtype)"},
            "Your losses have lost their fractions: the table you store them in holds only whole"
            " numbers. `np.zeros` makes one that holds floats.",
        ),
    ],
    also_right=[
        lambda x, y, ws, bs, loss: [[loss(w * x + b, y) for w in ws] for b in bs],
        lambda x, y, ws, bs, loss: np.vectorize(lambda w, b: loss(w * x + b, y))(
            *np.meshgrid(ws, bs)
        ),
    ],
)


def a_surface(rng: np.random.Generator) -> Inputs:
    grid = a_grid(rng)
    rows, columns = len(grid["bs"]), len(grid["ws"])
    heights = rng.permutation(rows * columns).reshape(rows, columns)
    return {"surface": heights * 0.25 + number(rng, 0.1, 5), **grid}


LOWEST_POINT = Definition(
    reference.lowest_point,
    examples=[
        {"surface": np.array(rows), "ws": np.array([0.5, 1.5]), "bs": np.array([10.0, 20.0, 30.0])}
        for rows in (
            [[9.0, 3.0], [4.0, 5.0], [6.0, 7.0]],
            [[9.0, 7.0], [4.0, 5.0], [2.0, 8.0]],
            [[9e3, 7e3], [8e3, 5e3], [6e3, 3e3]],
            [[0.1, 0.7], [0.8, 0.5], [0.6, 0.3]],
        )
    ],
    draw=a_surface,
    parts=("w", "b"),
    hints=[
        "First find where the lowest entry is. Then ask which weight and bias that place stands for.",
        "Get the row and the column of the smallest entry. Rows go with `bs`, columns with `ws`.",
        "`row, column = np.unravel_index(..., ...)`, then look each one up in its own array.",
    ],
    mistakes=[
        Mistake(
            "swapped",
            {"ws[column], bs[row]": "bs[row], ws[column]"},
            "You found the right place, and returned the bias first. Return `w`, then `b`.",
        ),
        *(
            Mistake(
                "positions_for_values",
                {"ws[column], bs[row]": positions},
                "You found the right place, and returned its position in the table. We want the"
                " weight and the bias there: look them up in `ws` and `bs`.",
            )
            for positions in ("row, column", "column, row")
        ),
        Mistake(
            "rows_for_columns",
            {"ws[column], bs[row]": "ws[row], bs[column]"},
            "You look the weight up by row and the bias by column. In this table each row is a"
            " bias, and each column is a weight.",
        ),
        Mistake(
            "highest_point",
            {"argmin": "argmax"},
            "That is the highest point, the worst line of all. A loss is better when it is lower.",
        ),
        Mistake(
            "height_for_place",
            lambda surface, ws, bs: surface.min(),
            "That is how low the surface gets. arg min asks where: return the `w` and `b` there.",
        ),
    ],
    also_right=[
        lambda surface, ws, bs: (ws[surface.min(0).argmin()], bs[surface.min(1).argmin()]),
        """
        def lowest_point(surface, ws, bs):
            tried = [(surface[i][j], w, b) for i, b in enumerate(bs) for j, w in enumerate(ws)]
            return list(min(tried)[1:])
        """,
    ],
)

EXERCISES = (
    KIND_OF_TASK,
    PAIR_DAYS,
    PREDICT_LINE,
    MAE,
    MSE,
    TWO_OPINIONS,
    ERROR_SURFACE,
    LOWEST_POINT,
)
