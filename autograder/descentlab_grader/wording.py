"""Counts and lists, as they read in a message."""

from collections.abc import Sequence


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 8) -> str:
    """The first few names. Control characters are escaped, since students choose some names."""
    shown = ", ".join(name if name.isprintable() else ascii(name) for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
