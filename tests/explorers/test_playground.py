import html
import re
import threading

import numpy as np
import pytest

from explorers.gallery import GALLERY
from explorers.gallery.training import CHOICES, NETWORK, mse_slope, playground


def play(explorer, epochs):
    while explorer.values["epoch"] < epochs and explorer.caption.mood != "bad":
        explorer.set(epoch=explorer.values["epoch"] + 1)


def rows(explorer):
    found = re.findall("<tr><td>.*?</tr>", explorer.caption.formula)
    return [re.sub("<.*?>", "", row.replace("</td>", "|")).split("|")[:-1] for row in found]


def write(path, counts, header="Date,Views"):
    days = np.datetime64("2020-01-01") + np.arange(len(counts)).astype("timedelta64[D]")
    lines = [header, *(f"{day},{count}" for day, count in zip(days, counts, strict=True))]
    path.write_text("\n".join(lines), encoding="utf-8")
    return str(path)


@pytest.mark.parametrize(
    "settings",
    [
        {"series": "Page views", "layers": 2, "units": 10, "seed": 3},
        {"layers": 0, "loss": "MSE", "rate": 0.01, "batch_size": 256, "days": 7},
        {"file": "it's <mine>.csv", "activation": "sigmoid"},
    ],
)
def test_the_python_shown_repeats_the_run(settings, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "it's <mine>.csv", np.random.default_rng(0).poisson(50, 200))
    explorer = playground(**NETWORK, **CHOICES, epochs=4)
    explorer.set(**settings)
    play(explorer, 4)
    explorer.set(show="Python")
    source = re.search("<pre>([^<]*)</pre>", explorer.caption.formula)[1]
    exec(html.unescape(source), {"mse_slope": mse_slope})
    printed = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()]
    (curve,) = (line for line in explorer.figure.axes[0].lines if line.get_label() == "validation")
    assert len(printed) == 4
    np.testing.assert_allclose(printed, curve.get_ydata(), rtol=1e-9)


def test_the_last_four_runs_on_a_series_are_kept():
    explorer = GALLERY["playground"]()
    explorer.set(series="Page views")
    for seed in range(6):
        explorer.set(seed=seed)
        play(explorer, 1)
    assert [row[0][-6:] for row in rows(explorer)] == [f"seed {n}" for n in (5, 4, 3, 2, 1)]
    explorer.set(series="Riders")
    assert len(rows(explorer)) == 1


def test_reset_starts_the_same_run_again():
    explorer = GALLERY["playground"]()
    play(explorer, 2)
    explorer.set(epoch=0)
    play(explorer, 2)
    again, first = rows(explorer)
    assert again == first


def test_changing_a_setting_ends_the_epoch_under_way():
    explorer = GALLERY["playground"]()
    others = set(threading.enumerate())
    explorer.set(layers=4, units=1000, batch_size=1)  # minutes an epoch
    explorer.set(epoch=1)
    (worker,) = set(threading.enumerate()) - others
    explorer.set(units=10)
    worker.join(20)
    assert not worker.is_alive()


def test_divergence_is_explained_and_can_be_mended():
    explorer = GALLERY["playground"]()
    explorer.set(loss="MSE", rate=1)
    play(explorer, 5)
    assert "diverged" in explorer.caption.note
    explorer.set(rate=0.003)
    play(explorer, 1)
    assert (explorer.values["epoch"], explorer.caption.mood) == (1, "plain")


@pytest.mark.parametrize(
    ("counts", "header", "message"),
    [
        (range(20), "Date,Views", "needs 40 days"),
        (range(45), "Date,Views", "too few for 28 days"),
        ([5] * 99, "Date,Views", "nothing to learn"),
        ([f"{n},{n % 5}" for n in range(99)], "Date,Apples,Pears", "Apples, Pears"),
    ],
)
def test_a_file_that_will_not_do_says_why(counts, header, message, tmp_path):
    explorer = GALLERY["playground"]()
    explorer.set(file=write(tmp_path / "mine.csv", counts, header))
    assert message in explorer.caption.note
    explorer.set(epoch=1)
    explorer.set(series="Riders")
    assert explorer.caption.mood == "plain"


def test_a_missing_file_is_named():
    explorer = GALLERY["playground"]()
    explorer.set(file="nowhere.csv")
    assert "nowhere.csv" in explorer.caption.note
    assert "could not be drawn" not in explorer.caption.note
