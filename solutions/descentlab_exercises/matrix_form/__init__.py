"""Lesson 05's exercises."""

from descentlab_exercises.matrix_form.units import (
    AFFINE,
    AFFINE_BY_LOOPS,
    SIGMOID_LAYER,
    THIRD_UNIT,
)
from descentlab_exercises.matrix_form.whole_model import (
    COUNT_PARAMETERS,
    PREDICT_SIGMOIDS,
    TWO_BIASES,
    WITHOUT_SIGMOID,
)

EXERCISES = (
    THIRD_UNIT,
    AFFINE_BY_LOOPS,
    AFFINE,
    SIGMOID_LAYER,
    PREDICT_SIGMOIDS,
    TWO_BIASES,
    COUNT_PARAMETERS,
    WITHOUT_SIGMOID,
)
