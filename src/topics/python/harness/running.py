"""Watches one call of a student's code, within its limits."""

from __future__ import annotations

import ast
import builtins
import io
import itertools
import operator
import sys
from types import CodeType, FrameType, ModuleType, SimpleNamespace
from typing import Any, Callable, NoReturn

from . import CALL_FILE, CODE_FILE, Finish, Json
from .frames import (
    Variables,
    arguments,
    blame_loading,
    described,
    is_students_function,
    passages,
    signature,
    variables,
)
from .graphs import Graph, is_graph, watching
from .loading import Borrowed, OuterNames, compiled, loads
from .values import brief, full, name_of

Tracer = Callable[[FrameType, str, object], Any]


class Printed(io.BytesIO):
    """Stands in for what is under stdout and stderr."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.pieces: list[str] = []
        self.length = 0

    def write(self, data: Any) -> int:
        text = str(data, errors="replace")
        self.length += len(text)
        if self.length <= self.run.limits["printed"]:
            self.pieces.append(text)
        # A case is not judged by what it prints on the way, so that is only cut short.
        elif self.run.job["record"] != "sample":
            self.run.end(limit="printed")
        return len(data)

    def take_over(self) -> None:
        stream = io.TextIOWrapper(self, "utf-8", "replace", newline="\n", write_through=True)
        sys.stdout = sys.stderr = stream

    def close(self) -> None:
        """Stay open for a student who wraps it in a stream of their own, and drops ours."""


class Run:
    """One call of a student's code."""

    def __init__(self, job: Json, finish: Finish) -> None:
        self.job = job
        self.finish = finish
        self.limits: dict[str, int] = job["limits"]
        self.budget = itertools.repeat(True, self.limits["steps"])
        self.on_step = self.tracer(self.on_return)
        self.on_uncounted_step = self.tracer(None)
        self.is_loaded = False
        self.is_watching = False
        self.frames: list[FrameType] = []
        self.calls = 0
        self.reads = 0
        self.depth = 0
        self.moves: list[Json] = []
        self.events: list[tuple[object, ...]] = []
        self.printed = Printed(self)
        self.is_recording: bool = job["record"] != "nothing"
        self.searched: Graph | None = None
        # The global names of the task's own code, and of each section that it borrows.
        self.scopes: list[Json] = []
        self.functions_run: set[CodeType] = set()
        self.recurses = False
        # These may have filled a cache, and so have no need to recurse in the call.
        self.recursed_in_loading: set[CodeType] = set()

    def perform(self, call: Callable[[Json], str]) -> Json:
        """Run the code, and then watch a call that is given its names and writes out a value."""
        module = sys.modules["student"] = ModuleType("student")
        names = vars(module)
        names.update(self.given_names())
        self.printed.take_over()
        builtins.input = no_input
        try:
            starts = tuple(section["line"] for section in self.job["borrowed"])
            own, borrowed = compiled(self.job["source"], starts)
            self.open_scopes(names)
            sys.settrace(self.on_call)
            # One may need another in order to load, so what fails at first is tried again.
            postponed = self.load_all_that_can_be(borrowed)
            exec(own, names)
            self.load_all_that_can_be(postponed)
            # What it printed on the way is no part of this call.
            self.printed.pieces, self.printed.length = [], 0
            self.is_loaded = True
            self.is_watching = True
            value = call(names)
            self.is_watching = False
            return self.outcome(value=value[: self.limits["printed"]])
        except MemoryError:
            for scope in self.scopes:
                scope.clear()
            self.end(limit="memory")
        except BaseException as error:
            if self.arose_in_watching(error):
                raise
            raised = described(error)
            if not self.is_loaded and not raised["is_of_syntax"]:
                raised.update(blame_loading(error))
            return self.outcome(raised=raised)

    def arose_in_watching(self, error: BaseException) -> bool:
        """Say whether an exception is ours, though it came up through the student's code."""
        watchers = (self.on_call.__code__, self.on_step.__code__, self.on_read.__code__)
        is_ours = any(passage.tb_frame.f_code in watchers for passage in passages(error))
        return is_ours and type(error) is not RecursionError

    def open_scopes(self, names: Json) -> None:
        self.scopes = [names]
        outer = OuterNames(names)
        for section in self.job["borrowed"]:
            names["__builtins__"] = outer
            self.scopes.append(dict(names))
            outer.givers.update(dict.fromkeys(section["gives"], self.scopes[-1]))

    def load_all_that_can_be(self, statements: Borrowed) -> Borrowed:
        """Return the statements that fail."""
        failed = [(code, at) for code, at in statements if not loads(code, self.scopes[at])]
        return self.load_all_that_can_be(failed) if len(failed) < len(statements) else failed

    def given_names(self) -> Json:
        board = type("Hanoi", (SimpleNamespace,), {"__repr__": lambda _: "hanoi"})
        hanoi = board(move=self.move, num_disks=self.job["disks"])

        def new_board(disks: int) -> object:
            if self.is_watching and disks != hanoi.num_disks:
                raise ValueError(
                    f"the board has {hanoi.num_disks} disks, so type new {disks} first"
                )
            return hanoi

        names: Json = {"move": self.move, "hanoi": hanoi, "Hanoi": new_board}
        if self.job["graph"] is not None:
            names["graph"] = self.watched(self.job["graph"])
        return names

    def watched(self, lists: Any) -> Graph:
        graph = Graph(lists)
        graph.on_read = self.on_read
        return graph

    def watched_if_graph(self, value: object) -> object:
        return self.watched(value) if is_graph(value) else value

    def evaluate(self, names: Json) -> object:
        """Run the job's expression. A trace watches the student's own graphs as it does ours."""
        tree = ast.parse(self.job["expression"], CALL_FILE, "eval")
        if self.is_recording:
            values = [value for scope in self.scopes for value in scope.values()]
            own = {id(value): self.watched_if_graph(value) for value in values}
            for scope in self.scopes:
                scope.update({name: own[id(value)] for name, value in scope.items()})
            names["__watched__"] = self.watched_if_graph
            if isinstance(tree.body, ast.Call):
                tree.body.args = [watching(argument) for argument in tree.body.args]
        code = compile(ast.fix_missing_locations(tree), CALL_FILE, "eval", dont_inherit=True)
        return eval(code, names)

    def call(self, names: Json) -> str:
        value = self.evaluate(names)
        self.is_watching = False
        return full(value)

    def has_room_to_repeat(self) -> bool:
        """Say whether the same call again would be well within the limits."""
        steps = self.limits["steps"] - operator.length_hint(self.budget)
        return 4 * steps < self.limits["steps"] and 4 * self.printed.length < self.limits["printed"]

    def end(self, limit: str) -> NoReturn:
        """Answer at once, so that no `except` of the student's can carry on past a limit."""
        self.finish(self.outcome(limit=limit))

    def outcome(self, **ending: object) -> Json:
        sys.settrace(None)
        innermost = self.frames[-1] if self.frames else None
        return {
            "printed": "".join(self.printed.pieces),
            "calls": self.calls,
            "depth": self.depth,
            "moves": self.moves,
            "events": [] if "limit" in ending and self.job["record"] == "all" else self.events,
            "graph": self.searched_lists(),
            "last_call": innermost and signature(innermost),
            "last_variables": self.variables() if self.job["record"] == "start" else [],
            **ending,
        }

    def searched_lists(self) -> list[tuple[str, list[str]]] | None:
        if self.searched is None or len(self.searched) > self.limits["drawn"]:
            return None
        lists = [item for item in self.searched.items() if isinstance(item[1], list)]
        return [(name_of(node), [name_of(other) for other in own]) for node, own in lists]

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Tracer | None:
        code, frames = frame.f_code, self.frames
        if code not in self.functions_run or not self.is_watching:
            if code.co_filename not in (CODE_FILE, CALL_FILE):
                return None
            if not (self.is_watching and is_students_function(code)):
                if not self.is_loaded and frame.f_back and frame.f_back.f_code is code:
                    self.recursed_in_loading.add(code)
                return self.on_uncounted_step
            self.functions_run.add(code)
        # A generator that is resumed has been traced before.
        self.calls += frame.f_trace is None
        callers_line = frames[-1].f_lineno if frames else None
        if not self.recurses:
            self.recurses = any(outer.f_code is code for outer in frames)
        frames.append(frame)
        if len(frames) > self.depth:
            self.depth = len(frames)
            if self.depth > self.limits["depth"]:
                self.end(limit="depth")
        if self.is_recording:
            self.record("call", code.co_name, arguments(frame), callers_line, code.co_firstlineno)
        return self.on_step

    def tracer(self, on_return: Callable[[FrameType, object, bool], None] | None) -> Tracer:
        """Return a function that counts steps. It runs millions of times, so it is a closure."""
        budget, is_raising = self.budget, False

        def on_step(frame: FrameType, event: str, argument: object) -> Tracer:
            nonlocal is_raising
            if not next(budget, False):
                self.end(limit="steps")
            if event == "line":
                is_raising = False
            elif event == "exception":
                is_raising = True
            elif on_return:
                on_return(frame, argument, is_raising)
                is_raising = False
            return on_step

        return on_step

    def on_return(self, frame: FrameType, value: object, is_raising: bool) -> None:
        if self.is_recording:
            kind = "raise" if is_raising else "return"
            self.record(kind, brief(value), variables(frame), frame.f_lineno)
        self.frames.pop()

    def on_read(self, graph: Graph, node: Any) -> None:
        self.reads += self.is_watching
        if self.reads == self.limits["reads"]:
            self.end(limit="reads")
        if self.is_watching and self.is_recording:
            self.searched = self.searched or graph
            found = f"graph[{brief(node)}] is {brief(dict.__getitem__(graph, node))}"
            self.record("read", name_of(node), self.variables(), self.line(), 0, found)

    def move(self, a: object, b: object) -> None:
        """Note a move. Whether the rules allow it is for the shell to say."""
        if not self.is_watching:
            return
        if len(self.moves) >= self.limits["moves"]:
            self.end(limit="moves")
        so_far = [self.calls, self.depth, self.printed.length, len(self.events)]
        self.moves.append({"pegs": [brief(a), brief(b)], "line": self.line(), "so_far": so_far})
        if self.is_recording:
            self.record("move", "", self.variables(), self.line())

    def line(self) -> int | None:
        return self.frames[-1].f_lineno if self.frames else None

    def variables(self) -> Variables:
        return variables(self.frames[-1]) if self.frames else []

    def record(self, *event: object) -> None:
        """Note the fields of an `Event`, in order."""
        if len(self.events) >= self.limits["events"]:
            if self.job["record"] != "sample":
                self.end(limit="events")
            self.is_recording = False
        self.events.append(event)


def no_input(_prompt: object = "") -> NoReturn:
    raise EOFError("nobody can type here, so give your function an argument in place of input()")
