"""The one error that is shown to a user as a plain message."""


class Problem(Exception):
    """Something the user can mend. The text names the cause and the way forward."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [str(self)]
