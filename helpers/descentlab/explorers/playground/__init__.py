"""The playground: choose a series and a network, train it live, and compare the runs."""

import html
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from descentlab.explorers.base import (
    Caption,
    Choice,
    Code,
    Controls,
    Explorer,
    Ladder,
    Player,
    Slider,
    Text,
    Trouble,
    Values,
    number,
)
from descentlab.explorers.playground import sources
from descentlab.explorers.playground.picture import EARLIER, SHOWN, Panels
from descentlab.explorers.playground.run import Run
from descentlab.explorers.playground.script import script
from descentlab.explorers.recipes import Function, Recipe, Toolkit
from descentlab.plots.style import BASELINE, VALIDATION

FEWEST_EXAMPLES = 14
SERIES_CONTROLS = "series", "file", "column"


def playground(
    *,
    activations: Mapping[str, tuple[Function, Function]],
    losses: Mapping[str, Function],
    epochs: int = 60,
    **tools: Function,
) -> Explorer:
    """`activations` maps a name to (activation, slope), and `losses` a name to the loss's slope.

    The other keywords are the fields of `Toolkit`.
    """
    bench = _Bench(Toolkit(**tools), activations, losses, epochs)
    controls: Controls = {
        "series": Choice("series", [*sources.BUILT_IN, sources.YOUR_FILE], "Riders"),
        "days": Ladder("days of history", (1, 2, 3, 7, 14, 28, 56), 28),
        "file": Text("your file", "Totals.csv, then Enter"),
        "layers": Slider("hidden layers", 0, 4, 1, 1),
        "column": Text("its column", "only if it has several"),
        "units": Ladder("units in each", (1, 3, 10, 30, 100, 300, 1000), 100),
        "activation": Choice("activation", list(activations), next(iter(activations))),
        "batch_size": Ladder("batch size", (1, 4, 16, 64, 256, 1024, 4096), 64),
        "loss": Choice("train on", list(losses), next(iter(losses))),
        "rate": Ladder("learning rate η", (0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.3, 1), 0.05),
        "show": Choice("show", ("Runs", "Python"), "Runs"),
        "seed": Slider("seed", 0, 9, 1, 0),
        "epoch": Player("epoch", epochs, slider=False),
    }
    return Explorer(
        bench.panels.figure,
        bench.draw,
        moving=bench.panels.moving,
        controls=controls,
        code=Code(tools["train"], tools["network_gradient"], compare=False),
        backdrop=bench.open_series,
        backdrop_on=SERIES_CONTROLS,
        react=bench.react,
    )


class _Bench:
    """The run in hand, and the losses of those before it on the same series."""

    def __init__(
        self,
        tools: Toolkit,
        activations: Mapping[str, tuple[Function, Function]],
        losses: Mapping[str, Function],
        epochs: int,
    ) -> None:
        self.panels = Panels(epochs)
        self._tools, self._activations, self._losses = tools, activations, losses
        self._epochs = epochs
        self._run: Run | None = None
        self._name = ""
        self._earlier: dict[str, NDArray[Any]] = {}

    def open_series(self, now: Values) -> None:
        self._earlier.clear()  # losses on different series cannot be compared
        self.panels.clear()
        self._source = sources.load(now.series, now.file, now.column)
        self.panels.show_series(self._source)

    def react(self, name: str, now: Values) -> dict[str, Any]:
        if name == "show":
            return {}
        if name == "epoch" and now.epoch and self._run:
            if now.epoch > self._run.epoch:
                self._run.advance()
            return {"epoch": self._run.epoch}
        if self._run and self._run.epoch:
            self._earlier.pop(self._name, None)
            kept = [*self._earlier.items(), (self._name, self._run.losses)]
            self._earlier = dict(kept[-len(EARLIER) :])
        self._run = None
        return {"epoch": 0} | ({"series": sources.YOUR_FILE} if name == "file" else {})

    def draw(self, now: Values) -> Caption:
        recipe, source = self._recipe(now), self._source
        if self._run is None:
            counts = source.series.counts
            if len(counts) - source.held_out - now.days < FEWEST_EXAMPLES:
                raise Trouble(f"{len(counts)} days are too few for {now.days} days of history.")
            self._run = Run(self._tools, recipe, source, SHOWN)
            self._name = _describe(now)
        run = self._run
        self.panels.show_runs(run, list(self._earlier.values()))
        if now.show == "Python":
            detail = f"<pre>{html.escape(script(self._tools, recipe, source))}</pre>"
        else:
            detail = self._table(run)
        formula = (
            f"θ ← θ − η·∇L &emsp; {number(run.parameters, 0)} parameters &emsp; "
            f"epoch {number(run.epoch, 0)} of {self._epochs} &emsp; "
            f"to beat: {number(self.panels.to_beat, 3, BASELINE)}{detail}"
        )
        if run.failure:
            return Caption(formula, run.failure, "bad")
        if run.epoch == self._epochs and run.losses[-1, 1] < self.panels.to_beat:
            return Caption(formula, "Better than “same day last week”. Can you do better?", "good")
        note = "Change one thing, and play again to compare."
        if not run.epoch:
            note = f"{source.about} Untrained, it guesses at random. Press Play."
        return Caption(formula, note, finished=not (run.epoch or run.busy))

    def _recipe(self, now: Values) -> Recipe:
        functions = *self._activations[now.activation], self._losses[now.loss]
        pace = now.batch_size, now.rate, self._epochs, now.seed
        return Recipe(now.days, (now.units,) * now.layers, *functions, *pace)

    def _table(self, run: Run) -> str:
        rows = ["<tr><th>run</th><th>epochs</th><th>training</th><th>validation</th></tr>"]
        earlier = zip(EARLIER, self._earlier.items(), strict=False)
        for colour, (name, losses) in [(VALIDATION, (self._name, run.losses)), *[*earlier][::-1]]:
            cells = [f'<span style="color:{colour}">▬</span> {html.escape(name)}', len(losses)]
            cells += [number(loss, 3) for loss in losses[-1]] if len(losses) else ["", ""]
            rows.append(f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
        return f"<table>{''.join(rows)}</table>"


def _describe(now: Values) -> str:
    network = f"{now.layers} × {now.units} {now.activation}" if now.layers else "linear"
    pace = f"batch {now.batch_size}, η {now.rate}, seed {now.seed}"
    return f"{now.days}-day history, {network}, {now.loss}, {pace}"
