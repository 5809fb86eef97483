"""Carry a learner's work into a newer edition of the same lesson."""

import ast
import copy
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import nbformat
from nbgrader.utils import compute_checksum

from descentlab_checks.course import cell_id
from descentlab_checks.saved.reading import Cell, Notebook
from descentlab_checks.saved.statements import parse


def _as_handed_out(cell: Cell) -> bool:
    """Is this a lesson's cell, of any edition, that the learner has left alone?"""
    if cell.id == cell_id(cell.id.partition("-")[0], cell.source):
        return True
    if not cell.grade_id:
        return False
    node = nbformat.from_dict(cell.saved | {"source": cell.source})
    try:
        return bool(node.metadata.nbgrader.checksum == compute_checksum(node))
    except (AttributeError, KeyError, TypeError, ValueError):
        return False


def _arguments(cell: Cell, name: str) -> int | None:
    for statement in parse(cell.source).statements:
        if statement.kind == "def" and name in statement.binds:
            node = ast.parse(statement.text).body[0]
            return len(node.args.args) if isinstance(node, ast.FunctionDef) else None
    return None


def _places(master: Notebook, saved: Notebook) -> list[int | None]:
    """For each saved cell, the master's cell that it is. No two cells share one."""
    places: list[int | None] = [None] * len(saved.cells)
    answers = [cell.grade_id for cell in master.cells if cell.flag("solution")]
    # From the surest sign to the weakest: other editors drop ids, metadata, or both.
    signs: tuple[Callable[[Cell], object], ...] = (
        lambda cell: cell.id,
        lambda cell: cell.grade_id,
        lambda cell: cell.source.strip(),
        lambda cell: (
            cell.kind == "code" and next((n for n in answers if f"def {n}(" in cell.source), "")
        ),
    )
    for sign in signs:
        free = {sign(cell): k for k, cell in enumerate(master.cells) if k not in places}
        for i, cell in enumerate(saved.cells):
            if places[i] is None and sign(cell):
                places[i] = free.pop(sign(cell), None)
    return places


def _with_work(new: Cell, old: Cell) -> dict[str, Any]:
    """The learner's text and outputs, under the new edition's id and metadata."""
    metadata = old.saved.get("metadata")
    metadata = (metadata if isinstance(metadata, dict) else {}) | new.saved["metadata"]
    return old.saved | {"id": new.id, "metadata": metadata}


def _as_own(cell: Cell, taken: set[str]) -> dict[str, Any]:
    """A cell that is the learner's from now on, and that nbgrader will not mistake for a slot."""
    own = copy.deepcopy(cell.saved)
    if cell.grade_id:
        for key in ("nbgrader", "deletable", "editable"):
            own["metadata"].pop(key, None)
    own["id"] = cell.id
    is_lessons = cell.grade_id == cell.id or cell.id.startswith(("text-", "demo-"))
    while is_lessons or not own["id"] or own["id"] in taken:
        own["id"], is_lessons = cell_id("mine", own["id"] + cell.source), False
    taken.add(own["id"])
    return own


def _opening(cell: Cell) -> str:
    return repr(cell.source.removeprefix("%%demo").strip().partition("\n")[0][:50])


def merge(master: Notebook, saved: Notebook) -> tuple[dict[str, Any], list[str]]:
    """The updated notebook's JSON, and a sentence for each thing that did not simply carry over."""
    cells = [cell.saved for cell in master.cells]
    added: dict[int, list[dict[str, Any]]] = defaultdict(list)  # by the master's cell above
    taken = {cell.id for cell in master.cells}
    notes, above = [], -1
    for old, place in zip(saved.cells, _places(master, saved), strict=True):
        if place is None:
            if _as_handed_out(old):
                continue
            added[above].append(_as_own(old, taken))
            if old.flag("solution") and old.grade_id not in {c.grade_id for c in master.cells}:
                notes.append(
                    f"{old.grade_id} is no longer set. Your answer stays as your own cell."
                )
            elif old.id.startswith(("text-", "demo-")):
                notes.append(
                    f"The lesson replaced a cell that you edited. Yours stays: {_opening(old)}"
                )
            continue
        above, new = place, master.cells[place]
        if old.source == new.source:
            cells[place] = _with_work(new, old)
        elif _as_handed_out(old):
            continue
        elif new.flag("locked"):
            added[above].append(_as_own(old, taken))
            notes.append(f"The locked cell {new.grade_id} was restored. Your version is below it.")
        else:
            cells[place] = _with_work(new, old)
            before, now = (_arguments(cell, new.grade_id) for cell in (old, new))
            if before is not None and now is not None and before != now:
                header = new.source.partition("\n")[0]
                notes.append(f"Your {new.grade_id} is kept, but the lesson asks for `{header}`.")
    merged = added[-1] + [each for k, cell in enumerate(cells) for each in (cell, *added[k])]
    metadata = saved.saved.get("metadata")
    metadata = master.saved["metadata"] | (metadata if isinstance(metadata, dict) else {})
    metadata["descentlab"] = master.saved["metadata"]["descentlab"]
    return master.saved | {"cells": merged, "metadata": metadata}, notes
