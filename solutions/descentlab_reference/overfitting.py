"""Lesson 10: judge a model on days it has never seen."""

from collections.abc import Callable, Iterable

import numpy as np

from descentlab_reference.functions_and_loss import mae
from descentlab_reference.shapes import Indices, Matrix, Vector


def learning_curve(
    thetas: Iterable[Vector], predict: Callable[[Vector, Matrix], Vector], X: Matrix, labels: Vector
) -> Vector:
    """The MAE on X and labels of each theta. predict(theta, X) gives the predictions."""
    ### BEGIN SOLUTION
    return np.array([mae(predict(theta, X), labels) for theta in thetas])
    ### END SOLUTION


def stop_early(
    thetas: Iterable[Vector], validation_loss: Callable[[Vector], float], patience: int
) -> tuple[Vector, int]:
    """Train until `patience` epochs in a row bring no new lowest loss.

    Returns (the best theta, its epoch counted from 0).
    """
    ### BEGIN SOLUTION
    lowest = np.inf
    for epoch, theta in enumerate(thetas):
        loss = validation_loss(theta)
        if loss < lowest:
            lowest, best_theta, best_epoch = loss, theta, epoch
        elif epoch - best_epoch >= patience:
            break
    return best_theta, best_epoch
    ### END SOLUTION


def worst_days(predictions: Vector, labels: Vector, count: int) -> Indices:
    """The positions of the `count` largest misses, the worst first."""
    ### BEGIN SOLUTION
    return np.argsort(-np.abs(predictions - labels))[:count]
    ### END SOLUTION
