"""Lesson 04: build any curve from steps, hard and soft."""

import numpy as np

from descentlab_reference.shapes import Array, Vector


def hard_sigmoid(x: Vector, start: float, end: float, height: float) -> Vector:
    """0 up to start, height from end on, and a straight ramp between. Returns x's shape."""
    ### BEGIN SOLUTION
    return height * np.clip((x - start) / (end - start), 0, 1)
    ### END SOLUTION


def piecewise_linear(x: Vector, corners_x: Vector, corners_y: Vector) -> Vector:
    """The curve through the corners, flat beyond both ends. Returns x's shape."""
    ### BEGIN SOLUTION
    y = np.full(len(x), corners_y[0])
    for i in range(len(corners_x) - 1):
        y = y + hard_sigmoid(x, corners_x[i], corners_x[i + 1], corners_y[i + 1] - corners_y[i])
    return y
    ### END SOLUTION


def sigmoid(r: Array) -> Array:
    """The soft sigmoid of every entry, without overflow. Returns r's shape."""
    ### BEGIN SOLUTION
    small = np.exp(-np.abs(r))  # never above 1, so it cannot overflow
    return np.where(r >= 0, 1, small) / (1 + small)
    ### END SOLUTION


def soften(start: float, end: float, height: float) -> tuple[float, float, float]:
    """The soft sigmoid with a hard one's height, middle and slope there. Returns (w, b, c)."""
    ### BEGIN SOLUTION
    w = 4 / (end - start)
    return w, -w * (start + end) / 2, height
    ### END SOLUTION


def sum_of_sigmoids(x: Vector, w: Vector, b: Vector, c: Vector, b_out: float) -> Vector:
    """A constant plus soft sigmoids. x is (examples,); w, b and c are (units,)."""
    ### BEGIN SOLUTION
    return b_out + sigmoid(b + w * x[:, None]) @ c
    ### END SOLUTION
