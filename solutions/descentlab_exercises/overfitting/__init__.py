"""Lesson 10's exercises."""

from descentlab_exercises.overfitting.choosing import (
    AFTER_THE_TEST,
    CHOOSE_MODEL,
    SPLIT_THREE_WAYS,
    SUMMARISE_SEEDS,
    WORST_DAYS,
)
from descentlab_exercises.overfitting.stopping import LEARNING_CURVE, READING_THE_CURVES, STOP_EARLY

EXERCISES = (
    LEARNING_CURVE,
    WORST_DAYS,
    READING_THE_CURVES,
    STOP_EARLY,
    SPLIT_THREE_WAYS,
    SUMMARISE_SEEDS,
    CHOOSE_MODEL,
    AFTER_THE_TEST,
)
