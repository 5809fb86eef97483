"""Fill in a page, and write a file so that it is never seen half written."""

import functools
import glob
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from descentlab.files import write_whole
from descentlab_checks.cards import prose


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("descentlab_grader"),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["prose"] = lambda text: Markup(prose(text))
    templates.filters["number"] = lambda value: f"{round(value, 2):g}"
    return templates


def render(template: str, **values: Any) -> bytes:
    return _templates().get_template(template).render(values).encode("utf-8", "replace")


def write_atomically(path: Path, content: bytes) -> None:
    """A file that already holds `content` is left alone."""
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    for left in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):  # by a killed run
        left.unlink(missing_ok=True)
    write_whole(path, content)
