"""The Python that repeats a run."""

from descentlab.explorers.playground.sources import Source
from descentlab.explorers.recipes import Recipe, Toolkit

_SCRIPT = """\
from functools import partial
import numpy as np
{imports}

counts = {source.expression}.counts
held_out, sizes = {source.held_out}, {recipe.sizes}
mean, spread = counts[:-held_out].mean(), counts[:-held_out].std()
X, labels = {make_windows}((counts - mean) / spread, {recipe.days})

rng = np.random.default_rng({recipe.seed})
gradient = partial({network_gradient}, sizes=sizes, activation={activation},
                   slope={slope}, loss_slope={loss_slope})
for theta in {train}(gradient, {he_start}(sizes, rng), X[:-held_out], labels[:-held_out],
                   batch_size={recipe.batch_size}, epochs={recipe.epochs}, \
learning_rate={recipe.learning_rate}, rng=rng):
    misses = {predict_network}(theta, X[-held_out:], sizes, {activation}) - labels[-held_out:]
    print("validation MAE", spread * np.abs(misses).mean())"""


def script(tools: Toolkit, recipe: Recipe, source: Source) -> str:
    """Functions written in the notebook are used by name; the others are imported."""
    functions = vars(tools) | {key: value for key, value in vars(recipe).items() if callable(value)}
    names = {role: getattr(function, "__name__", role) for role, function in functions.items()}
    by_module: dict[str, list[str]] = {}
    for role, function in functions.items():
        by_module.setdefault(getattr(function, "__module__", "__main__"), []).append(names[role])
    by_module.pop("__main__", None)
    imports = [f"from {module} import {', '.join(found)}" for module, found in by_module.items()]
    lines = "\n".join([source.imports, *sorted(imports)])
    return _SCRIPT.format(imports=lines, source=source, recipe=recipe, **names)
