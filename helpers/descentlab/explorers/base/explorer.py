"""An explorer: controls, a function that draws their values, and the frame that results."""

import contextlib
import html
import io
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.artist import Artist

from descentlab.explorers.base import notebook
from descentlab.explorers.base.caption import Caption
from descentlab.explorers.base.code import BOTH, COURSE, YOURS, Code, Trouble
from descentlab.explorers.base.controls import Choice, Control
from descentlab.explorers.base.screen import Screen
from descentlab.plots.style import DENSITY, Picture

Values = SimpleNamespace  # an attribute for each control


class Explorer:
    """Shows itself as a cell's last value: live in a browser, and as a still picture elsewhere.

    `draw(now)` updates the `moving` artists from the controls' values and returns the caption.
    `backdrop(now)` may change the rest of the figure. That is slow, so it is called only at the
    start and when whose code runs, or a value named in `backdrop_on`, has changed.
    `react(name, now)` hears of each control that is moved, and may return values to set.
    """

    def __init__(
        self,
        figure: Picture,
        draw: Callable[[Values], Caption],
        *,
        moving: Sequence[Artist],
        controls: Mapping[str, Control],
        code: Code | None = None,
        backdrop: Callable[[Values], None] | None = None,
        backdrop_on: Sequence[str] = (),
        react: Callable[[str, Values], Mapping[str, Any] | None] | None = None,
    ) -> None:
        self.figure = figure
        self.code = code or Code()
        self.controls = dict(controls)
        if self.code.comparable:
            self.controls["whose"] = Choice("Code", (YOURS, COURSE, BOTH), YOURS)
        self.values: dict[str, Any] = {name: c.start for name, c in self.controls.items()}
        self._draw, self._backdrop, self._react = draw, backdrop, react
        self._backdrop_on = backdrop_on
        self._backdrop_for: list[Any] | None = None
        self._backdrop_trouble: Caption | None = None
        self._screen = Screen(figure, moving)
        self.panel: Any = None
        # A print left in a function would otherwise bury the picture under thousands of lines.
        with contextlib.redirect_stdout(io.StringIO()):
            self._render()
        notebook.close_when_cell_runs_again(self)

    @property
    def frame(self) -> bytes:
        """The picture as it stands, as JPEG."""
        return self._screen.jpeg()

    @property
    def draft(self) -> bytes:
        """The same at ordinary density, which a browser decodes much sooner."""
        return self._screen.jpeg(shrink=DENSITY)

    def set(self, **values: Any) -> None:
        """Move controls, as a hand would, and draw one new frame."""
        for name, value in values.items():
            if name not in self.controls:
                raise TypeError(f"No control is called {name}. Try: {', '.join(self.controls)}.")
            self.values[name] = value
            if self._react:
                self.values.update(self._react(name, Values(**self.values)) or {})
        self._render()
        if self.panel:
            self.panel.show()

    def close(self) -> None:
        """Let go of everything: IPython's `Out` keeps each explorer that a cell ended with."""
        if self.panel:
            self.panel.close()
        vars(self).clear()
        self.panel = None

    def _render(self) -> None:
        now = Values(**self.values)
        whose = self.values.get("whose", YOURS)
        self.code.whose = COURSE if whose == COURSE else YOURS
        with np.errstate(all="ignore"):
            self._refresh_backdrop(now)
            self._screen.wipe()
            ghost = ""
            if whose == BOTH:
                self.code.whose = COURSE
                theirs = self._attempt(self._draw_moving, now)
                note = "" if theirs.mood == "plain" else theirs.note  # the question is asked once
                ghost = Caption(theirs.formula, note, theirs.mood).html("The course's (faint)")
                self._screen.fade()
                self.code.whose = YOURS
            self.caption = self._backdrop_trouble or self._attempt(self._draw_moving, now)
        self.words = self.caption.html("Yours" if ghost else "") + ghost

    def _refresh_backdrop(self, now: Values) -> None:
        wanted = [self.values[name] for name in self._backdrop_on]
        wanted += [self.code.whose] if self._backdrop else []
        if wanted != self._backdrop_for:
            self._backdrop_trouble = self._backdrop and self._attempt(self._backdrop, now)
            self._screen.draw_backdrop()
            self._backdrop_for = wanted

    def _draw_moving(self, now: Values) -> Caption:
        caption = self._draw(now)
        self._screen.draw_moving()
        return caption

    def _attempt(self, drawing: Callable[[Values], Any], now: Values) -> Any:
        try:
            return drawing(now)
        except Trouble as trouble:
            # An explorer keeps the function it was handed, however the notebook has changed since.
            mend = str(trouble).startswith("Your ")
            remedy = " (Once it is mended, run its cell and then this one.)" if mend else ""
            return Caption("", f"{trouble}{remedy}", "bad")
        except Exception as error:
            # Raised in a widget's handler, it would reach only the log console, which nobody reads.
            return Caption("", f"This could not be drawn. {type(error).__name__}: {error}", "bad")

    def _ipython_display_(self) -> None:
        if not hasattr(self, "figure"):
            print("This explorer was closed when its cell ran again.")
            return
        words = f"{self.words}<div>{html.escape(self.code.credit())}</div>"
        if notebook.has_browser() and not self.panel:
            from descentlab.explorers.base.panel import Panel  # ipywidgets is slow to import

            self.panel = Panel(self)
        notebook.show(self.figure, self.frame, words, self.panel and self.panel.box)
