"""Find the learner's work in a saved notebook, and rebuild the notebook around it.

The master is the notebook as it was handed out. Its cells that carry a `grade_id` are slots:
answers, which the learner fills, and tests and locked cells, which always come from the master.
"""

import itertools
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from descentlab_checks.saved.ordering import place_slots
from descentlab_checks.saved.reading import Cell, Notebook, Unreadable
from descentlab_checks.saved.statements import parse

_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_REPAIRS = {
    "missing": "Put back what was deleted: {}.",
    "edited": "Restored what was edited: {}.",
    "copied": "Kept one copy of {}.",
    "moved": "Put back in order: {}.",
    "answer_copied": "Took the last filled-in copy of {}.",
    "answer_missing": "Found no cell that answers {}.",
    "retyped": "Changed back the cell type of {}.",
    "elsewhere": "Found the answer to {} in another cell.",
}


@dataclass(frozen=True)
class Part:
    """One cell of the rebuilt notebook."""

    #: "answer", "test" or "locked" for a slot; "demo" or "given" for the master's other cells;
    #: "own" for a cell that the learner added or changed.
    role: str
    cell: Cell
    #: The master's cell that it stands for.
    slot: Cell | None = None
    attempted: bool = False


@dataclass(frozen=True)
class Work:
    parts: tuple[Part, ...]
    #: What had to be put right, a sentence each.
    repairs: tuple[str, ...]

    @property
    def answers(self) -> dict[str, Part]:
        return {p.slot.grade_id: p for p in self.parts if p.slot and p.role == "answer"}


def role_of(slot: Cell) -> str:
    if slot.flag("solution"):
        return "answer"
    return "test" if slot.flag("grade") and slot.kind == "code" else "locked"


def find_work(
    master: Notebook,
    saved: Notebook,
    solved: Mapping[str, frozenset[str]] | None = None,
    revised: Collection[str] = (),
) -> Work:
    """Rebuild `saved` from `master`, or raise `Unreadable` if it is some other notebook.

    `solved` gives the names that each answer binds, where its blank cell does not show them.
    `revised` names slots that have changed since release, which is no fault of the learner's.
    """
    if saved.lesson and master.lesson and saved.lesson != master.lesson:
        raise Unreadable(f"It is the notebook of {saved.lesson}, not of {master.lesson}.")
    return _Search(master, saved, solved or {}).work(revised)


def _same(one: str, other: str) -> bool:
    return one == other or one.split() == other.split()


def _as_code(cell: Cell) -> str:
    return cell.source if cell.kind == "code" else _FENCE.sub("", cell.source)


