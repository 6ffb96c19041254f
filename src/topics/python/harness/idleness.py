"""Finds out whether a function's recursive calls do anything at all."""

from __future__ import annotations

from types import FrameType, FunctionType

from .cases import CaseRun
from .habits import discarded_calls
from .values import literal

STATE_LENGTH = 5_000
# Past this many, the code gets the benefit of the doubt.
MOST_IDLE_CALLS = 200


class IdleCalls:
    """Watches until a recursive call's value is used, or it prints, moves or changes anything."""

    def __init__(self, run: CaseRun) -> None:
        self.run = run
        self.has_found_work = False
        self.count = 0
        # The outermost call whose value will be dropped, what it can reach, and how that stood.
        self.pending: tuple[FrameType, list[object], str] | None = None
        self.has_recursed = False

    def entered(self, frame: FrameType) -> None:
        frames, code = self.run.frames, frame.f_code
        discarded = discarded_calls(self.run.job["source"])
        if (
            not self.pending
            and len(frames) > 1
            and (frames[-2].f_lineno, code.co_name) in discarded
        ):
            held = [value for value in frame.f_locals.values() if not callable(value)]
            self.pending, self.has_recursed = (frame, held, self.state(held)), False
        if any(outer.f_code is code for outer in frames[:-1]):
            self.has_recursed = True
            if not self.pending:
                self.found_work()

    def left(self, frame: FrameType, kind: str, _value: object) -> None:
        if not self.pending or self.pending[0] is not frame:
            return
        (_, held, before), self.pending = self.pending, None
        self.count += 1
        is_unclear = "<" in literal(held, STATE_LENGTH) or len(before) >= STATE_LENGTH
        has_effect = kind != "return" or is_unclear or self.state(held) != before
        if (self.has_recursed and has_effect) or self.count > MOST_IDLE_CALLS:
            self.found_work()

    def state(self, held: list[object]) -> str:
        run = self.run
        shared = [
            vars(value) if isinstance(value, (FunctionType, type)) else value
            for scope in run.scopes.all
            for name, value in scope.items()
            if not name.startswith("__") and name not in run.scopes.common
        ]
        shared = [
            dict(value) if type(value).__name__ == "mappingproxy" else value for value in shared
        ]
        callers = dict(run.frames[-2].f_locals)
        return literal([run.printed.length, len(run.moves), held, callers, shared], STATE_LENGTH)

    def found_work(self) -> None:
        self.has_found_work, self.run.observer = True, None
