import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from descentlab.baselines import compare_with_baselines
from descentlab_reference.functions_and_loss import mae, mse, predict_line


@pytest.fixture(scope="module")
def run(lesson_values):
    return lesson_values("01_functions_and_loss")


def test_the_worked_example():
    predictions, labels = predict_line(np.array([4.8, 4.9]), 1, 0.5), np.array([4.9, 7.5])
    assert (mae(predictions, labels), mse(predictions, labels)) == pytest.approx((1.25, 2.285))


@given(arrays(float, (2, 9), elements=st.floats(-1e3, 1e3)))
def test_losses_are_norms(both):
    errors = both[0] - both[1]
    assert mae(*both) == pytest.approx(np.linalg.norm(errors, 1) / 9)
    assert mse(*both) == pytest.approx(np.linalg.norm(errors, 2) ** 2 / 9)


def test_the_search_by_mse_lands_beside_least_squares(run):
    assert run["best"]["MSE"] == pytest.approx(np.polyfit(run["x"], run["labels"], 1), abs=0.03)


def test_big_misses_weigh_more_in_mse(run):
    assert run["share_of_mse"] > 3 * run["share_of_mae"]


def test_the_line_wins_in_training_and_loses_on_unseen_days(run):
    *baselines, line = compare_with_baselines(run["views"], run["forecasts"], mae, 92).rows
    assert all(line[1] < train and line[2] > unseen for _, train, unseen in baselines)


def test_the_line_is_low_because_the_level_rose(run):
    assert round(run["w"], 1) == 0.6
    assert (round(run["labels"].mean(), 1), round(run["labels_unseen"].mean(), 1)) == (1.3, 1.6)
    assert np.mean(predict_line(run["x_unseen"], run["w"], run["b"]) < run["labels_unseen"]) > 0.7
    assert str(run["views"].dates[-92]) == "2016-10-01"
