"""Finds the `hanoi` command that was installed with this module."""

from __future__ import annotations

import contextlib
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from ._reply import Error

NAME = "hanoi.exe" if sys.platform == "win32" else "hanoi"


def find_command() -> str:
    """Prefer the installed one, since a kernel's path often lacks its own environment."""
    installed = (str(path.resolve()) for path in _places() if path.is_file())
    found = next(installed, None) or shutil.which(NAME)
    if found is None:
        raise Error("The `hanoi` command is missing. Install this package's wheel again.")
    return found


def _places() -> Iterator[Path]:
    # `pip install --target` puts it here, and records another place.
    yield Path(__file__).parent.parent / "bin" / NAME
    with contextlib.suppress(metadata.PackageNotFoundError):
        files = metadata.files("hanoi-shell") or []
        yield from (Path(file.locate()) for file in files if file.name == NAME)
