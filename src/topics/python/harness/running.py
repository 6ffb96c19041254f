"""Watches one call of a student's code, within its limits."""

from __future__ import annotations

import builtins
import collections
import io
import itertools
import random
import sys
import time
from types import CodeType, FrameType, SimpleNamespace
from typing import Any, Callable, Iterable, NoReturn, Protocol

from . import CALL_FILE, CODE_FILE, TASK_FILE, Finish, Json
from .frames import described, ending, is_students_function, passages, signature, variables
from .graphs import Graph, is_graph, is_list_of_nodes
from .lessons import LessonError
from .loading import Statement
from .recording import Recorder
from .scenes import Sample, scene_of, stuck_loop
from .scopes import Scopes, Stopped
from .values import brief, name_of

Tracer = Callable[[FrameType, str, Any], Any]

# A prime, so that it does not fall on the same line of a loop each time.
STEPS_BETWEEN_LOOKS = 499
KEPT_SAMPLES = 16
SAMPLED_CALLS = 6
# A run stops itself just before the shell would, so that it can say where it was.
SHARE_OF_CLOCK = 0.92
REAL_SLEEP = time.sleep


class Observer(Protocol):
    """Is told as each call of the student's functions begins and ends."""

    def entered(self, frame: FrameType) -> None: ...

    def left(self, frame: FrameType, kind: str, value: object) -> None: ...


