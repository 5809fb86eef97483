"""One run of the playground, trained an epoch at a time while it is watched."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descentlab.explorers.drawing import mean_miss
from descentlab.explorers.recipes import Training
from descentlab.training import Diverged, has_diverged

PATIENCE = 0.03  # seconds that a frame waits for an epoch


class Run:
    """An epoch of a large network takes seconds, so each runs in a thread that ends with it."""

    def __init__(self, training: Training, shown: int) -> None:
        self.parameters = len(training.start)
        self.losses: NDArray[Any] = np.empty((0, 2))  # training and validation MAE, from epoch 1
        self.forecast = training.forecast(training.start, shown)
        self.failure = ""
        self._training, self._shown = training, shown
        self._worker: threading.Thread | None = None
        self._outcome: tuple[list[float], Any] | str = ""

    @property
    def epoch(self) -> int:
        return len(self.losses)

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def advance(self) -> None:
        """Start the next epoch if need be, and take its result if that comes soon enough."""
        if self.failure:
            return
        if self._worker is None:
            self._worker = threading.Thread(target=self._train_one_epoch, daemon=True)
            self._worker.start()
        self._worker.join(PATIENCE)
        if self._worker.is_alive():
            return
        self._worker = None
        if isinstance(self._outcome, str):
            self.failure = self._outcome
        else:
            losses, self.forecast = self._outcome
            self.losses = np.vstack([self.losses, losses])

    def _train_one_epoch(self) -> None:
        training = self._training
        try:
            with np.errstate(all="ignore"):
                theta = next(training.thetas)
                splits = training.seen, training.unseen
                misses = [mean_miss(training.predict(theta, X), labels) for X, labels in splits]
                forecast = training.forecast(theta, self._shown)
        except Exception as error:
            self._outcome = f"Training stopped with {type(error).__name__}: {error}"
            return
        if has_diverged(theta):
            self._outcome = str(Diverged(f"epoch {self.epoch + 1}"))
        else:
            self._outcome = [training.spread * miss for miss in misses], forecast
