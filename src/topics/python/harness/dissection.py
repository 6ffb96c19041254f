"""Notes each call in a run, so that it can be made again by itself."""

from __future__ import annotations

import contextlib
from types import FrameType
from typing import Any

from . import Json
from .cases import CaseRun, written_moves
from .frames import IS_GENERATOR, parameters
from .habits import outer_functions
from .lessons import carried
from .trials import maker

MOST_CALLS = 3_000
MOST_WRITTEN = 300_000
CAUGHT = {"type": "an exception", "message": "", "line": None, "is_of_syntax": False}


class Dissection:
    def __init__(self, job: Json, case: Json) -> None:
        self.run = CaseRun(job, maker(case, job))
        self.run.observer = self
        self.calls: list[Json] = []
        # What is not to be sent, by the call's number.
        self.copies: dict[int, list[Any]] = {}
        self.open: dict[FrameType, Json] = {}
        self.room = MOST_WRITTEN
        self.lines = job["source"].split("\n")
        self.trial = self.run.tried()
        for call in self.calls:
            if call.pop("has_raised", False):
                call["trial"]["raised"] = self.trial["raised"] or CAUGHT

    def entered(self, frame: FrameType) -> None:
        run, code = self.run, frame.f_code
        if frame in self.open:
            return
        caller = run.frames[-2] if len(run.frames) > 1 else None
        if len(self.calls) >= MOST_CALLS or self.room < 0:
            run.observer = None
            return
        name, is_recursive = outer_functions(run.job["source"]).get(
            code.co_firstlineno, ("", False)
        )
        held = [frame.f_locals[each] for each in parameters(code)]
        texts = list(map(run.written, held))
        self.room -= sum(map(len, texts))
        number = len(self.calls)
        is_plain = name == code.co_name and len(held) == code.co_argcount
        if is_plain and not any(text.startswith("<") for text in texts):
            with contextlib.suppress(Exception):  # Such a call cannot be made again.
                self.copies[number] = carried(held, run.scopes.names, run.scopes.names)
        self.calls.append(
            {
                "function": code.co_name,
                "arguments": texts,
                "caller": self.open[caller]["number"] if caller in self.open else None,
                "line": caller and caller.f_lineno,
                "is_recursive": is_recursive or code.co_name in code.co_freevars,
            }
        )
        marks = {"printed": len(run.printed.pieces), "moves": len(run.moves)}
        self.open[frame] = {"number": number, "held": held, "yields": [], **marks}

    def left(self, frame: FrameType, kind: str, value: object) -> None:
        run, start = self.run, self.open[frame]
        if kind == "yield":
            start["yields"].append(run.written(value))
            return
        del self.open[frame]
        is_generator = frame.f_code.co_flags & IS_GENERATOR
        text = f"generator([{', '.join(start['yields'])}])" if is_generator else run.written(value)
        trial = {
            "value": text if kind == "return" else None,
            "printed": "".join(run.printed.pieces[start["printed"] :]),
            "moves": written_moves(run.moves[start["moves"] :]),
            "arguments": list(map(run.written, start["held"])),
        }
        self.room -= len(text) + len(trial["printed"] or "") + len(trial["moves"] or "")
        call = self.calls[start["number"]]
        is_telling = kind == "raise" or "return" in self.lines[frame.f_lineno - 1]
        last_line = frame.f_lineno if is_telling else None
        call.update(trial=trial, last_line=last_line, has_raised=kind == "raise")

    def first_arguments(self) -> dict[str, list[str]]:
        """Return what each function that can be called alone was first given."""
        calls = [self.calls[number] for number in reversed(self.copies)]
        return {call["function"]: call["arguments"] for call in calls}
