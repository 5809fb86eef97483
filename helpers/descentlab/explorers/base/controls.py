"""The controls an explorer can have. They are plain data: widgets are made only for a browser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Slider:
    """A number from `low` to `high`. If `low` and `step` are ints, so is the value."""

    label: str
    low: float
    high: float
    step: float
    start: float

    @property
    def extremes(self) -> Sequence[Any]:
        return self.low, self.high


@dataclass(frozen=True)
class Ladder:
    """A slider over listed values, such as learning rates. The value is the option itself."""

    label: str
    options: Sequence[Any]
    start: Any

    @property
    def extremes(self) -> Sequence[Any]:
        return self.options[0], self.options[-1]


@dataclass(frozen=True)
class Choice:
    """One of a few options, side by side, or in a menu if they are many or long."""

    label: str
    options: Sequence[Any]
    start: Any

    @property
    def extremes(self) -> Sequence[Any]:
        return self.options


@dataclass(frozen=True)
class Player:
    """A count from 0 to `last` with Play, Step and Reset. An explorer has at most one.

    Playing adds `stride` up to `per_second` times a second. With `slider=False` the count is
    hidden and cannot jump ahead, which suits work that is done as it is watched.
    """

    label: str
    last: int
    start: int = 0
    stride: int = 1
    per_second: int = 20
    slider: bool = True

    @property
    def extremes(self) -> Sequence[Any]:
        return 0, self.last


@dataclass(frozen=True)
class Button:
    """Its value counts the presses. The explorer's `react` says what a press does."""

    label: str
    start: int = 0

    @property
    def extremes(self) -> Sequence[Any]:
        return (1,)


@dataclass(frozen=True)
class Text:
    """A line of text, taken when Enter is pressed or the box is left."""

    label: str
    placeholder: str = ""
    start: str = ""

    @property
    def extremes(self) -> Sequence[Any]:
        return "", "<b>no such thing</b>"


Control = Slider | Ladder | Choice | Player | Button | Text
Controls = dict[str, Control]
