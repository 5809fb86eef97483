"""Lesson 09: forward and backward through any number of layers."""

import numpy as np

from descentlab_reference.all_parameters import affine_gradient
from descentlab_reference.matrix_form import affine
from descentlab_reference.shapes import Elementwise, Layer, LossSlope, Matrix, Vector


def network_size(sizes: list[int]) -> int:
    """How many parameters a network has. sizes is [features, units, ..., units, 1]."""
    ### BEGIN SOLUTION
    return sum(
        units * (features + 1) for features, units in zip(sizes[:-1], sizes[1:], strict=True)
    )
    ### END SOLUTION


def as_layers(theta: Vector, sizes: list[int]) -> list[Layer]:
    """Cut theta into a (W, b) for each layer: first W, row by row, then b."""
    ### BEGIN SOLUTION
    layers = []
    start = 0
    for k in range(len(sizes) - 1):
        features, units = sizes[k], sizes[k + 1]
        middle = start + units * features
        layers.append(
            (theta[start:middle].reshape(units, features), theta[middle : middle + units])
        )
        start = middle + units
    return layers
    ### END SOLUTION


def he_start(sizes: list[int], rng: np.random.Generator) -> Vector:
    """A starting theta: normal weights, scaled to each layer's features, and zero biases."""
    ### BEGIN SOLUTION
    pieces = []
    for k in range(len(sizes) - 1):
        features, units = sizes[k], sizes[k + 1]
        pieces += [rng.normal(0, np.sqrt(2 / features), units * features), np.zeros(units)]
    return np.concatenate(pieces)
    ### END SOLUTION


def forward(
    X: Matrix, layers: list[Layer], activation: Elementwise
) -> tuple[list[Matrix], list[Matrix]]:
    """Run X through the layers. Returns (inputs, sums): what each layer was given, and its R."""
    ### BEGIN SOLUTION
    inputs, sums = [], []
    for W, b in layers:
        inputs.append(activation(sums[-1]) if sums else X)
        sums.append(affine(inputs[-1], W, b))
    return inputs, sums
    ### END SOLUTION


def predict_network(theta: Vector, X: Matrix, sizes: list[int], activation: Elementwise) -> Vector:
    """The network's predictions. Returns (examples,)."""
    ### BEGIN SOLUTION
    _, sums = forward(X, as_layers(theta, sizes), activation)
    return sums[-1][:, 0]
    ### END SOLUTION


def backward(
    layers: list[Layer],
    inputs: list[Matrix],
    sums: list[Matrix],
    d_predictions: Vector,
    slope: Elementwise,
) -> list[Layer]:
    """Carry the slopes back through the layers. Returns a (dW, db) for each, first layer first."""
    ### BEGIN SOLUTION
    gradients = []
    dR = d_predictions[:, None]
    for k in reversed(range(len(layers))):
        gradients.append(affine_gradient(inputs[k], dR))
        if k > 0:
            W, _ = layers[k]
            dR = np.dot(dR, W) * slope(sums[k - 1])
    return gradients[::-1]
    ### END SOLUTION


def network_gradient(
    theta: Vector,
    X: Matrix,
    labels: Vector,
    sizes: list[int],
    activation: Elementwise,
    slope: Elementwise,
    loss_slope: LossSlope,
) -> Vector:
    """The slope of the loss for every parameter, in theta's order."""
    ### BEGIN SOLUTION
    layers = as_layers(theta, sizes)
    inputs, sums = forward(X, layers, activation)
    gradients = backward(layers, inputs, sums, loss_slope(sums[-1][:, 0], labels), slope)
    return np.concatenate([part.ravel() for layer in gradients for part in layer])
    ### END SOLUTION
