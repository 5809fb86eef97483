import math
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from descentlab.explorers.build_a_curve import build_a_curve
from descentlab.explorers.more_sigmoids import MOST, TARGETS, more_sigmoids
from descentlab.explorers.one_sigmoid import one_sigmoid
from descentlab_reference.functions_and_loss import mae
from descentlab_reference.sigmoids import (
    fit_heights,
    hard_sigmoid,
    piecewise_linear,
    sigmoid,
    sigmoid_columns,
    soften,
    sum_of_sigmoids,
)

ordinary = st.floats(-20, 20)


@pytest.fixture(scope="module")
def run(lesson_values):
    return lesson_values("04_sigmoids")


def scores(table):
    """(train, validation) for yesterday, last week, the line and the curve."""
    return np.array([row[1:] for row in table.rows])


def test_the_worked_examples():
    assert hard_sigmoid(np.array([0, 2, 3, 5, 6, 8]), 2, 6, 10).tolist() == [0, 0, 2.5, 7.5, 10, 10]
    assert sigmoid(np.array([-2, 0, 2])) == pytest.approx([0.12, 0.5, 0.88], abs=0.005)
    assert sigmoid(np.array([-0.1, 0.1])) == pytest.approx([0.475, 0.525], abs=0.0005)
    assert soften(1, 3, 3) == (2, -4, 3)
    x, w, b = np.array([0, 1, 3]), np.array([1, 2]), np.array([-1, -6])
    assert sigmoid_columns(x, w, b).round(2).tolist() == [[0.27, 0], [0.5, 0.02], [0.88, 0.5]]
    assert sum_of_sigmoids(x, w, b, np.array([4, -2]), 1)[-1].round(2) == 3.52


@given(arrays(float, 6, elements=st.floats(0.1, 5)), arrays(float, 6, elements=ordinary))
def test_hard_sigmoids_add_up_to_linear_interpolation(gaps, corners_y):
    x, corners_x = np.linspace(-1, 31, 50), np.cumsum(gaps)
    expected = np.interp(x, corners_x, corners_y)
    assert piecewise_linear(x, corners_x, corners_y) == pytest.approx(expected, abs=1e-9)


@given(st.floats(allow_nan=False))
def test_the_sigmoid_never_overflows(r):
    with warnings.catch_warnings(action="error"):
        (a,) = sigmoid(np.array([r]))
    assert a == pytest.approx((1 + math.tanh(r / 2)) / 2, abs=1e-15)


def test_the_plain_formula_overflows_where_the_lesson_says():
    assert np.isfinite(np.exp(700))
    with pytest.warns(RuntimeWarning, match="overflow"):
        assert np.exp(710) == np.inf


def test_the_sigmoid_keeps_float32_and_its_tail():
    with warnings.catch_warnings(action="error"):
        a = sigmoid(np.float32([-1000, -50, 1000]))
    assert a.dtype == np.float32
    assert a == pytest.approx([0, math.exp(-50), 1], rel=1e-5, abs=0)


@given(ordinary, st.floats(0.1, 10), ordinary)
def test_a_softened_ramp_keeps_its_ends_middle_and_slope(start, width, height):
    w, b, c = soften(start, start + width, height)
    x = start + width * np.array([-20, 0.5 - 1e-4, 0.5 + 1e-4, 20])
    expected = hard_sigmoid(x, start, start + width, height)
    assert c * sigmoid(b + w * x) == pytest.approx(expected, abs=1e-8)


def test_training_recovers_known_heights():
    x, w, b = np.linspace(0, 10, 200), np.full(3, 2.0), np.array([-4.0, -10.0, -16.0])
    labels = sum_of_sigmoids(x, w, b, np.array([3, -2, 1]), 4)
    c, b_out = fit_heights(sigmoid_columns(x, w, b), labels, 0.02, 5000)
    assert [*c, b_out] == pytest.approx([3, -2, 1, 4], abs=0.05)


