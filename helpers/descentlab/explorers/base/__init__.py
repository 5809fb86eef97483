"""What every explorer is made of. docs/explorers.md shows how to write one."""

from descentlab.explorers.base.caption import Caption, number, scored, signed
from descentlab.explorers.base.code import Code, Trouble
from descentlab.explorers.base.controls import (
    Button,
    Choice,
    Controls,
    Ladder,
    Player,
    Slider,
    Text,
)
from descentlab.explorers.base.explorer import Explorer, Values

__all__ = [
    "Button",
    "Caption",
    "Choice",
    "Code",
    "Controls",
    "Explorer",
    "Ladder",
    "Player",
    "Slider",
    "Text",
    "Trouble",
    "Values",
    "number",
    "scored",
    "signed",
]
