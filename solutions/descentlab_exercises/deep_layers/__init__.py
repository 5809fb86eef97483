"""Lesson 09's exercises."""

from descentlab_exercises.deep_layers.backward_pass import BACKWARD, NETWORK_GRADIENT
from descentlab_exercises.deep_layers.forward_pass import FORWARD, PREDICT_NETWORK
from descentlab_exercises.deep_layers.layout import AS_LAYERS, NETWORK_SIZE
from descentlab_exercises.deep_layers.questions import STARTING_FROM_ZERO, UPDATE_ON_THE_WAY
from descentlab_exercises.deep_layers.starting import HE_START

EXERCISES = (
    NETWORK_SIZE,
    AS_LAYERS,
    FORWARD,
    PREDICT_NETWORK,
    HE_START,
    BACKWARD,
    UPDATE_ON_THE_WAY,
    NETWORK_GRADIENT,
    STARTING_FROM_ZERO,
)
