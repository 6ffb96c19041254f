"""Tries a function on a task's cases."""

from __future__ import annotations

import ast
import contextlib
import copy
from typing import Callable, NoReturn

from . import Finish, Json
from .habits import habits
from .loading import outline
from .running import Printed, Run
from .values import full, literal


class Trials:
    """Many calls of one function, each with the code loaded afresh."""

    def __init__(self, job: Json, tell: Callable[[Json], None], finish: Finish) -> None:
        self.job = job
        self.tell = tell
        self.finish = finish
        self.lines_run: set[int] = set()
        self.recurses = False
        # The arguments of the last case that was quick.
        self.earlier: list[object] | None = None

    def perform(self) -> NoReturn:
        fault = outline(self.job["source"])["fault"]
        if fault:
            self.finish({"unreadable": fault})
        for call in self.job["calls"]:
            self.try_out(call)
        self.report()

    def report(self) -> NoReturn:
        found = habits(self.job["source"], self.lines_run)
        self.finish({"habits": {**found, "recurses": self.recurses}})

    def try_out(self, call: str) -> None:
        given = ast.literal_eval(f"[{call[len(self.job['function']) + 1 : -1]}]")
        arguments, most = copy.deepcopy(given), self.job["limits"]["printed"]
        later: Json = {"changes_default": False}

        def note(outcome: Json) -> None:
            if not run.is_loaded:
                self.finish({"unloadable": outcome.get("raised")})
            cached = {
                code for code in run.recursed_in_loading if code.co_name == self.job["function"]
            }
            self.lines_run.update(code.co_firstlineno for code in run.functions_run | cached)
            self.recurses |= run.recurses or bool(
                cached or run.recursed_in_loading & run.functions_run
            )
            moves = "".join(",".join(move["pegs"]) + ";" for move in outcome["moves"])
            trial = {key: outcome.get(key) for key in ("value", "raised", "limit")}
            trial.update(moves=moves, changes_input=differ(arguments, given))
            trial.update(second_value=later.get("second_value"))
            self.tell({"run": {**outcome, **later, "trial": trial, "moves": None}})

        def stop(outcome: Json) -> NoReturn:
            note(outcome)
            self.report()

        def twice(names: Json) -> str:
            function = names.get(self.job["function"])
            if not callable(function):
                self.finish({"undefined": None})
            defaults = full(getattr(function, "__defaults__", None))
            result = function(*arguments)
            run.is_watching = False
            first = literal(result, most)
            later["changes_default"] = defaults != full(getattr(function, "__defaults__", None))
            if not run.moves and run.has_room_to_repeat():
                Printed(run).take_over()
                second = self.again(function, given)
                later["second_value"] = second if second != first else None
            return first

        disks = given[0] if given and isinstance(given[0], int) else 0
        run = Run({**self.job, "record": "sample", "disks": disks, "graph": None}, stop)
        arguments[:1] = map(run.watched_if_graph, arguments[:1])
        note(run.perform(twice))

    def again(self, function: Callable[..., object], given: list[object]) -> str:
        """Return the result of a case once another has had the chance to leave something behind."""
        earlier, self.earlier = self.earlier, given
        with contextlib.suppress(Exception):
            if earlier is not None:
                function(*copy.deepcopy(earlier))
        try:
            return literal(function(*copy.deepcopy(given)), self.job["limits"]["printed"])
        except Exception as error:
            return type(error).__name__


def differ(now: object, before: object) -> bool:
    try:
        return now != before
    except Exception:  # The student has put an object of their own in it.
        return True
