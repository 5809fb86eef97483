"""Lesson 11's exercises."""

from descentlab_exercises.your_own_channel.contest import FIT, FIT_MEDIUM, FIT_STRONG
from descentlab_exercises.your_own_channel.features import MAKE_FEATURES
from descentlab_exercises.your_own_channel.looking_ahead import (
    ERROR_RANGE,
    ROLL_FORWARD,
    WHERE_FROM,
)
from descentlab_exercises.your_own_channel.replaying import (
    CALENDAR_FEATURES,
    DAY_BY_DAY,
    WHICH_LEAKS,
)
from descentlab_exercises.your_own_channel.trainer import TRAIN_NETWORK

EXERCISES = [
    DAY_BY_DAY,
    WHICH_LEAKS,
    CALENDAR_FEATURES,
    MAKE_FEATURES,
    TRAIN_NETWORK,
    FIT,
    FIT_MEDIUM,
    FIT_STRONG,
    ROLL_FORWARD,
    ERROR_RANGE,
    WHERE_FROM,
]
