"""Milliseconds an epoch: the trainer that learners write, beside three libraries.

Every trainer gets the same float32 examples, the same batches of 64, plain descent and one thread,
and is warmed up first. The loss is the MSE, since scikit-learn has no MAE. Each figure is the
median of several rounds of CPU time, and the trainers take turns. The loss that each has reached
is printed too, to show that they did the same job.

Needs the `benchmark` extra: pip install ".[benchmark]"
"""

import os

os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"  # read when JAX is imported
if hasattr(os, "sched_setaffinity"):  # JAX sizes its other thread pools by the cores it may use
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import numpy as np
import sklearn
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

from descentlab import data
from descentlab_reference.batches_and_epochs import falling_rate, train
from descentlab_reference.deep_layers import as_layers, he_start, network_gradient, predict_network
from descentlab_reference.functions_and_loss import mse
from descentlab_reference.linear_model import make_windows, split_in_time, standardise
from descentlab_reference.relu import relu, relu_slope
from descentlab_reference.shapes import Matrix, Vector

BATCH_SIZE, EPOCHS, RATE, ROUNDS = 64, 10, 0.002, 7
NETWORKS = {"10": [10], "100": [100], "3 × 100": [100] * 3, "1000": [1000]}

Run = Callable[[], list[Any]]  # trains from the start; gives W, b, W, b, ...


def mse_slope(predictions: Vector, labels: Vector) -> Vector:
    return (predictions - labels) * (2 / len(labels))


def course(X: Matrix, labels: Vector, sizes: list[int], start: Vector) -> Run:
    gradient = partial(
        network_gradient, sizes=sizes, activation=relu, slope=relu_slope, loss_slope=mse_slope
    )

    def run() -> list[Any]:
        rng = np.random.default_rng(0)
        *_, theta = train(gradient, start, X, labels, BATCH_SIZE, EPOCHS, RATE, rng)
        return [theta]

    return run


def scikit_learn(X: Matrix, labels: Vector, sizes: list[int], start: Vector) -> Run:
    """One `fit` for all the epochs, so that its input checks are paid once. Its rate is steady."""
    model = MLPRegressor(
        hidden_layer_sizes=sizes[1:-1],
        solver="sgd",
        momentum=0,
        nesterovs_momentum=False,
        alpha=0,
        batch_size=BATCH_SIZE,
        learning_rate_init=RATE,  # its loss is half the MSE, which matches the others' mean rate
        max_iter=EPOCHS,
        n_iter_no_change=10**6,
        warm_start=True,
        random_state=0,
    ).fit(X, labels)

    def run() -> list[Any]:
        layers = as_layers(start, sizes)
        model.coefs_ = [W.T.copy() for W, _ in layers]
        model.intercepts_ = [b.copy() for _, b in layers]
        model.fit(X, labels)
        assert model.n_iter_ == EPOCHS
        trained = zip(model.coefs_, model.intercepts_, strict=True)
        return [part for W, b in trained for part in (W.T, b)]

    return run


def pytorch(X: Matrix, labels: Vector, sizes: list[int], start: Vector) -> Run:
    """Batches are indexed straight from the tensors, which is far quicker than a DataLoader."""
    modules = []
    for features, units in zip(sizes[:-1], sizes[1:], strict=True):
        modules += [torch.nn.Linear(features, units), torch.nn.ReLU()]
    model = torch.nn.Sequential(*modules[:-1])
    optimiser = torch.optim.SGD(model.parameters(), lr=RATE)
    inputs, targets = torch.from_numpy(X), torch.from_numpy(labels)[:, None]

    def run() -> list[Any]:
        rng = np.random.default_rng(0)
        torch.nn.utils.vector_to_parameters(torch.tensor(start), model.parameters())
        for epoch in range(EPOCHS):
            optimiser.param_groups[0]["lr"] = falling_rate(RATE, epoch, EPOCHS)
            for batch in torch.from_numpy(rng.permutation(len(X))).split(BATCH_SIZE):
                optimiser.zero_grad()
                torch.nn.functional.mse_loss(model(inputs[batch]), targets[batch]).backward()
                optimiser.step()
        return [part.detach().numpy() for part in model.parameters()]

    return run


