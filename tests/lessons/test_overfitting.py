"""Lesson 10's prose, held to its own run and to seeds that it does not show."""

import numpy as np
import pytest

from descentlab_reference.functions_and_loss import mae
from descentlab_reference.overfitting import learning_curve, stop_early, worst_days

HOLIDAYS = ["2015-11-26", "2015-09-07", "2015-05-25"]


@pytest.fixture(scope="module")
def run(lesson_values):
    return lesson_values("10_overfitting")


@pytest.mark.parametrize("seed", range(4))
def test_the_network_memorises_the_page_views_and_stopping_helps(run, seed):
    seen = run["X_train"], run["labels_train"]
    unseen = run["X_validation"], run["labels_validation"]
    predict, epochs = run["start_training"](*seen, 3, seed, 16, 150, 0.01)
    thetas, std = list(epochs), run["past"].std()
    train, validation = (std * learning_curve(thetas, predict, *days) for days in (seen, unseen))
    yesterday = std * mae(unseen[0][:, -1], unseen[1])
    assert len(thetas[0]) > 50 * len(seen[1])
    assert round(float(yesterday), 2) == 0.12
    assert train[-1] < 0.02
    assert validation[-1] > 0.97 * yesterday
    assert validation[stop_early(range(150), validation.__getitem__, 20)[1]] < validation[-1]


def test_depth_helps_training_but_not_validation(run):
    assert np.all(np.diff(run["train_medians"]) < 0)
    gaps = run["medians"] - run["train_medians"]
    assert gaps[-1] > 1.3 * gaps[0]
    assert run["medians"][0] - run["medians"].min() < 0.04
    assert run["spreads"].max() > 0.02
    assert run["medians"].max() < 0.8 * min(row[2] for row in run["rows"][:2])


def test_the_test_days_are_easier_and_the_network_wins_by_about_thirty_percent(run):
    _, last_week, network = run["test_scores"].values()
    assert 0.25 < 1 - network / last_week < 0.36
    assert network < run["medians"].min()
    assert last_week < run["rows"][1][2]
    assert str(run["dates"][-1]).startswith("2016-08")


def test_every_depth_and_seed_misses_the_same_holidays(run):
    days = run["validation"]
    for forecast in run["forecasts"].values():
        worst = days[worst_days(forecast[days], run["labels"][days], 3)]
        assert sorted(map(str, run["dates"][worst])) == sorted(HOLIDAYS)
        assert np.all(forecast[worst] > 2 * run["labels"][worst])
