"""Put the solved notebooks in the wheel, without the packages that share their folder."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SolvedNotebooks(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # reads them from the checkout
            return
        for path in Path(self.root, "solutions").glob("*.ipynb"):
            build_data["force_include"][str(path)] = f"descentlab_course/solutions/{path.name}"