def compiled_jax(X: Matrix, labels: Vector, sizes: list[int], start: Vector) -> Run:
    """A whole epoch is one compiled call. Compiling is not counted."""

    def loss(layers: Any, A: Any, targets: Any) -> Any:
        for W, b in layers[:-1]:
            A = jax.nn.relu(A @ W + b)
        W, b = layers[-1]
        return (((A @ W + b)[:, 0] - targets) ** 2).mean()

    @jax.jit
    def run_epoch(layers: Any, X: Any, labels: Any, batches: Any, rate: Any) -> Any:
        def update(layers: Any, batch: Any) -> Any:
            slopes = jax.grad(loss)(layers, X[batch], labels[batch])
            return jax.tree.map(lambda part, slope: part - rate * slope, layers, slopes), None

        return jax.lax.scan(update, layers, batches)[0]

    examples = jax.device_put((X, labels))

    def run() -> list[Any]:
        rng = np.random.default_rng(0)
        layers = [(W.T, b) for W, b in as_layers(start, sizes)]
        for epoch in range(EPOCHS):
            batches = rng.permutation(len(X)).reshape(-1, BATCH_SIZE)
            layers = run_epoch(layers, *examples, batches, falling_rate(RATE, epoch, EPOCHS))
        return [np.asarray(part) for W, b in layers for part in (W.T, b)]

    return run


TRAINERS = {
    "Descent Lab": course,
    "scikit-learn": scikit_learn,
    "PyTorch, eager": pytorch,
    "JAX, compiled": compiled_jax,
}


def riders() -> tuple[Matrix, Vector]:
    """The lessons' training examples, cut to whole batches, which JAX's compiled loop needs."""
    X, labels = make_windows(data.riders().until("2015-12-31").counts, 56)
    X, labels, _, _ = split_in_time(X, labels, 365)
    keep = len(labels) // BATCH_SIZE * BATCH_SIZE
    X, labels = (standardise(part, labels)[:keep].astype(np.float32) for part in (X, labels))
    return X, labels


def measure(X: Matrix, labels: Vector, sizes: list[int]) -> tuple[list[float], list[float]]:
    """Each trainer's milliseconds an epoch, and the loss that it reaches."""
    start = he_start(sizes, np.random.default_rng(0)).astype(np.float32)
    runs = [build(X, labels, sizes, start) for build in TRAINERS.values()]
    losses = []
    for run in runs:
        theta = np.concatenate([part.ravel() for part in run()])
        assert theta.dtype == np.float32
        losses.append(mse(predict_network(theta, X, sizes, relu), labels))
    seconds = np.zeros((ROUNDS, len(runs)))
    for turn, index in np.ndindex(seconds.shape):
        began = time.process_time()
        runs[index]()
        seconds[turn, index] = time.process_time() - began
    return list(1000 * np.median(seconds, axis=0) / EPOCHS), losses


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    torch.set_num_threads(1)
    X, labels = riders()
    versions = (f"{module.__name__} {module.__version__}" for module in (np, sklearn, torch, jax))
    print(f"{len(X):,} examples of {X.shape[1]} features; {', '.join(versions)}.")
    print("Milliseconds an epoch (and as a multiple of Descent Lab's).\n")
    print(f"| Hidden units | {' | '.join(TRAINERS)} | MSE reached, in that order |")
    print("|---" * (len(TRAINERS) + 2) + "|")
    for name, hidden in NETWORKS.items():
        with threadpool_limits(1):
            (ours, *peers), losses = measure(X, labels, [X.shape[1], *hidden, 1])
        cells = [name, f"{ours:.2f}", *(f"{ms:.2f} ({ms / ours:.2f}×)" for ms in peers)]
        print(
            f"| {' | '.join(cells)} | {', '.join(f'{loss:.3f}' for loss in losses)} |", flush=True
        )


if __name__ == "__main__":
    main()
