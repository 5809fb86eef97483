"""An explorer's widgets.

Frames are drawn inside the widgets' handlers. The browser sends a control's next value only once
the last has been dealt with, and drops those between, so a fast drag builds no queue. The clock
that plays runs in the browser too, under the same rule: no thread is needed, and none can leak.
"""

import asyncio
import html
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from traitlets import Unicode

from descentlab.explorers.base.controls import Button, Choice, Control, Ladder, Player, Slider, Text
from descentlab.plots.style import PICTURE_CSS, PIXELS_PER_INCH, data_url

if TYPE_CHECKING:
    from descentlab.explorers.base.explorer import Explorer

_CSS = PICTURE_CSS + files(__package__).joinpath("panel.css").read_text(encoding="utf-8")
_SETTLE_SECONDS = 0.15
_ROOM_FOR_BUTTONS = 32  # letters; choices with more go in a menu


class _Image(widgets.Image):  # type: ignore[misc]
    # An Image has no alt. Its tooltip names it instead, but is set only if this trait is there.
    description = Unicode("").tag(sync=True)


class Panel:
    def __init__(self, explorer: "Explorer") -> None:
        self._explorer = explorer
        self._made: list[Any] = []
        self._inputs: dict[str, Any] = {}
        self._showing = False
        self._clock: Any = None
        self._sharpening: asyncio.TimerHandle | None = None
        # One layout for all: each widget's own would be another message at the start.
        self._layout = widgets.Layout()
        rows = {name: self._control(name, control) for name, control in explorer.controls.items()}
        self._picture = self._make(
            _Image,
            "picture",
            format="url",  # bytes would become a blob, which the browser has to fetch back
            width=round(explorer.figure.get_figwidth() * PIXELS_PER_INCH),
            height=round(explorer.figure.get_figheight() * PIXELS_PER_INCH),
            tooltip=explorer.figure.describe(),
        )
        self._words = self._make(widgets.HTML, "words")
        self._credit = self._make(widgets.HTML, "credit")
        footer = [self._credit, *([rows.pop("whose")] if "whose" in rows else [])]
        parts = [
            self._make(widgets.HTML, "css", value=f"<style>{_CSS}</style>"),
            self._make(widgets.Box, "controls", children=list(rows.values())),
            self._picture,
            self._words,
            self._make(widgets.Box, "footer", children=footer),
        ]
        self.box = self._make(widgets.VBox, "explorer", children=parts)
        self.show()

    def show(self) -> None:
        """Send whatever differs from what the browser has, the picture first."""
        explorer = self._explorer
        self._send_picture()
        self._words.value = explorer.words
        self._credit.value = html.escape(explorer.code.credit())
        self._showing = True
        try:
            for name, widget in self._inputs.items():
                if _tidy(widget.value) != explorer.values[name]:
                    widget.value = explorer.values[name]
        finally:
            self._showing = False
        if self._clock and (explorer.caption.mood == "bad" or explorer.caption.finished):
            self._play(False)

    def _send_picture(self) -> None:
        """A draft while the controls move, and the full density once they have come to rest."""
        if self._sharpening:
            self._sharpening.cancel()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # no kernel, so nothing would follow a draft
            loop = None
        if loop and self._picture.value:
            self._picture.value = data_url(self._explorer.draft, "jpeg").encode()
            self._sharpening = loop.call_later(_SETTLE_SECONDS, self._sharpen)
        else:
            self._sharpen()

    def _sharpen(self) -> None:
        self._picture.value = data_url(self._explorer.frame, "jpeg").encode()

    def close(self) -> None:
        if self._sharpening:
            self._sharpening.cancel()
        if self._clock:
            self._play(False)
        for widget in self._made:
            if hasattr(widget, "style"):
                widget.style.close()
            widget.close()
        self._layout.close()

    def _make(self, kind: Any, css_class: str, **traits: Any) -> Any:
        widget = kind(layout=self._layout, _dom_classes=[f"descentlab-{css_class}"], **traits)
        self._made.append(widget)
        return widget

    def _button(self, label: str, press: Any) -> Any:
        button = self._make(widgets.Button, "button", description=label)
        button.on_click(lambda _: press())
        return button

    def _control(self, name: str, control: Control) -> Any:
        explorer = self._explorer
        if isinstance(control, Button):
            return self._button(
                control.label, lambda: explorer.set(**{name: explorer.values[name] + 1})
            )
        if isinstance(control, Player):
            return self._player(name, control)
        return self._input(name, control)

    def _input(self, name: str, control: Slider | Ladder | Choice | Text) -> Any:
        kind, traits = _widget_for(control)
        value = self._explorer.values[name]
        widget = self._make(kind, "control", description=control.label, value=value, **traits)

        def moved(change: Any) -> None:
            if not self._showing:
                self._explorer.set(**{name: _tidy(change.new)})

        widget.observe(moved, "value")
        self._inputs[name] = widget
        return widget

    def _player(self, name: str, player: Player) -> Any:
        explorer = self._explorer

        goal = player.last

        def advance() -> None:
            explorer.set(**{name: min(explorer.values[name] + player.stride, goal)})
            if explorer.values[name] >= goal:
                self._play(False)

        def tick(_: Any) -> None:
            if self._clock.playing:  # one may have been on its way when Pause was pressed
                advance()

        def play_or_pause() -> None:
            nonlocal goal
            goal = player.last
            if not self._clock.playing and explorer.values[name] == player.last:
                explorer.set(**{name: 0})
            self._play(not self._clock.playing)

        def step() -> None:
            nonlocal goal
            goal = min(explorer.values[name] + 1, player.last)
            advance()
            if explorer.values[name] < goal and explorer.caption.mood != "bad":
                self._play(True)  # `react` held the count back: its work is not done yet

        def reset() -> None:
            self._play(False)
            explorer.set(**{name: 0})

        self._clock = self._make(
            widgets.Play, "clock", max=10**9, interval=1000 // player.per_second
        )
        self._clock.observe(tick, "value")
        self._play_button = self._button("Play", play_or_pause)
        self._play_button.button_style = "primary"
        parts = [self._play_button, self._button("Step", step), self._button("Reset", reset)]
        if player.slider:
            parts.append(self._input(name, Slider(player.label, 0, player.last, 1, player.start)))
        return self._make(widgets.Box, "player", children=[*parts, self._clock])

    def _play(self, playing: bool) -> None:
        self._clock.playing = playing
        self._play_button.description = "Pause" if playing else "Play"


def _tidy(value: Any) -> Any:
    """The browser's slider gives 0.00999999999999998 for 0.01, and 2e-17 for 0."""
    return round(value, 10) if isinstance(value, float) else value


def _widget_for(control: Slider | Ladder | Choice | Text) -> tuple[Any, dict[str, Any]]:
    match control:
        case Slider(low=int(), step=int()):
            return widgets.IntSlider, {
                "min": control.low,
                "max": control.high,
                "step": control.step,
            }
        case Slider(low=low, high=high, step=step):
            digits = len(f"{step:.6f}".rstrip("0").partition(".")[2])
            shown = {"readout_format": f".{digits}f"}
            return widgets.FloatSlider, {"min": low, "max": high, "step": step, **shown}
        case Text():
            return widgets.Text, {"placeholder": control.placeholder, "continuous_update": False}
    options = {"options": [(str(option), option) for option in control.options]}
    if isinstance(control, Ladder):
        return widgets.SelectionSlider, options
    letters = sum(len(str(option)) + 2 for option in control.options)
    return widgets.ToggleButtons if letters <= _ROOM_FOR_BUTTONS else widgets.Dropdown, options
