"""Run the reference and each mistake on an exercise's inputs, and keep only their values."""

import inspect
import json
import zlib
from collections.abc import Iterator
from dataclasses import fields
from importlib import import_module
from types import CodeType
from typing import Any

import numpy as np

from descentlab_checks.course import LESSONS, module_name, reference_module
from descentlab_checks.exercise import DAY_BY_DAY, Exercise, Observation
from descentlab_checks.observing import observe
from descentlab_checks.questions import seal
from descentlab_checks.records import from_record
from descentlab_checks.values import encode_input
from descentlab_exercises.definition import (
    Contest,
    Definition,
    Function,
    Inputs,
    Question,
    answer_with,
    solved_namespace,
)
from descentlab_reference import shapes

VISIBLE_SEED, HIDDEN_SEED = 0, 710_443


def definitions(lesson: str) -> list[Definition | Question | Contest]:
    return list(import_module(f"descentlab_exercises.{module_name(lesson)}").EXERCISES)


def code_definitions(lesson: str) -> list[Definition]:
    return [each for each in definitions(lesson) if isinstance(each, Definition)]


def drawn(definition: Definition, seed: int, draws: int) -> list[Inputs]:
    rng = np.random.default_rng([seed, zlib.crc32(definition.name.encode())])
    return [definition.draw(rng) for _ in range(draws)]


def _rounded(data: Any) -> Any:
    """Numbers cut to the digits that processors agree on."""
    return json.loads(json.dumps(data), parse_float=lambda text: float(f"{float(text):.12g}"))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


class PublicCode:
    """The source that a learner's check needs. It refuses any of this lesson's answers."""

    def __init__(self, lesson: str) -> None:
        self.sources: dict[str, str] = {}
        self._allowed = {reference_module(name) for name in LESSONS[: LESSONS.index(lesson)]}

    def name_of(self, function: Function) -> str:
        name, module = function.__name__, getattr(function, "__module__", None) or "numpy"
        if not module.startswith("descentlab_exercises"):
            if module.startswith("descentlab_reference") and module not in self._allowed:
                raise ValueError(f"{name} is an answer, so a probe, judge or input cannot use it")
            return f"{module}:{name}"
        if function.__qualname__ != name or not name.isidentifier():
            raise ValueError(f"{function.__qualname__} must be a module-level def to be recorded")
        if name not in self.sources:
            self.sources[name] = inspect.getsource(function)
            for used in _names_in(function.__code__):
                # The names of shapes occur only in annotations, which a record never evaluates.
                if used in function.__globals__ and used not in ("np", *vars(shapes)):
                    self._add(used, function.__globals__[used])
        return name

    def _add(self, name: str, value: Any) -> None:
        if inspect.ismodule(value):
            self.sources[name] = f"import {value.__name__} as {name}"
        elif not callable(value):
            self.sources[name] = f"{name} = {value!r}"
        elif ":" in (found := self.name_of(value)):
            self.sources[name] = f"from {found.replace(':', ' import ')} as {name}"

    def lines(self) -> list[str]:
        return "\n".join(self.sources.values()).splitlines()


def _days(contest: Contest, hidden: bool) -> dict[str, Any]:
    """The labels are real counts, so nothing has to be run to record them."""
    cases, bars = [], []
    for is_hidden in (False, True)[: 1 + hidden]:
        days, bar = contest.series(is_hidden)
        bars.append(bar)
        for inputs, label in days:
            encoded = {key: encode_input(value, str) for key, value in inputs.items()}
            cases.append(
                {"inputs": encoded, "expected": label, "mistakes": [], "hidden": is_hidden}
            )
    return {"probe": DAY_BY_DAY, "bars": bars, "cases": cases}


def _outline(
    definition: Definition | Question | Contest, code: PublicCode, hidden: bool
) -> dict[str, Any]:
    """Everything but the values."""
    shared = {field.name for field in fields(Exercise)} & set(dir(definition))
    outline = {name: getattr(definition, name) for name in sorted(shared)}
    outline = {"name": definition.name} | outline
    if isinstance(definition, Contest):
        return outline | _days(definition, hidden)
    cases: list[tuple[Inputs, bool]] = [({}, False)]
    if isinstance(definition, Question):
        outline["replies"] = seal(definition.right, dict(definition.replies))
    else:
        outline["mistakes"] = [[each.name, each.message] for each in definition.mistakes]
        for role in ("probe", "judge"):
            outline[role] = outline[role] and code.name_of(outline[role])
        visible = [*definition.examples, *drawn(definition, VISIBLE_SEED, definition.visible_draws)]
        cases = [(inputs, False) for inputs in visible]
        if hidden:
            unseen = drawn(definition, HIDDEN_SEED, definition.hidden_draws)
            cases += [(inputs, True) for inputs in (*definition.hidden_examples, *unseen)]
    outline["cases"] = [
        {
            "inputs": {key: encode_input(value, code.name_of) for key, value in inputs.items()},
            "expected": None,
            "mistakes": [],
            "hidden": is_hidden,
        }
        for inputs, is_hidden in cases
    ]
    return dict(_rounded(outline))


def _behaviour(seen: Observation) -> Any:
    """An observation without anything that quotes the code."""
    if "error" in seen:
        return {"error": {"type": seen["error"]["type"], "text": seen["error"]["text"]}}
    kept = {key: note for key, note in seen.items() if key in ("value", "changed")}
    return kept | ({"warning": ""} if "warning" in seen else {})  # its words vary with NumPy


def record(lesson: str, *, hidden: bool) -> dict[str, Any]:
    code = PublicCode(lesson)
    outlines = {each.name: _outline(each, code, hidden) for each in definitions(lesson)}
    whole = {"lesson": lesson, "code": code.lines(), "exercises": list(outlines.values())}
    exercises = from_record(whole)
    namespace = solved_namespace(code_definitions(lesson))
    for definition in code_definitions(lesson):
        exercise, cases = exercises[definition.name], outlines[definition.name]["cases"]
        for case in cases:
            seen = observe(namespace, exercise, case["inputs"])
            if "error" in seen:
                raise ValueError(f"The reference {definition.name} raised {seen['error']}")
            case["expected"] = seen["value"]
        right = namespace[definition.name]
        for mistake in definition.mistakes:
            answer_with(definition, mistake.wrong, namespace)
            for case in cases:
                case["mistakes"].append(_behaviour(observe(namespace, exercise, case["inputs"])))
        namespace[definition.name] = right
    return dict(_rounded(whole))
