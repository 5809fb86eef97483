"""Lesson 04's exercises."""

from descentlab_exercises.sigmoids.hard import HARD_SIGMOID, PIECEWISE_LINEAR, RAMPS_FOR_A_BUMP
from descentlab_exercises.sigmoids.heights import FIT_HEIGHTS
from descentlab_exercises.sigmoids.soft import SIGMOID, SOFTEN, STEEPER_IN_PLACE
from descentlab_exercises.sigmoids.sums import SIGMOID_COLUMNS, SUM_OF_SIGMOIDS

EXERCISES = (
    HARD_SIGMOID,
    RAMPS_FOR_A_BUMP,
    PIECEWISE_LINEAR,
    SIGMOID,
    STEEPER_IN_PLACE,
    SOFTEN,
    SIGMOID_COLUMNS,
    SUM_OF_SIGMOIDS,
    FIT_HEIGHTS,
)
