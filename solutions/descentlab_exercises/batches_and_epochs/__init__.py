"""Lesson 08's exercises."""

from descentlab_exercises.batches_and_epochs.cutting import MAKE_BATCHES, UPDATES_PER_EPOCH
from descentlab_exercises.batches_and_epochs.questions import FOUR_TIMES_THE_BATCH, WHY_SHUFFLE
from descentlab_exercises.batches_and_epochs.training import TRAIN
from descentlab_exercises.batches_and_epochs.updating import FALLING_RATE, RUN_EPOCH

EXERCISES = (
    UPDATES_PER_EPOCH,
    WHY_SHUFFLE,
    MAKE_BATCHES,
    RUN_EPOCH,
    FALLING_RATE,
    TRAIN,
    FOUR_TIMES_THE_BATCH,
)
