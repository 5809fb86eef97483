"""Separate Python environments, linked together from what is installed, with no download."""

import os
import shutil
import subprocess
import sys
from importlib import metadata
from importlib.util import cache_from_source
from pathlib import Path

from packaging.requirements import Requirement


def _needed(requirements, found, extra=""):
    for requirement in map(Requirement, requirements):
        if requirement.marker is None or requirement.marker.evaluate({"extra": extra}):
            distribution = metadata.distribution(requirement.name)
            for wanted in ("", *requirement.extras):
                if (distribution.name, wanted) not in found:
                    found[distribution.name, wanted] = distribution
                    _needed(distribution.requires or [], found, wanted)
    return found


def _link(source, target):
    if target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target)
    except OSError:
        shutil.copy(source, target)


def environment(folder, requirements, python=sys.executable):
    """A venv that holds these requirements, what they need, and nothing else."""
    subprocess.run([python, "-m", "venv", "--without-pip", folder], check=True)
    site = next(folder.glob("lib/python*/site-packages"))
    for distribution in _needed(requirements, {}).values():
        for file in distribution.files:
            source, target = Path(file.locate()), Path(os.path.normpath(site / file))
            if not source.is_file() or target.exists() or not target.is_relative_to(folder):
                continue
            if target.parent == folder / "bin":
                first, _, rest = source.read_bytes().partition(b"\n")
                if first.startswith(b"#!"):
                    target.write_bytes(f"#!{folder}/bin/python\n".encode() + rest)
                    target.chmod(0o755)
                continue
            _link(source, target)
            compiled = Path(cache_from_source(source))
            if source.suffix == ".py" and compiled.is_file():
                _link(compiled, Path(cache_from_source(target)))
    return folder
