"""What the shell says back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, repr=False)
class Reply:
    """The outcome of some commands. A notebook shows it with its pictures."""

    data: dict[str, Any]
    """The last command's result, with the keys that `hanoi --json` gives it."""
    text: str
    """All that the commands would have printed."""
    html: str
    """The same, as a piece of a web page that needs nothing else."""

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_html_(self) -> str | None:
        return self.html or None


class Error(Exception):
    """A command failed. A wrong answer or a missing path is a result, and not one of these."""

    def __init__(self, message: str, kind: str = "unavailable", reply: Reply | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        """The `kind` of a JSON error, such as `illegal_move`."""
        self.reply = reply
        """All that was said up to and including the failure, if the shell was reached."""

    def _render_traceback_(self) -> list[str]:
        """Spare a notebook's reader the calls inside this module."""
        return [f"hanoi_shell.Error: {self}"]
