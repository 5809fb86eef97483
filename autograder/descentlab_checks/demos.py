"""Run a `%%demo` cell, lending the course's version of any exercise that has not passed."""

import ast
from collections.abc import Mapping
from typing import Any

from descentlab_checks.cards import show_note
from descentlab_checks.errors import Problem
from descentlab_checks.versions import StandIn, Versions


def _execute(source: str, filename: str, namespace: dict[str, Any]) -> Any:
    """As a notebook does: the value of a last expression is the cell's value."""
    tree = ast.parse(source, filename)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, filename, "exec"), namespace)
    if not isinstance(last, ast.Expr):
        return None
    return eval(compile(ast.Expression(last.value), filename, "eval"), namespace)


def run_demo(
    source: str, filename: str, namespace: dict[str, Any], unpassed: Mapping[str, Versions]
) -> Any:
    lent: set[str] = set()
    running = True

    def on_use(name: str) -> None:
        if running and name not in lent:
            lent.add(name)
            partner = unpassed[name].waits_for
            yours = f"it must agree with `{partner}`, and yours" if partner else "yours"
            show_note(f"Using the course's `{name}` here, because {yours} has not passed yet.")

    own = {name: namespace[name] for name in unpassed if name in namespace}
    stand_ins = {name: StandIn(versions, on_use) for name, versions in unpassed.items()}
    namespace.update(stand_ins)
    try:
        return _execute(source, filename, namespace)
    except Problem as problem:
        show_note(str(problem))
    except KeyboardInterrupt:
        show_note("Stopped. Run the cell again to start it afresh.")
    except NameError as error:
        if not any(versions.reference is None for versions in unpassed.values()):
            raise
        show_note(f"This needs `{error.name}` from a cell above, which waits for an exercise.")
    finally:
        running = False
        for name, stand_in in stand_ins.items():
            if namespace.get(name) is stand_in:
                del namespace[name]
                namespace.update({name: own[name]} if name in own else {})
    return None
