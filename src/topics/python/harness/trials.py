"""Tries a function on a task's cases."""

from __future__ import annotations

import contextlib
import heapq
import sys
from typing import Any, Callable, Iterator, NoReturn

from . import Finish, Json
from .cases import CaseRun, MakeArguments, Pulse, with_program
from .habits import habits
from .idleness import IdleCalls
from .lessons import (
    LessonError,
    arguments_for,
    carried,
    complaint_of_check,
    fresh_names,
    stated_value,
)
from .loading import syntax_fault
from .sets import SetOrder
from .values import full, literal

# Enough to tell in what order a search goes.
SOLUTIONS_EVENTS = 60


def maker(case: Json, job: Json) -> MakeArguments:
    return lambda names: arguments_for(case, job, names)


class Trials:
    """Many calls of one function, each with the code loaded afresh."""

    def __init__(self, job: Json, tell: Callable[[Json], None], finish: Finish) -> None:
        self.job = job
        self.tell = tell
        self.finish = finish
        self.first_lines: set[int] = set()
        self.lines_run: set[int] = set()
        self.functions_run: set[str] = set()
        self.recurses = False
        self.has_working_recursion = False
        # Its code stays loaded, and meets every case in turn.
        self.first_run: CaseRun | None = None

    def perform(self) -> NoReturn:
        if fault := syntax_fault(self.job["source"]):
            self.finish({"unreadable": fault})
        # The solution has finished, and is gone, before any of the student's code is run.
        plan = self.plan(self.job.pop("solution"))
        self.tell({"plan": plan})
        for case in plan:
            if case.pop("is_fit"):
                self.try_out(case)
        self.report()

    def plan(self, solution: str | None) -> list[Json]:
        """Return the cases, smallest first, each with what the solution does."""
        cases = self.job.pop("cases")
        drawn = sorted(self.drawn_cases({case["call"] for case in cases}), key=call_length)
        plan = list(heapq.merge(cases, drawn, key=call_length))
        for case in plan:
            if case.get("result"):
                result = stated_value(case["result"], self.job, fresh_names(self.job["given"]))
                case["result"] = literal(result, self.job["limits"]["printed"])
            if solution is not None:
                case.update(self.solutions_trial(solution, case))
            ended_well = solution is None or case["solution"]["value"] is not None
            case["is_fit"] = ended_well or not case["drawn"]
        return plan

    def drawn_cases(self, calls: set[str]) -> Iterator[Json]:
        for draw in self.job["draws"]:
            case: Json = {"drawn": draw}
            arguments = arguments_for(case, self.job, fresh_names(self.job["given"]))
            texts = [literal(each, self.job["limits"]["printed"]) for each in arguments]
            case["call"] = f"{self.job['function']}({', '.join(texts)})"
            Pulse.beat()
            if case["call"] not in calls:
                calls.add(case["call"])
                yield case

    def solutions_trial(self, solution: str, case: Json) -> Json:
        job = with_program(self.job, solution, self.job["solutions_steps"])
        job["limits"].update(events=SOLUTIONS_EVENTS, reads=None)
        run = CaseRun(job, maker(case, job))
        trial = run.tried()
        check_is_as_planned(run, case)
        if not callable(run.function) and run.is_loaded:
            raise LessonError(f"The solution has no function called {job['function']}")
        explored: list[object] = []
        if run.reads:
            again = CaseRun({**job, "record": "sample"}, maker(case, job))
            again.tried()
            explored = [event[1] for event in again.recorder.events if event[0] == "read"]
        return {"solution": trial, "explored": explored}

    def report(self) -> NoReturn:
        found = habits(self.job["source"], self.first_lines, self.lines_run)
        found["called"] = sorted({*found["called"], *self.functions_run})
        found.update(recurses=self.recurses)
        found.update(recurses_idly=self.job["must_recurse"] and not self.has_working_recursion)
        self.finish({"habits": found})

    def try_out(self, case: Json) -> None:
        limits = dict(self.job["limits"])
        allowed = self.job["leeway"] * (case.pop("solution", None) or {}).get("steps", 0)
        if allowed > limits["steps"]:
            limits.update(steps=allowed, seconds=limits["seconds"] * allowed / limits["steps"])
        later: Json = {}
        defaults = ""

        def note(outcome: Json) -> None:
            if not run.is_loaded:
                self.finish({"unloadable": outcome.get("raised")})
            check_is_as_planned(run, case)
            self.note_habits(run, idleness)
            trial = {**run.trial(outcome), **later}
            if self.job["has_check"] and trial["value"] is not None:
                trial.update(self.checked(case, run.result, run))
            changes_default = defaults != full(getattr(run.function, "__defaults__", None))
            details = {"changes_default": changes_default, "lines": sorted(run.lines_run)}
            self.tell({"run": {**outcome, **details, "trial": trial, "moves": None}})

        def stop(outcome: Json) -> NoReturn:
            note(outcome)
            self.report()

        def call_and_repeat(names: Json) -> str:
            nonlocal defaults
            if not callable(names.get(self.job["function"])):
                self.finish({"undefined": None})
            defaults = full(getattr(names[self.job["function"]], "__defaults__", None))
            SetOrder.has_been_used = False
            first = run.call(names)
            if not run.moves and has_room_to_repeat(run):
                later.update(self.later_values(case, run, first))
            return first

        run = CaseRun(
            {**self.job, "record": "sample", "limits": limits}, maker(case, self.job), stop
        )
        run.note_lines()
        idleness = IdleCalls(run)
        if self.job["must_recurse"] and not self.has_working_recursion:
            run.observer = idleness
        outcome = run.perform(call_and_repeat, [self.job["function"]])
        (stop if outcome.get("limit") else note)(outcome)

    def note_habits(self, run: CaseRun, idleness: IdleCalls) -> None:
        cached = {code for code in run.recursed_in_loading if code.co_name == self.job["function"]}
        has_recursed_early = bool(cached or run.recursed_in_loading & run.functions_run)
        self.first_lines.update(code.co_firstlineno for code in run.functions_run | cached)
        self.lines_run |= run.lines_run
        self.functions_run |= {code.co_name for code in run.functions_run} | run.given_run
        self.recurses |= run.recurses or has_recursed_early
        self.has_working_recursion |= idleness.has_found_work or has_recursed_early

    def checked(self, case: Json, result: Any, run: CaseRun) -> Json:
        printed = "".join(run.printed.pieces)
        return complaint_of_check(case, self.job, result, printed, run.scopes.names)

    def later_values(self, case: Json, run: CaseRun, first: str) -> Json:
        """Return any other result that comes after other calls, or with sets in another order."""
        self.first_run = self.first_run or run
        if self.job["has_check"]:
            # A later call might change the result before it is checked.
            with contextlib.suppress(Exception):
                run.result = carried(run.result, run.scopes.names, run.scopes.names)
        repeats = [("second_value", self.first_run), ("second_value", run)]
        repeats += [("reordered_value", run)] if SetOrder.has_been_used else []
        for key, host in repeats:
            arguments = carried(run.original, run.scopes.names, host.scopes.names)
            SetOrder.is_reversed = key == "reordered_value"
            try:
                result, text = run.result_of(host.function, arguments)
            except Exception as error:
                return {key: type(error).__name__}
            finally:
                SetOrder.is_reversed = False
            if text != first and not self.satisfies_check(case, result, run):
                return {key: text}
        return {}

    def satisfies_check(self, case: Json, result: Any, run: CaseRun) -> bool:
        tracer = sys.gettrace()
        sys.settrace(None)
        is_satisfied = self.job["has_check"] and not any(self.checked(case, result, run).values())
        sys.settrace(tracer)
        return bool(is_satisfied)


def call_length(case: Json) -> int:
    return len(case["call"])


def has_room_to_repeat(run: CaseRun) -> bool:
    """Say whether the same call a few times more would be well within the limits."""
    return 6 * run.steps_taken < run.limits["steps"]


def check_is_as_planned(run: CaseRun, case: Json) -> None:
    if case["drawn"] and run.call_text() != case["call"]:
        raise LessonError("`inputs` must take all its chance from the `random` that it is given")
