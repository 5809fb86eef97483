"""Make a class folder: an nbgrader course with one assignment a lesson.

In a folder that is already a course, it adds the lessons that are missing and overwrites nothing.
The folder holds the solutions, so keep it from students.
"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the class folder to make")


def run(arguments: argparse.Namespace) -> int:
    from descentlab_grader.founding import found_class

    folder = arguments.folder
    added = found_class(folder)
    if not added:
        print(f"{folder} already has every lesson. Nothing was changed.")
        return 0
    print(f"Added {len(added)} lessons, with their solutions, to {folder}. Next:")
    print(f"  descentlab class handout {folder} {added[0]}")
    print(f"  descentlab class grade {folder} {added[0]} SUBMISSIONS")
    print(f"  descentlab class export {folder}")
    return 0