def test_centring_is_what_lets_descent_settle(run):
    X, labels, *_ = run["every_day"]
    edges = np.linspace(0, 24, 13)
    A = sigmoid_columns(X[:, -7], *soften(edges[:-1], edges[1:], 1)[:2])
    c, b_out = run["fit_linear"](A, labels, 0.3, 6000)
    assert mae(b_out + A @ c, labels) > scores(run["week_scores"])[-1, 0] + 0.1


def test_the_week_curve_bends_gains_little_and_is_wrong_at_the_edge(run):
    *_, line, curve = scores(run["week_scores"])
    assert 0.02 < line[0] - curve[0] < 0.1
    assert curve[1] > line[1] + 0.1
    straight, bent = run["week_curves"].values()
    at_8, at_11, at_15, at_21, at_24 = bent(np.array([8.0, 11, 15, 21, 24]))
    assert at_11 - at_8 > 5 > 2 > at_15 - at_11
    assert at_24 < at_21
    X, _, X_validation, labels = run["every_day"]
    x = X_validation[:, -7]
    far = x > 21.5
    assert far.sum() > 2 * np.sum(X[:, -7] > 21.5)
    assert mae(bent(x[~far]), labels[~far]) < mae(straight(x[~far]), labels[~far])
    years = run["riders"].dates.astype("datetime64[Y]")
    means = [run["riders"].counts[years == year].mean() for year in np.unique(years)]
    assert means[-1] == max(means)


def test_four_sigmoids_win_on_working_days(run):
    *baselines, line, curve = scores(run["working_scores"])
    assert curve[1] < line[1] / 2
    assert (curve < np.min(baselines, axis=0) - 0.15).all()
    y = run["working_curves"]["4 sigmoids"](np.array([2.0, 6, 13, 20]))
    assert np.sign(np.diff(y)).tolist() == [1, -1, 1]


def test_no_curve_of_today_alone_will_do(run):
    _, last_week, line, curve = scores(run["daily_scores"])
    assert curve == pytest.approx(line, rel=0.1)
    assert (curve > 2.5 * last_week).all()


@pytest.mark.parametrize(
    ("target", "constant", "ends", "heights"),
    [
        ("Zigzag", 1, (3, 6, 10), (3, -2, 3)),
        ("Valley", 4.5, (2, 5.5, 8), (-3.5, 0, 2)),
        ("Hill", 1.3, (3, 7, 10), (3.4, 0, -3.4)),
    ],
)
def test_every_curve_can_be_built(target, constant, ends, heights):
    explorer = build_a_curve(hard_sigmoid, target)
    assert explorer.caption.mood == "plain"
    explorer.set(
        constant=constant,
        **{f"end{i}": end for i, end in enumerate(ends, 1)},
        **{f"height{i}": height for i, height in enumerate(heights, 1)},
    )
    assert explorer.caption.mood == "good"


def test_a_ramp_pushes_its_neighbours_along():
    explorer = build_a_curve()
    for move, ends in ({"end1": 9.0}, [9, 9.5, 10]), ({"end3": 1.5}, [0.5, 1, 1.5]):
        explorer.set(**move)
        assert [explorer.values[f"end{i}"] for i in (1, 2, 3)] == ends


@pytest.mark.parametrize(
    ("target", "w", "b", "c"), [("Rise", 2, -4, 3), ("Dip", 1, 2, -2), ("Fall", -4, -6, 2)]
)
def test_every_hard_step_can_be_matched(target, w, b, c):
    explorer = one_sigmoid(sigmoid)
    explorer.set(target=target)
    assert explorer.caption.mood == "plain"
    explorer.set(w=w, b=b, c=c)
    assert explorer.caption.mood == "good"


def test_every_target_gives_in_and_the_spike_last():
    explorer = more_sigmoids(piecewise_linear, soften, sum_of_sigmoids)

    def fewest(target, kind):
        for units in range(1, MOST + 1):
            explorer.set(target=target, kind=kind, units=units)
            if explorer.caption.mood == "good":
                return units
        pytest.fail(f"{kind} sigmoids never beat the {target}")

    hard, soft = ([fewest(target, kind) for target in TARGETS] for kind in ("Hard", "Soft"))
    assert hard[0] < hard[1] < hard[2]
    assert np.greater(soft, hard).all()
