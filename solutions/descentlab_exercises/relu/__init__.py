"""Lesson 07's exercises."""

from descentlab_exercises.relu.activation import RELU, RELU_SLOPE
from descentlab_exercises.relu.dead import DEAD_UNITS
from descentlab_exercises.relu.hidden import HIDDEN_GRADIENT, PREDICT_HIDDEN
from descentlab_exercises.relu.questions import NO_ACTIVATION, WILL_IT_WAKE
from descentlab_exercises.relu.ramp import RAMP_FROM_RELUS

EXERCISES = (
    RELU,
    RAMP_FROM_RELUS,
    NO_ACTIVATION,
    PREDICT_HIDDEN,
    RELU_SLOPE,
    HIDDEN_GRADIENT,
    DEAD_UNITS,
    WILL_IT_WAKE,
)
