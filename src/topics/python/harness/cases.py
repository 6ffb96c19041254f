"""Calls one function of a program on one input, and writes down all that it did."""

from __future__ import annotations

import collections.abc
import itertools
import time
from types import FrameType
from typing import Any, Callable, List

from . import Finish, Json
from .lessons import carried
from .running import Run
from .values import is_a, literal

MakeArguments = Callable[[Json], List[Any]]

# A generator may never end.
DRAINED_ITEMS = 20_000


class Pulse:
    """Tells the shell that work is going on, since a long silence is taken for a hang."""

    tell: Callable[[Json], None]
    due = 0.0

    @classmethod
    def beat(cls) -> None:
        if time.monotonic() > cls.due:
            cls.due = time.monotonic() + 1
            cls.tell({"working": None})


class CaseRun(Run):
    """`job` has a program's `source` and `borrowed`, and the name of its `function`."""

    is_of_case = True

    def __init__(
        self, job: Json, make_arguments: MakeArguments, finish: Finish | None = None
    ) -> None:
        super().__init__({"record": "nothing", **job, "disks": 0, "graph": None}, finish)
        self.make_arguments = make_arguments
        self.arguments: list[Any] = []
        self.original: list[Any] = []
        self.before: list[str] = []
        self.function: Any = None
        self.result: Any = None
        self.steps_taken = 0
        self.lines_run: set[int] = set()

    def note_lines(self) -> None:
        def on_line(frame: FrameType) -> None:
            self.lines_run.add(frame.f_lineno)

        self.on_line = on_line

    def written(self, value: object) -> str:
        return literal(value, self.limits["printed"])

    def call_text(self) -> str:
        return f"{self.job['function']}({', '.join(self.before)})"

    def prepare(self, names: Json) -> None:
        given = self.make_arguments(names)
        self.original = carried(given, names, names)
        self.before = list(map(self.written, given))
        self.arguments = list(map(self.watched_if_graph, given))
        if given and isinstance(given[0], int):
            self.scopes.common["hanoi"].num_disks = given[0]

    def call(self, names: Json) -> str:
        self.function = names.get(self.job["function"])
        if not callable(self.function):
            return ""
        self.result, text = self.result_of(self.function, self.arguments)
        return text

    def result_of(self, function: Any, arguments: list[Any]) -> tuple[Any, str]:
        """A generator does its work only as its items are taken, so they are taken here."""
        result = function(*arguments)
        is_lazy = is_a(result, collections.abc.Iterator)
        items = list(itertools.islice(result, DRAINED_ITEMS)) if is_lazy else []
        if self.is_watching:
            self.steps_taken, self.is_watching = self.steps(), False
        return (
            (iter(items), self.as_generator(items)) if is_lazy else (result, self.written(result))
        )

    def as_generator(self, items: list[Any]) -> str:
        return f"generator({self.written(items)})"

    def take_stock(self, steps: int) -> None:
        Pulse.beat()
        super().take_stock(steps)

    def tried(self) -> Json:
        return self.trial(self.perform(self.call, [self.job["function"]]))

    def trial(self, outcome: Json) -> Json:
        """Return the fields of a `Trial`."""
        after = list(map(self.written, self.arguments))
        return {
            **{key: outcome.get(key) for key in ("value", "raised", "limit", "printed")},
            "moves": written_moves(outcome["moves"]),
            "arguments": after,
            "changed": [
                place
                for place, text in enumerate(after)
                if text != self.before[place]
                and differ(self.arguments[place], self.original[place])
            ],
            "steps": self.steps_taken or self.steps(),
        }


def written_moves(moves: list[Json]) -> str:
    return "".join(",".join(move["pegs"]) + ";" for move in moves)


def differ(now: object, before: object) -> bool:
    try:
        return now != before
    except Exception:  # The student has put an object of their own in it.
        return True


def with_program(job: Json, source: str, steps: int) -> Json:
    """Return the job for a program of the lesson's, in place of the student's."""
    return {**job, "source": source, "borrowed": [], "limits": {**job["limits"], "steps": steps}}
