"""The words under a picture. Changing numbers go here, where text is crisp and costs nothing."""

import html
from dataclasses import dataclass
from typing import Literal

from descentlab.plots.style import PREDICTION, TARGET


@dataclass(frozen=True)
class Caption:
    """`formula` is HTML with the current numbers in it. `note` is plain text.

    The mood "good" marks a target reached. "bad" marks a failure, and pauses the player, as does
    `finished`.
    """

    formula: str
    note: str = ""
    mood: Literal["plain", "good", "bad"] = "plain"
    finished: bool = False

    def html(self, heading: str = "") -> str:
        # A sign as well as a colour, for those who cannot tell the colours apart.
        sign = {"plain": "", "good": "✓ ", "bad": "⚠ "}[self.mood]
        whose = f'<div class="descentlab-heading">{heading}</div>' if heading else ""
        return (
            f'{whose}<div class="descentlab-formula">{self.formula}</div>'
            f'<div class="descentlab-note descentlab-{self.mood}">'
            f"{sign}{html.escape(self.note)}</div>"
        )


def number(value: float, digits: int = 2, colour: str = "") -> str:
    """A live number for a formula, underlined in the colour of what it stands for."""
    text = f"{value:z,.{digits}f}" if abs(value) < 1e7 else f"{value:.1e}"
    style = f' style="border-bottom:2px solid {colour}"' if colour else ""
    return f"<b{style}>{text.replace('-', '−')}</b>"


def signed(value: float, digits: int = 2, colour: str = "") -> str:
    """A term of a sum: "+ 2.00" or "− 2.00", never "+ −2.00"."""
    return f"{'−' if round(value, digits) < 0 else '+'} {number(abs(value), digits, colour)}"


def scored(formula: str, score: float, target: float, *, advice: str, praise: str) -> Caption:
    """A caption for a target to get down to. `formula` ends with the name of the score."""
    formula += f" = {number(score, 3, PREDICTION)} &emsp; to beat: {number(target, 3, TARGET)}"
    if score <= target:
        return Caption(formula, f"You beat it. {praise}", "good")
    return Caption(formula, advice)
