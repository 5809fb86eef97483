import shutil

import pytest

from grader.students import LESSON, new_class


@pytest.fixture(scope="session")
def copy_of_class(tmp_path_factory):
    """Makes class folders that hold lesson 01. A new gradebook is slow to make, so it is copied."""
    template = new_class(tmp_path_factory.mktemp("template"), LESSON)

    def copy(**settings):
        root = tmp_path_factory.mktemp("class") / "my class"
        shutil.copytree(template, root)
        with (root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
            config.writelines(f"c.DescentLab.{key} = {value}\n" for key, value in settings.items())
        return root

    return copy


@pytest.fixture
def root(copy_of_class):
    return copy_of_class()
