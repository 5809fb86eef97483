"""Measure lesson 11's three baselines. Run `tools/build.py 11` afterwards."""

import json

import numpy as np

from descentlab_exercises.unseen import BARS, UNSEEN_YEARS, stretch
from descentlab_reference.deep_layers import predict_network
from descentlab_reference.functions_and_loss import mae
from descentlab_reference.linear_model import make_windows, split_in_time, standardise
from descentlab_reference.relu import relu
from descentlab_reference.your_own_channel import train_network

DAYS, EPOCHS, SEEDS = 28, 60, 5
HIDDEN_LAYERS = {"medium": [], "strong": [100]}


def baseline_error(level: str, hidden: bool) -> float:
    """A trained baseline counts at the best of its seeds, so that luck alone seldom beats it."""
    series, scored = stretch(level, hidden)
    counts, history = series.counts, series.counts[:-scored]
    if level == "simple":
        return float(mae(counts[-scored - 7 : -7], counts[-scored:]))
    X, labels, X_scored, labels_scored = split_in_time(
        *make_windows(standardise(counts, history), DAYS), scored
    )
    sizes = [DAYS, *HIDDEN_LAYERS[level], 1]
    thetas = (
        train_network(X, labels, sizes, EPOCHS, np.random.default_rng(n)) for n in range(SEEDS)
    )
    errors = [mae(predict_network(theta, X_scored, sizes, relu), labels_scored) for theta in thetas]
    return float(min(errors) * history.std())


def measure() -> dict[str, dict[str, float]]:
    """Rounded down, so that a copy of a baseline does not beat it."""
    return {
        level: {
            name: int(baseline_error(level, hidden) * 1000) / 1000
            for name, hidden in (("practice", False), ("unseen", True))
        }
        for level in UNSEEN_YEARS
    }


if __name__ == "__main__":
    text = json.dumps(measure(), indent=2) + "\n"
    BARS.write_text(text, encoding="utf-8", newline="\n")
    print(text, end="")
