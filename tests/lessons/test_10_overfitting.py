"""Lesson 10's prose, held to its own run and to seeds that it does not show."""

from functools import partial

import numpy as np
import pytest

from descentlab_reference.deep_layers import predict_network
from descentlab_reference.functions_and_loss import mae
from descentlab_reference.linear_model import make_windows, split_in_time, standardise
from descentlab_reference.overfitting import learning_curve, worst_days
from descentlab_reference.relu import relu

HOLIDAYS = ["2015-11-26", "2015-09-07", "2015-05-25"]


@pytest.fixture(scope="module")
def run(lesson_values):
    return lesson_values("10_overfitting")


@pytest.mark.parametrize("seed", range(4))
def test_the_network_memorises_the_page_views_and_stopping_helps(run, seed):
    counts, sizes = run["views"].counts, [14, 100, 100, 100, 1]
    scaled, std = standardise(counts, counts[:-137]).astype(np.float32), counts[:-137].std()
    splits = split_in_time(*make_windows(scaled, 14), 137)
    seen, unseen = splits[:2], splits[2:]
    thetas = list(run["start_training"](*seen, sizes, 16, 150, 0.01, seed))
    predict = partial(predict_network, sizes=sizes, activation=relu)
    train, validation = (std * learning_curve(thetas, predict, *days) for days in (seen, unseen))
    yesterday = std * mae(unseen[0][:, -1], unseen[1])
    assert (len(seen[1]), len(thetas[0])) == (399, 21_801)
    assert round(float(yesterday), 2) == 0.12
    assert train[-1] < 0.02
    assert validation[-1] > 0.97 * yesterday
    epoch, loss = run["stop_on_page_views"](seed)
    assert epoch + 20 < 150 / 2
    assert loss < validation[-1]


def test_in_the_explorer_depth_lowers_only_the_training_loss(run):
    names = "make_windows", "train", "network_gradient", "he_start", "predict_network"
    functions = {"activation": relu, "slope": run["relu_slope"], "loss_slope": run["mae_slope"]}
    functions |= {name: run[name] for name in names}
    explorer, ends = run["overfitting"](run["views"], learning_curve, worst_days, **functions), {}
    for layers in 1, 3, 4:
        explorer.set(layers=layers)
        ends[layers] = [line.get_ydata()[-1] for line in explorer.figure.axes[0].lines[:2]]
    assert ends[3][0] < 0.02 and ends[3][1] > 0.12
    assert ends[4][0] < ends[1][0] / 2
    assert ends[4][1] > ends[1][1]


def test_depth_helps_training_but_not_validation(run):
    assert np.all(np.diff(run["train_medians"]) < 0)
    gaps = run["medians"] - run["train_medians"]
    assert gaps[-1] > 1.3 * gaps[0]
    assert run["medians"][0] - run["medians"].min() < 0.04
    assert run["spreads"].max() > 0.02
    assert run["medians"].max() < 0.8 * run["scores"]["Same day last week"][1]


def test_the_test_days_are_easier_and_the_network_wins_by_about_a_quarter(run):
    _, last_week, network = np.ravel(list(run["final"].values()))
    assert 0.21 < 1 - network / last_week < 0.3
    assert network < run["medians"].min()
    assert last_week < run["scores"]["Same day last week"][1]
    assert str(run["dates"][-1]).startswith("2016-08")


def test_every_depth_and_seed_misses_the_same_holidays(run):
    dates, labels = run["dates"][run["validation"]], run["labels_validation"]
    for network in run["networks"].values():
        predictions = network(run["X_validation"])
        worst = worst_days(predictions, labels, 3)
        assert sorted(map(str, dates[worst])) == sorted(HOLIDAYS)
        forecast, real = (run["mean"] + run["std"] * part[worst] for part in (predictions, labels))
        assert np.all(forecast > 2 * real)