class _Search:
    def __init__(
        self, master: Notebook, saved: Notebook, solved: Mapping[str, frozenset[str]]
    ) -> None:
        self.master, self.solved = master, solved
        self.slots = [cell for cell in master.cells if cell.grade_id]
        self.cells = list(saved.cells)
        #: For each saved cell, the master's cell that it is a copy of.
        self.origins = self._origins()
        self.places: dict[str, int] = {}
        self.filled: dict[str, Part] = {}
        self.dropped: set[int] = set()
        self.repairs: dict[str, list[str]] = {kind: [] for kind in _REPAIRS}

    def _origins(self) -> list[Cell | None]:
        cells = self.master.cells
        by_mark = {cell.grade_id: cell for cell in self.slots}
        by_id = {cell.id: cell for cell in cells if cell.id}
        by_source: dict[str, list[Cell]] = {}
        for cell in cells:
            # Blank answers all read alike, unless they name their function.
            is_known = not cell.flag("solution") or (cell.kind == "code" and "def " in cell.source)
            if cell.source.strip() and is_known:
                by_source.setdefault(cell.source.strip(), []).append(cell)
        marked = {cell.grade_id for cell in self.cells}
        origins = []
        for cell in self.cells:
            origin = by_mark.get(cell.grade_id) or by_id.get(cell.id)
            if origin is None:
                # Cells with the same text are matched in order.
                twins = by_source.get(cell.source.strip(), [])
                origin = twins.pop(0) if len(twins) > 1 else next(iter(twins), None)
                is_held = origin and origin.grade_id and origin.grade_id in marked
                if origin and is_held and not origin.flag("solution"):
                    origin = None
            origins.append(origin)
        return origins

    def _copies(self, cell: Cell) -> list[int]:
        return [i for i, origin in enumerate(self.origins) if origin is cell]

    def work(self, revised: Collection[str]) -> Work:
        for slot in self.slots:
            if role_of(slot) != "answer":
                self._restore(slot)
        for slot in self.slots:
            if role_of(slot) == "answer":
                self._answer(slot)
        graded = [slot for slot in self.slots if role_of(slot) != "locked"]
        if graded and not any(slot.grade_id in self.places for slot in graded):
            raise Unreadable("It holds none of this assignment's exercises.")
        parts = self._in_order()
        repairs = [
            _REPAIRS[kind].format(", ".join(dict.fromkeys(named)))
            for kind, names in self.repairs.items()
            if (named := [name for name in names if name not in revised])
        ]
        noted = self.repairs["elsewhere"]
        if any(self.cells[i].grade_id != n for n, i in self.places.items() if n not in noted):
            repairs.append("Knew cells that had lost their metadata by id, content or place.")
        return Work(parts, tuple(repairs))

    def _restore(self, slot: Cell) -> None:
        name, copies = slot.grade_id, self._copies(slot)
        self.filled[name] = Part(role_of(slot), slot, slot)
        if not copies:
            self.repairs["missing"].append(name)
            return
        self.places[name] = copies[-1] if role_of(slot) == "test" else copies[0]
        if len(copies) > 1:
            self.repairs["copied"].append(name)
        given = {each.text for each in parse(slot.source).statements}
        for i in copies:
            cell = self.cells[i]
            self.dropped.add(i)
            visible = cell.source.partition("### BEGIN HIDDEN TESTS")[0]  # a solved notebook's
            if cell.kind == slot.kind and _same(visible, slot.source):
                continue
            self.repairs["edited"].append(name)
            # An import or a function typed into a locked cell is still the learner's work.
            statements = parse(cell.source).statements if cell.kind == "code" else ()
            added = [s.text for s in statements if s.kind != "other" and s.text not in given]
            if added:
                self.cells[i] = Cell("code", "\n".join(added), grade_id=cell.grade_id)
                self.origins[i] = None
                self.dropped.remove(i)

    def _is_attempt(self, i: int, slot: Cell) -> bool:
        source = self.cells[i].source
        if not source.strip() or _same(source, slot.source):
            return False
        code = parse(_as_code(self.cells[i]))
        return (
            slot.kind != "code" or bool(code.error) or not all(s.is_stub for s in code.statements)
        )

    def _defines(self, i: int, names: frozenset[str], *kinds: str) -> bool:
        cell = self.cells[i]
        if not any(name in cell.source for name in names):
            return False
        statements = [s for s in parse(_as_code(cell)).statements if not s.is_stub]
        return any(s.binds & names and (not kinds or s.kind in kinds) for s in statements)

    def _by_place(self, slot: Cell) -> list[int]:
        """With no id and no name to go by, an answer is what follows its question."""
        index = next(i for i, cell in enumerate(self.master.cells) if cell is slot)
        before = self.master.cells[index - 1] if index else slot
        start = self.places.get(before.grade_id, next(iter(self._copies(before)), None))
        if start is None:
            return []
        found = []
        for i in range(start + 1, len(self.cells)):
            if self.origins[i] is not None or i in self.places.values():
                break
            if self.cells[i].kind == slot.kind:
                found.append(i)
        following = self.master.cells[index + 1 : index + 2]
        return found[:1] if following and following[0].flag("solution") else found

    def _answer(self, slot: Cell) -> None:
        name, copies = slot.grade_id, self._copies(slot)
        attempts = [i for i in copies if self._is_attempt(i, slot)]
        if slot.kind == "code":
            attempts = self._code_attempts(slot, copies, attempts)
        if not attempts and (not copies or slot.kind != "code"):
            following = [i for i in self._by_place(slot) if i not in self.dropped]
            attempts = [i for i in following if self._is_attempt(i, slot)]
            copies = copies or [i for i in following if i not in attempts]
            if slot.kind != "code" and len(attempts) > 1:
                text = "\n\n".join(self.cells[i].source for i in attempts)
                self.cells[attempts[-1]] = replace(self.cells[attempts[-1]], source=text)
                self.dropped.update(attempts)
        taken = set(self.places.values()) & self.dropped
        self.dropped.update(i for i in copies if not self._is_attempt(i, slot))
        if len(copies) > 1:
            self.repairs["answer_copied"].append(name)
        if not attempts and not copies:
            self.repairs["answer_missing"].append(name)
            self.filled[name] = Part("answer", slot, slot)
            return
        chosen = self.places[name] = (attempts or copies)[-1]
        cell = self.cells[chosen]
        source = _as_code(cell) if slot.kind == "code" else cell.source
        if chosen in taken:
            source = "# Answered in the same cell as another exercise."
        if cell.kind != slot.kind:
            self.repairs["retyped"].append(name)
        if copies and chosen not in copies:
            self.repairs["elsewhere"].append(name)
        self.dropped.add(chosen)
        answer = replace(cell, kind=slot.kind, source=source)
        self.filled[name] = Part("answer", answer, slot, bool(attempts))

    def _code_attempts(self, slot: Cell, copies: list[int], attempts: list[int]) -> list[int]:
        """The cells that could be the answer, the one that counts last."""
        names = parse(slot.source).binds("def") or self.solved.get(slot.grade_id, frozenset())
        defining = [i for i in attempts if self._defines(i, names)]
        others = [
            i
            for i, origin in enumerate(self.origins)
            if i not in copies
            and (origin is None or origin.is_demo or origin.flag("solution"))
            and (self.cells[i].kind == "code" or not defining)
            and self._defines(i, names, *(("def",) if attempts or origin else ()))
        ]
        later = itertools.dropwhile(lambda each: each is not slot, self.slots)
        test = next((each.grade_id for each in later if role_of(each) == "test"), "")
        # As in Run All, a second try below the test does not replace what the test saw.
        above = [i for i in others if i < self.places.get(test, len(self.cells))]
        return sorted(defining + above) or others or attempts

    def _in_order(self) -> tuple[Part, ...]:
        slots = [self.filled[slot.grade_id] for slot in self.slots]
        kinds = [(p.role if p.cell.kind == "code" else "text") for p in slots]
        found = [self.places.get(slot.grade_id) for slot in self.slots]
        places = place_slots(kinds, found, len(self.cells))
        for slot, was, now in zip(self.slots, found, places, strict=True):
            self.repairs["moved"] += [slot.grade_id] if was not in (None, now) else []
        placed = [(places[k], k, part) for k, part in enumerate(slots)]
        placed += [(i, -1, self._other(i)) for i in range(len(self.cells)) if i not in self.dropped]
        return tuple(part for _, _, part in sorted(placed, key=lambda each: each[:2]))

    def _other(self, i: int) -> Part:
        cell, origin = self.cells[i], self.origins[i]
        is_demo = cell.is_demo or (cell.kind == "code" and origin and origin.is_demo)
        if self.master.lesson and is_demo:
            return Part("demo", cell, origin)
        given = origin and not origin.grade_id and origin.kind == cell.kind
        given = given and origin and _same(cell.source, origin.source)
        return Part("given" if given else "own", cell)