class Printed(io.BytesIO):
    """Stands in for what is under stdout and stderr."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.pieces: list[str] = []
        self.length = 0

    def write(self, data: Any) -> int:
        # What is printed in loading, or in a later call, is no part of this one.
        if not self.run.is_watching:
            return len(data)
        text = str(data, errors="replace")
        self.length += len(text)
        if self.length <= self.run.limits["printed"]:
            self.pieces.append(text)
        elif not self.run.is_of_case:
            self.run.end("printed")
        return len(data)

    def take_over(self) -> None:
        stream = io.TextIOWrapper(self, "utf-8", "replace", newline="\n", write_through=True)
        sys.stdout = sys.stderr = stream

    def close(self) -> None:
        """Stay open for a student who wraps it in a stream of their own, and drops ours."""


class Run:
    """One call of a student's code."""

    # Only the result of a case matters, so it may print too much, and need not keep anyone waiting.
    is_of_case = False

    def __init__(self, job: Json, finish: Finish | None) -> None:
        """At a limit `finish` is called at once, so that no `except` can carry on past it."""
        self.job = job
        self.finish = finish
        self.limits: dict[str, int] = job["limits"]
        self.ticks = itertools.count(1)
        self.first_tick = 0
        self.deadline = time.monotonic() + SHARE_OF_CLOCK * self.limits["seconds"]
        self.samples: collections.deque[Sample] = collections.deque(maxlen=KEPT_SAMPLES)
        self.is_loaded = False
        self.is_watching = False
        self.frames: list[FrameType] = []
        self.calls = 0
        self.reads = 0
        self.depth = 0
        self.moves: list[Json] = []
        self.printed = Printed(self)
        self.recorder = Recorder(job["source"], self.limits["events"], self.on_full_record)
        self.is_recording: bool = job["record"] != "nothing"
        self.observer: Observer | None = None
        # Called at each line, where it is worth the time.
        self.on_line: Callable[[FrameType], None] | None = None
        self.on_step = self.tracer(is_of_function=True)
        self.on_other_step = self.tracer(is_of_function=False)
        self.searched: Graph | None = None
        self.scopes = Scopes(job, self.shells_names())
        self.functions_run: set[CodeType] = set()
        self.given_run: set[str] = set()
        self.recurses = False
        # These may have filled a cache, and so have no need to recurse in the call.
        self.recursed_in_loading: set[CodeType] = set()

    def perform(self, call: Callable[[Json], str], wanted: Iterable[str]) -> Json:
        """Load the code, and then watch a call of the `wanted` names, which writes out a value."""
        self.printed.take_over()
        builtins.input, time.sleep = no_input, self.sleep  # type: ignore[assignment]
        try:
            self.scopes.load_task()
            self.prepare(self.scopes.names)
            random.seed(0)
            self.scopes.load_code(wanted, self.execute)
            self.is_loaded = self.is_watching = True
            self.start_counting()
            value = call(self.scopes.names)
            self.is_watching = False
            return self.outcome(value=value[: self.limits["printed"]])
        except MemoryError:
            for scope in self.scopes.all:
                scope.clear()
            return self.outcome(limit="memory")
        except Stopped as stop:
            return self.outcome(limit=stop.args[0])
        except BaseException as error:
            sys.settrace(None)
            is_before_any_code = not self.scopes.has_begun and not isinstance(error, SyntaxError)
            if (
                isinstance(error, LessonError)
                or is_before_any_code
                or self.arose_in_watching(error)
            ):
                raise
            return self.outcome(raised=self.report_of(error))

    def sleep(self, seconds: float) -> None:
        if self.is_watching and not self.is_of_case:
            REAL_SLEEP(seconds)

    def prepare(self, names: Json) -> None:
        """Do what must come after the task's code, and before the student's."""

    def execute(self, statement: Statement, names: Json) -> None:
        self.start_counting()
        try:
            exec(statement.code, names)
        finally:
            sys.settrace(None)

    def start_counting(self) -> None:
        self.first_tick = next(self.ticks)
        sys.settrace(self.on_call)

    def steps(self) -> int:
        return next(self.ticks) - self.first_tick - 1

    def report_of(self, error: BaseException) -> Json:
        self.is_watching = False
        raised = described(error)
        if self.is_loaded:
            raised["scene"] = scene_of(error, self.job["source"])
            innermost = list(passages(error))[-1].tb_frame.f_code
            if innermost.co_filename == TASK_FILE:
                raised["message"] += f", inside the given `{innermost.co_name}`"
        elif not raised["is_of_syntax"]:
            cause = raised["message"].rstrip(".")
            raised["message"] = f"{cause}. This line is outside your functions, so it runs first"
            raised["line"] = self.scopes.line
        return raised

    def arose_in_watching(self, error: BaseException) -> bool:
        """Say whether an exception is ours, though it came up through the student's code."""
        watchers = (self.on_call.__code__, self.on_step.__code__, self.on_read.__code__)
        is_ours = any(passage.tb_frame.f_code in watchers for passage in passages(error))
        return is_ours and type(error) is not RecursionError

    def shells_names(self) -> Json:
        hanoi = LiveBoard(move=self.move, num_disks=self.job["disks"])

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
        if self.job["record"] in ("all", "start"):
            self.on_line = self.recorder.reached_line
        return graph

    def watched_if_graph(self, value: object) -> object:
        return self.watched(value) if is_graph(value) else value

    def end(self, limit: str) -> NoReturn:
        if self.finish and self.is_loaded:
            self.finish(self.outcome(limit=limit))
        raise Stopped(limit)

    def outcome(self, **ending: object) -> Json:
        sys.settrace(None)
        innermost = self.frames[-1] if self.frames else None
        if "limit" in ending:
            self.keep_only_the_start()
            samples = list(self.samples)[len(self.samples) // 4 :]
            ending["stuck_loop"] = stuck_loop(self.frames, samples, self.job["source"])
        return {
            "printed": "".join(self.printed.pieces),
            "calls": self.calls,
            "depth": self.depth,
            "moves": self.moves,
            "events": self.recorder.events,
            "graph": self.searched_lists(),
            "last_call": innermost and signature(innermost),
            "last_variables": variables(innermost) if innermost else [],
            **ending,
        }

    def keep_only_the_start(self) -> None:
        most = self.limits["first_events"]
        del self.recorder.events[most:]
        if self.job["record"] in ("all", "start"):
            self.moves = [move for move in self.moves if move["so_far"][-1] < most]

    def searched_lists(self) -> list[tuple[str, list[str]]] | None:
        if self.searched is None or len(self.searched) > self.limits["drawn"]:
            return None
        lists = [item for item in self.searched.items() if is_list_of_nodes(item[1])]
        return [(name_of(node), [name_of(other) for other in own]) for node, own in lists]

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Tracer | None:
        code, frames = frame.f_code, self.frames
        if code not in self.functions_run or not self.is_watching:
            if code.co_filename not in (CODE_FILE, CALL_FILE, TASK_FILE):
                return None
            if not (self.is_watching and is_students_function(code)):
                if not self.is_loaded and frame.f_back and frame.f_back.f_code is code:
                    self.recursed_in_loading.add(code)
                if self.is_watching and code.co_filename == TASK_FILE:
                    self.given_run.add(code.co_name)
                return self.on_other_step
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
                self.end("depth")
        if self.is_recording:
            self.recorder.entered(frame, callers_line)
        if self.observer:
            self.observer.entered(frame)
        return self.on_step

    def tracer(self, is_of_function: bool) -> Tracer:
        """Return a function that counts steps. It runs millions of times, so it is a closure."""
        ticks, is_raising = self.ticks, False

        def on_step(frame: FrameType, event: str, argument: Any) -> Tracer:
            nonlocal is_raising
            tick = next(ticks)
            if not tick % STEPS_BETWEEN_LOOKS:
                self.take_stock(tick - self.first_tick)
            if event == "line":
                is_raising = False
                if self.on_line and is_of_function:
                    self.on_line(frame)
            elif event == "exception":
                is_raising = argument[0] is not StopIteration
            elif is_of_function and self.frames and self.frames[-1] is frame:
                if self.is_recording or self.observer:
                    self.on_return(frame, ending(frame, is_raising), argument)
                self.frames.pop()
                is_raising = False
            return on_step

        return on_step

    def take_stock(self, steps: int) -> None:
        self.samples.append([(frame, frame.f_lineno) for frame in self.frames[-SAMPLED_CALLS:]])
        if steps > self.limits["steps"]:
            self.end("steps")
        if time.monotonic() > self.deadline:
            self.end("seconds")

    def on_return(self, frame: FrameType, kind: str, value: object) -> None:
        if self.is_recording:
            self.recorder.left(frame, kind, value)
        if self.observer:
            self.observer.left(frame, kind, value)

    def on_full_record(self) -> None:
        if self.job["record"] != "sample":
            self.end("events")
        self.is_recording = False

    def on_read(self, graph: Graph, node: Any) -> None:
        self.reads += self.is_watching
        if self.reads == self.limits["reads"]:
            self.end("reads")
        if self.is_watching and self.is_recording:
            self.searched = self.searched or graph
            self.recorder.read(graph, node, self.frames[-1] if self.frames else None)

    def move(self, a: object, b: object) -> None:
        """Note a move. Whether the rules allow it is for the shell to say."""
        if not self.is_watching:
            return
        if len(self.moves) >= self.limits["moves"]:
            self.end("moves")
        frame = self.frames[-1] if self.frames else None
        so_far = [self.calls, self.depth, self.printed.length, len(self.recorder.events)]
        line = frame and frame.f_lineno
        self.moves.append({"pegs": [brief(a), brief(b)], "line": line, "so_far": so_far})
        if self.is_recording:
            self.recorder.moved(frame)


class LiveBoard(SimpleNamespace):
    def __repr__(self) -> str:
        return "hanoi"


def no_input(_prompt: object = "") -> NoReturn:
    raise EOFError("nobody can type here, so give your function an argument in place of input()")
