"""Explorers in a real kernel: as nbconvert runs them, and as a front end runs a cell many times."""

import base64
import io
import json
import re

from jupyter_client.manager import run_kernel
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from PIL import Image

from explorers.driving import SET_UP, notebook
from explorers.gallery import GALLERY

CENSUS = """
import json, threading, gc, psutil, ipywidgets.widgets.widget, matplotlib.figure
print(json.dumps({
    "figures": sum(isinstance(o, matplotlib.figure.Figure) for o in gc.get_objects()),
    "widgets": len(ipywidgets.widgets.widget._instances),
    "threads": threading.active_count(),
    "megabytes": psutil.Process().memory_info().rss / 1e6,
}))"""


def test_without_a_browser_each_leaves_one_still_picture_and_no_widget():
    cells = {"set-up": SET_UP} | {name: f"GALLERY[{name!r}]()" for name in GALLERY}
    executed = NotebookClient(notebook(cells)).execute()
    assert "widgets" not in executed.metadata
    for cell in executed.cells[1:]:
        (output,) = cell.outputs
        assert set(output.data) == {"text/html", "text/plain"}
    page, _ = HTMLExporter().from_notebook_node(executed)
    pictures = re.findall(r'<img alt="[^"]{30,}"[^>]*base64,([^"]+)"', page)
    assert len(pictures) == len(GALLERY)
    for picture in pictures:
        assert Image.open(io.BytesIO(base64.b64decode(picture))).width > 1000


def test_running_a_cell_100_times_leaks_nothing():
    with run_kernel() as kernel:

        def run(code):
            messages = []
            reply = kernel.execute_interactive(code, allow_stdin=True, output_hook=messages.append)
            assert reply["content"]["status"] == "ok", reply["content"]
            return "".join(m["content"]["text"] for m in messages if m["msg_type"] == "stream")

        def census_after(runs):
            for _ in range(runs):
                run("descent_on_a_curve()")
            return json.loads(run(CENSUS))

        run("from descentlab.explorers.descent_on_a_curve import descent_on_a_curve")
        before, after = census_after(5), census_after(100)
    assert after.pop("megabytes") - before.pop("megabytes") < 30  # one figure's pixels are 8
    assert after == before
    assert after["figures"] == 1
    assert after["widgets"] > 10
