"""Notes the events of a run, for stepping through it or for naming its mistake."""

from __future__ import annotations

from types import FrameType
from typing import Any, Callable

from .frames import IS_GENERATOR, Variables, arguments, variables
from .graphs import Graph
from .habits import taking_lines
from .values import brief, name_of


class Recorder:
    """Each event is the fields of an `Event`, in order."""

    def __init__(self, source: str, most: int, on_full: Callable[[], None]) -> None:
        self.source = source
        self.most = most
        self.on_full = on_full
        self.events: list[tuple[object, ...]] = []
        self.calls = 0
        # The number and arguments of each generator's call. Keeping its frame keeps its id unique.
        self.generators: dict[int, tuple[int, Variables, FrameType]] = {}
        # A function that was made inside another is known by the values that it was made with.
        self.closures: dict[tuple[int, ...], tuple[int, list[object]]] = {}
        # A queue's name, and what it held before and after a line took from it.
        self.taking: list[str] = []

    def note(self, *event: object) -> None:
        if len(self.events) >= self.most:
            self.on_full()
        self.events.append(event)

    def entered(self, frame: FrameType, callers_line: int | None) -> None:
        code = frame.f_code
        if id(frame) in self.generators:
            number, given, _ = self.generators[id(frame)]
            self.note("resume", code.co_name, given, callers_line, code.co_firstlineno, "", number)
            return
        given = arguments(frame)
        kind = "generator" if code.co_flags & IS_GENERATOR else ""
        if kind:
            self.generators[id(frame)] = (self.calls, given, frame)
        self.calls += 1
        more = (kind, self.closure_of(frame)) if kind or code.co_freevars else ()
        self.note("call", code.co_name, given, callers_line, code.co_firstlineno, *more)

    def closure_of(self, frame: FrameType) -> int:
        held = [frame.f_locals.get(name) for name in frame.f_code.co_freevars]
        return self.closures.setdefault(tuple(map(id, held)), (len(self.closures), held))[0]

    def left(self, frame: FrameType, kind: str, value: object) -> None:
        self.note(kind, brief(value), variables(frame), frame.f_lineno)

    def reached_line(self, frame: FrameType) -> None:
        self.finish_taking(frame)
        name = taking_lines(self.source).get(frame.f_lineno)
        if name and name in frame.f_locals:
            self.taking = [name, brief(frame.f_locals[name])]

    def finish_taking(self, frame: FrameType) -> None:
        if len(self.taking) == 2 and self.taking[0] in frame.f_locals:
            self.taking.append(brief(frame.f_locals[self.taking[0]]))

    def read(self, graph: Graph, node: Any, frame: FrameType | None) -> None:
        if frame:
            self.finish_taking(frame)
        found = f"graph[{brief(node)}] is {brief(dict.__getitem__(graph, node))}"
        taken, self.taking = self.taking if len(self.taking) == 3 else None, []
        self.note("read", name_of(node), *place_in(frame), 0, found, 0, taken)

    def moved(self, frame: FrameType | None) -> None:
        self.note("move", "", *place_in(frame))


def place_in(frame: FrameType | None) -> tuple[Variables, int | None]:
    return (variables(frame), frame.f_lineno) if frame else ([], None)
