"""Lesson 01's exercises."""

from descentlab_exercises.functions_and_loss.lines import (
    KIND_OF_TASK,
    LOSS_EXAMPLES,
    MAE,
    MSE,
    PAIR_DAYS,
    PREDICT_LINE,
    TWO_OPINIONS,
    predictions_and_labels,
)
from descentlab_exercises.functions_and_loss.surfaces import ERROR_SURFACE, LOWEST_POINT

__all__ = ["EXERCISES", "LOSS_EXAMPLES", "predictions_and_labels"]

EXERCISES = (
    KIND_OF_TASK,
    PAIR_DAYS,
    PREDICT_LINE,
    MAE,
    MSE,
    TWO_OPINIONS,
    ERROR_SURFACE,
    LOWEST_POINT,
)
