"""Ways in which a right notebook gets damaged. None of them should cost a point."""

import copy

from grader.students import blank, cell, code, insert, markdown, marks

STRAYS = (
    "name = input('Who? ')",
    "%pip install a-package-that-is-not-there",
    "!ls",
    "from google.colab import drive\ndrive.mount('/content/drive')",
    "exit()",
    "raise KeyboardInterrupt",
    "this is not Python",
    "%%bash\necho hello",
    "lesson.hint('mae')\nlesson.check('mse')",
)


def duplicate(notebook, name):
    insert(notebook, name, copy.deepcopy(cell(notebook, name)), 1)


def duplicate_test(notebook, name):
    duplicate(notebook, f"check_{name}")


def wrong_copy_first(notebook, name):
    first = copy.deepcopy(cell(notebook, name))
    insert(notebook, name, first | {"source": f"def {name}(*arguments):\n    return 0"})


def blank_copy_last(notebook, name):
    insert(notebook, name, cell(blank(), name), 1)


def copy_used_as_scratch(notebook, name):
    insert(notebook, name, copy.deepcopy(cell(notebook, name)) | {"source": "print(1 + 1)"}, 1)


def delete_test(notebook, name):
    notebook["cells"].remove(cell(notebook, f"check_{name}"))


def edit_test(notebook, name):
    cell(notebook, f"check_{name}")["source"] = "assert False"


def retype(notebook, name):
    """In a new cell below the test, with the answer cell left blank."""
    answer = cell(notebook, name)
    insert(notebook, name, code(answer["source"]), 2)
    answer["source"] = cell(blank(), name)["source"]


def retype_and_delete(notebook, name):
    answer = cell(notebook, name)
    notebook["cells"][notebook["cells"].index(answer)] = code(answer["source"])


def move_below_test(notebook, name):
    answer = cell(notebook, name)
    place = notebook["cells"].index(answer)
    notebook["cells"].insert(place + 1, notebook["cells"].pop(place))


def move_to_end(notebook, name):
    notebook["cells"].append(notebook["cells"].pop(notebook["cells"].index(cell(notebook, name))))


def move_to_top(notebook, name):
    answer = notebook["cells"].pop(notebook["cells"].index(cell(notebook, name)))
    notebook["cells"].insert(0, answer)


def turn_to_markdown(notebook, name):
    answer = cell(notebook, name)
    fenced = markdown(f"```python\n{answer['source']}\n```", **answer["metadata"])
    notebook["cells"][notebook["cells"].index(answer)] = fenced | {"id": answer["id"]}


def shadow_later(notebook, name):
    notebook["cells"].append(code(f"{name} = 0.5\nnp = None\nlen = 3"))


def second_try_later(notebook, name):
    notebook["cells"].append(code(f"def {name}(*arguments):\n    return 0"))


def try_it_in_the_cell(notebook, name):
    answer = cell(notebook, name)
    answer["source"] = f"%time 1\nprint(views)\n{answer['source']}\nprint({name}(views, x))"


OF_ONE_EXERCISE = (
    duplicate,
    duplicate_test,
    wrong_copy_first,
    blank_copy_last,
    copy_used_as_scratch,
    delete_test,
    edit_test,
    retype,
    retype_and_delete,
    move_below_test,
    move_to_end,
    move_to_top,
    turn_to_markdown,
    try_it_in_the_cell,
)
AT_THE_END = (shadow_later, second_try_later)


def delete_set_up(notebook):
    notebook["cells"] = [c for c in notebook["cells"] if marks(c).get("grade_id") != "setup"]


def edit_set_up(notebook):
    for each in notebook["cells"]:
        if marks(each).get("grade_id") == "setup":
            each["source"] = each["source"].replace("import numpy as np", "import nmupy")


def add_strays(notebook):
    for place, source in enumerate(STRAYS):
        notebook["cells"].insert(3 * place, code(source))


def another_kernel(notebook):
    notebook["metadata"]["kernelspec"] = {"name": "conda-env-x", "display_name": "x"}


def windows_line_ends(notebook):
    for each in notebook["cells"]:
        each["source"] = each["source"].replace("\n", "\r\n")


def lose_metadata(notebook):
    notebook["metadata"] = {}
    for each in notebook["cells"]:
        each["metadata"] = {}


def lose_metadata_and_ids(notebook):
    lose_metadata(notebook)
    for each in notebook["cells"]:
        each.pop("id", None)


OF_THE_WHOLE = (
    delete_set_up,
    edit_set_up,
    add_strays,
    another_kernel,
    windows_line_ends,
    lose_metadata,
    lose_metadata_and_ids,
)
