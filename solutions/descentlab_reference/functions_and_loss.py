"""Lesson 01: a function with unknown parameters, and a loss to judge them by."""

import numpy as np

from descentlab_reference.shapes import Loss, Matrix, Vector


def pair_days(series: Vector) -> tuple[Vector, Vector]:
    """Pair each day (the feature) with the day after it (the label).

    series is (days,). Returns (x, labels), each (days - 1,).
    """
    ### BEGIN SOLUTION
    return series[:-1], series[1:]
    ### END SOLUTION


def predict_line(x: Vector, w: float, b: float) -> Vector:
    """The line's prediction for every example.

    x is (examples,), w and b are numbers. Returns (examples,).
    """
    ### BEGIN SOLUTION
    return b + w * x
    ### END SOLUTION


def mae(predictions: Vector, labels: Vector) -> float:
    """The mean absolute error. Both arguments are (examples,). Returns one number."""
    ### BEGIN SOLUTION
    return np.mean(np.abs(predictions - labels))
    ### END SOLUTION


def mse(predictions: Vector, labels: Vector) -> float:
    """The mean squared error. Both arguments are (examples,). Returns one number."""
    ### BEGIN SOLUTION
    return np.mean((predictions - labels) ** 2)
    ### END SOLUTION


def error_surface(x: Vector, labels: Vector, ws: Vector, bs: Vector, loss: Loss) -> Matrix:
    """The loss of the line for every pair of a weight from ws and a bias from bs.

    loss is a function, called as loss(predictions, labels).
    Returns (len(bs), len(ws)): a row for each bias, a column for each weight.
    """
    ### BEGIN SOLUTION
    surface = np.zeros((len(bs), len(ws)))
    for row in range(len(bs)):
        for column in range(len(ws)):
            w, b = ws[column], bs[row]
            surface[row, column] = loss(predict_line(x, w, b), labels)
    return surface
    ### END SOLUTION


def lowest_point(surface: Matrix, ws: Vector, bs: Vector) -> tuple[float, float]:
    """The weight and bias where the surface is lowest.

    surface is (len(bs), len(ws)). Returns (w, b).
    """
    ### BEGIN SOLUTION
    row, column = np.unravel_index(np.argmin(surface), surface.shape)
    return ws[column], bs[row]
    ### END SOLUTION
