"""The `lab` of a notebook that `hanoi share` made. The shell reads and judges its cells."""

from __future__ import annotations

import contextlib
import json
import os
import sys
import traceback
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from ._magics import load_ipython_extension
from ._reply import Error, Reply
from ._shell import SharedShell

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

SIGN_OF_A_CHECK = "lab.check("
COLAB_SECONDS = 10


class Lab:
    """Opens the lesson that a notebook carries, for the student with this name."""

    def __init__(self, name: str, lesson: str) -> None:
        _kernel().open(str(name), lesson)

    def check(self, task: str, *, hints: int = 0, then: str = "", **_: object) -> None:
        """Check this cell's work on a task, and show its first `hints` hints.

        `then` has commands to run afterwards, such as "trace case", or "skip" to read on.
        The shell reads this line from the cell, as it will from the saved notebook. So the check
        is made once the cell has run, even if Python stopped before this line.
        """
        if not _kernel().is_in_cell:
            raise Error("Nothing was checked. Begin a line of the cell with `lab.check(`.")


class LabKernel:
    """It outlasts each `Lab`, so that the first cell can be run again with nothing lost."""

    def __init__(self, ipython: InteractiveShell) -> None:
        self._ipython = ipython
        self._shell = SharedShell()
        self._cells_sent = 0
        self.is_in_cell = False
        load_ipython_extension(ipython)
        ipython.input_transformers_cleanup.insert(0, self._divert)

    def open(self, name: str, lesson: str) -> None:
        if not self._shell.is_open:
            self._shell = SharedShell()
        first = {"name": name, "lesson": lesson, "saved": self._saved_notebook()}
        self._cells_sent = 0
        _show(self._shell._ask(lab=first))

    def _divert(self, lines: list[str]) -> list[str]:
        """Have a cell that checks a task run by `run`, so that a mistake cannot stop "Run all"."""
        is_check = any(line.lstrip().startswith(SIGN_OF_A_CHECK) for line in lines)
        if self.is_in_cell or not is_check:
            return lines
        return [f"__import__('hanoi_shell')._lab._kernel().run({''.join(lines)!r})\n"]

    def run(self, cell: str) -> None:
        names = self._ipython.user_ns
        failure = self._run_as_python(cell)
        answer = None if failure else _as_typed(names.get("answer"))
        history: list[str] = getattr(self._ipython.history_manager, "input_hist_raw", [])
        earlier, self._cells_sent = history[self._cells_sent :], len(history)
        if not self._shell.is_open:
            raise Error("The lab has closed. Run the first cell again.")
        reply = self._shell._ask(lab_cell={"source": cell, "answer": answer, "earlier": earlier})
        # The shell explains what Python cannot read, and an answer need not be Python at all.
        if failure and reply.data.get("is_python") and not isinstance(failure, SyntaxError):
            calls = failure.__traceback__.tb_next if failure.__traceback__ else None
            traceback.print_exception(type(failure), failure, calls)
            sys.stderr.flush()
        _show(reply)

    def _run_as_python(self, cell: str) -> BaseException | None:
        ipython, self.is_in_cell = self._ipython, True
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                source = ipython.transform_cell(cell)
                code = compile(source, ipython.compile.cache(source), "exec", dont_inherit=True)
            exec(code, ipython.user_global_ns, ipython.user_ns)
        except (Exception, SystemExit) as failure:
            return failure
        finally:
            self.is_in_cell = False
        return None

    def _saved_notebook(self) -> str | None:
        """Return the notebook with its outputs, which have the work done on other machines."""
        # No front end promises this. Without it, each cell is judged afresh when it is run.
        with contextlib.suppress(Exception):
            if colab := sys.modules.get("google.colab._message"):
                reply = colab.blocking_request("get_ipynb", request="", timeout_sec=COLAB_SECONDS)
                return json.dumps(reply["ipynb"])
            named = (
                self._ipython.user_ns.get("__vsc_ipynb_file__") or os.environ["JPY_SESSION_NAME"]
            )
            file = Path(named) if Path(named).is_file() else Path(Path(named).name)
            return file.read_text(encoding="utf-8")
        return None


_running: LabKernel | None = None


def _kernel() -> LabKernel:
    global _running
    if _running is None:
        ipython = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if ipython is None:
            raise Error("A lab runs in a notebook: open it in Colab, Jupyter or VS Code.")
        _running = LabKernel(ipython)
    return _running


def _as_typed(answer: object) -> str | None:
    """Return a value as it would be printed, if it can be."""
    with contextlib.suppress(Exception):
        return str(answer).encode(errors="replace").decode()
    return None


def _show(reply: Reply) -> None:
    from IPython.display import display

    if reply.html:
        display(reply)
