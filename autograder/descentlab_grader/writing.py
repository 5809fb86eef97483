"""Write the class folder's files so that a regrade touches only those that change."""

import glob
from pathlib import Path

from descentlab.files import write_whole


def write_if_changed(path: Path, content: bytes) -> None:
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    for left in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):  # by a killed run
        left.unlink(missing_ok=True)
    write_whole(path, content)
