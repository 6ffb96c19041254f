"""One live shell. Every rule is the `hanoi` command's, and this only carries requests to it."""

from __future__ import annotations

import os
import sys
import threading
import weakref
from collections.abc import Callable
from pathlib import Path

from ._child import Child
from ._command import find_command
from ._graphs import graph_literal
from ._program import Program
from ._reply import Error, Reply


class Shell:
    """A `hanoi` prompt whose game, graph and lesson last from one call to the next.

    `home` is the folder that progress is kept in. The others are the command's flags.
    """

    def __init__(
        self,
        *,
        home: str | os.PathLike[str] | None = None,
        student: str | None = None,
        seed: int | None = None,
        allow_python: bool = False,
        allow_write: bool = False,
    ) -> None:
        values = {"--student": student, "--seed": seed}
        switches = {"--allow-python": allow_python, "--allow-write": allow_write}
        flags = [f"{flag}={value}" for flag, value in values.items() if value is not None]
        flags += [flag for flag, is_on in switches.items() if is_on]

        environment = {**os.environ, "HANOI_PYTHON": sys.executable}
        if home := home or os.environ.get("HANOI_HOME"):
            environment["HANOI_HOME"] = _absolute(home)

        self._child = Child([find_command(), "cells", *flags], environment)
        self._turn = threading.Lock()
        self._close = weakref.finalize(self, self._child.close)

    def run(self, commands: str) -> Reply:
        """Run lines of commands as far as the first that fails, which raises `Error`."""
        return self._ask(run=commands)

    def use_graph(self, graph: object) -> Reply:
        """Make a dict of neighbours, a list of edges or a networkx graph the current graph."""
        return self.run(f"graph {graph_literal(graph)}")

    def define(self, *functions: Callable[..., object]) -> None:
        """Copy functions, with all that they use, for commands such as `call` to run."""
        program = Program()
        for function in functions:
            program.add(function)
        self._ask(define=program.source())

    def submit(self, function: Callable[..., object]) -> Reply:
        """Have a function judged for the open task. `data["correct"]` is the verdict."""
        program = Program()
        name = program.add(function)
        return self._ask(submit={"code": program.source(), "function": name})

    def trace(self, function: Callable[..., object], /, *args: object, **kwargs: object) -> Reply:
        """Open a call for stepping. A notebook shows it with a slider."""
        program = Program()
        call = program.call(function, args, kwargs)
        self._ask(define=program.source())
        return self.run(f"trace call {call}")

    def hand_in(self, name: str, file: str | os.PathLike[str]) -> Reply:
        """Write all your work to one file, for your instructor or for `restore`."""
        return self._ask(handin={"name": name, "file": os.fspath(file)})

    def restore(self, file: str | os.PathLike[str], *, yes: bool = False) -> Reply:
        """Add the work in a hand-in to your progress here. Another student's needs `yes`."""
        return self._ask(**{"restore_anyway" if yes else "restore": os.fspath(file)})

    @property
    def is_open(self) -> bool:
        return self._child.is_running

    def close(self) -> None:
        """End the shell. That also happens when it is dropped, or Python ends."""
        self._close()

    def __enter__(self) -> Shell:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, **request: object) -> Reply:
        with self._turn:
            answer = self._child.ask({"folder": str(Path.cwd()), **request})
        reply = Reply(answer["data"], answer["text"], answer["html"])
        if not reply.data["ok"]:
            error = reply.data["error"]
            raise Error(error["message"], error["kind"], reply)
        return reply


class SharedShell(Shell):
    """It starts unasked, so a notebook may well set `HANOI_HOME` only afterwards."""

    def __init__(self) -> None:
        super().__init__()
        self._home = os.environ.get("HANOI_HOME")

    def _ask(self, **request: object) -> Reply:
        home = os.environ.get("HANOI_HOME")
        if home and home != self._home:
            self._home, request["home"] = home, _absolute(home)
        return super()._ask(**request)


def _absolute(folder: str | os.PathLike[str]) -> str:
    return str(Path(folder).expanduser().resolve())
