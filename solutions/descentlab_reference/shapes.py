"""Names for the kinds of array and function that the lessons pass around."""

from collections.abc import Callable
from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]  # any shape
Vector: TypeAlias = NDArray[Any]  # one axis
Matrix: TypeAlias = NDArray[Any]  # two axes
Indices: TypeAlias = NDArray[Any]  # one axis, whole numbers

Layer: TypeAlias = tuple[Matrix, Vector]  # W, b
OneHiddenLayer: TypeAlias = tuple[Matrix, Vector, Vector, float]  # W, b, c, b_out

Elementwise: TypeAlias = Callable[[Array], Array]  # an activation, or its slope
Loss: TypeAlias = Callable[[Vector, Vector], float]  # predictions, labels
LossSlope: TypeAlias = Callable[[Vector, Vector], Vector]  # predictions, labels
Gradient: TypeAlias = Callable[[Vector], Vector]  # theta
BatchGradient: TypeAlias = Callable[[Vector, Matrix, Vector], Vector]  # theta, X, labels
