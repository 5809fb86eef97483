"""Lesson 06's exercises."""

from descentlab_exercises.all_parameters.backward import (
    AFFINE_GRADIENT,
    SIGMOID_GRADIENT,
    SIGMOID_SLOPE,
)
from descentlab_exercises.all_parameters.questions import FOLLOW_THE_CHAIN, WHO_LEFT_OUT_C
from descentlab_exercises.all_parameters.start import RANDOM_START
from descentlab_exercises.all_parameters.theta import MEASURE_GRADIENT, PACK, UNPACK

EXERCISES = (
    PACK,
    UNPACK,
    MEASURE_GRADIENT,
    SIGMOID_SLOPE,
    FOLLOW_THE_CHAIN,
    AFFINE_GRADIENT,
    SIGMOID_GRADIENT,
    WHO_LEFT_OUT_C,
    RANDOM_START,
)
