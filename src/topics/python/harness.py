"""Runs a student's code and reports what it did. It judges nothing.

It reads one job, says "ready" when only the student's code is left to run, and answers in lines of
JSON, as `src/formats/python.rs` has them. An empty line ends the answer, and the interpreter with
it. It must run on Python 3.8.
"""

from __future__ import annotations

import array
import ast
import base64
import bisect
import builtins
import collections
import contextlib
import copy
import dis
import functools
import gc
import inspect
import io
import itertools
import json
import numbers
import operator
import os
import random
import sys
import time
from types import CodeType, FrameType, FunctionType, ModuleType, SimpleNamespace, TracebackType
from typing import Any, Callable, Dict, Hashable, Iterable, Iterator, List, NoReturn, Tuple

Json = Dict[str, Any]
Finish = Callable[[Json], NoReturn]
Variables = List[Tuple[str, str]]
# Statements, each with the number of its section.
Borrowed = List[Tuple[CodeType, int]]
Tracer = Callable[[FrameType, str, object], Any]

CODE_FILE = "<your code>"
CALL_FILE = "<your call>"
SHOWN_ITEMS = 12
SHOWN_LENGTH = 200
# A value may hold itself.
NESTED_VALUES = 60
SMALL = 2**30
HEADWAY_SECONDS = 0.1
NAMED_AT_ONCE = 20_000
LOOPS = (ast.For, ast.While, ast.comprehension)
CHOICES = (*LOOPS, ast.If, ast.IfExp, ast.BoolOp, ast.Try, getattr(ast, "Match", ast.If))
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}"}
HOLDING_KINDS = {**BRACKETS, dict: "{}", frozenset: "{}", collections.deque: "[]"}
PLAIN_KINDS = {type(None), bool, int, float, complex, str, bytes, range}
BUILT_IN_KINDS = {*PLAIN_KINDS, *HOLDING_KINDS}


def is_a(value: object, kind: type) -> bool:
    """Go by its class, since `isinstance` would ask the value, which is the student's to define."""
    return issubclass(type(value), kind)


def brief(value: Any, depth: int = 0) -> str:
    """Return a value's repr, cut short without being built whole."""
    if value is None or (type(value) is int and -SMALL < value < SMALL):
        return repr(value)
    if type(value) is str:
        text = repr(value[:SHOWN_LENGTH])
    elif type(value) is Graph:
        text = "graph"
    elif is_a(value, dict) and dict.__len__(value):
        entries = dict.items(value)
        pairs = (f"{brief(key, depth + 1)}: {brief(item, depth + 1)}" for key, item in entries)
        text = "{" + first_few(pairs, len(entries), depth) + "}"
    elif is_a(value, collections.deque):
        first = itertools.islice(collections.deque.__iter__(value), SHOWN_ITEMS + 1)
        text = f"deque({brief(list(first), depth + 1)})"
    elif type(value) in BRACKETS and value:
        items = first_few((brief(item, depth + 1) for item in value), len(value), depth)
        opener, closer = BRACKETS[type(value)][0], BRACKETS[type(value)][1]
        text = opener + items + ("," if opener == "(" and len(value) == 1 else "") + closer
    elif type(value) is FunctionType:
        text = value.__name__
    else:
        text = full(value)
    return text if len(text) <= SHOWN_LENGTH else text[:SHOWN_LENGTH] + "..."


def first_few(texts: Iterable[str], count: int, depth: int) -> str:
    if depth > 2:
        return "..."
    return ", ".join(itertools.islice(texts, SHOWN_ITEMS)) + (
        ", ..." if count > SHOWN_ITEMS else ""
    )


def full(value: object) -> str:
    """Return a value's repr. The usual one of an object has an address, which differs each time."""
    if type(value).__repr__ is object.__repr__:
        return f"<{type(value).__name__}>"
    try:
        return repr(value)
    except (Exception, SystemExit):  # A half-built object, or a student's faulty __repr__.
        return f"<{type(value).__name__}>"


def literal(value: object, most: int) -> str:
    """Write the start of what a value really holds, whatever its own `__repr__` would say."""
    return written(value, iter(range(most)), NESTED_VALUES)[:most]


def written(value: Any, room: Iterator[int], levels: int) -> str:
    """A subclass is written as its base is, and a deque as a list. Other objects are only named."""
    base: Any = next((kind for kind in type(value).__mro__ if kind in BUILT_IN_KINDS), None)
    if base in PLAIN_KINDS:
        return str(base.__repr__(value))
    if base is None and levels:
        if is_a(value, numbers.Rational):
            top, bottom = int(value.numerator), int(value.denominator)
            return str(top) if bottom == 1 else f"{top}/{bottom}"
        if is_a(value, collections.UserList) or is_a(value, collections.UserDict):
            return written(value.data, room, levels - 1)
        if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            return written(value.item(), room, levels - 1)
    if base is None or not levels:
        return f"<{type(value).__name__}>"
    items = [
        written(item, room, levels - 1)
        + (": " + written(dict.__getitem__(value, item), room, levels - 1) if base is dict else "")
        for item, _ in zip(base.__iter__(value), room)
    ]
    if base in (set, frozenset) and not items:
        return "set()"
    opener, closer = HOLDING_KINDS[base][0], HOLDING_KINDS[base][1]
    return opener + ", ".join(items) + ("," if base is tuple and len(items) == 1 else "") + closer


class Graph(Dict[str, Any]):
    """A dict of lists that says when a list is read."""

    on_read: Callable[[Graph, object], None]
    listed: object = None

    def __getitem__(self, node: str) -> Any:
        neighbours = super().__getitem__(node)
        # A check such as `any(t in graph[u] for u in graph)` is no step of a search.
        if node is not self.listed or sys._getframe(1).f_code.co_name != "<genexpr>":
            self.on_read(self, node)
        return neighbours

    def __iter__(self) -> Iterator[str]:
        for node in self.keys():
            self.listed = node
            yield node
        self.listed = None

    def __copy__(self) -> Json:
        return dict(self.items())

    def __deepcopy__(self, memo: dict[int, object]) -> Json:
        return copy.deepcopy(dict(self.items()), memo)

    def get(self, node: str, default: Any = None) -> Any:
        return self[node] if node in self else default  # noqa: SIM401 (that would be this method)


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


class OuterNames(Dict[str, Any]):
    """Python's own names, and after them those that one piece of code takes from another."""

    def __init__(self, own: Json) -> None:
        super().__init__(vars(builtins))
        self.own = own
        self.givers: dict[str, Json] = {}

    def __missing__(self, name: str) -> Any:
        fallback = self.own if name in self.own else self.givers.get("*", self.own)
        return self.givers.get(name, fallback)[name]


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


@functools.lru_cache(maxsize=1)
def compiled(source: str, starts: tuple[int, ...]) -> tuple[CodeType, Borrowed]:
    """Compile a task's own code as one, and each statement of the sections that start here."""
    statements = ast.parse(source, CODE_FILE).body
    placed = [(statement, bisect.bisect(starts, statement.lineno)) for statement in statements]
    own = without_tests([statement for statement, section in placed if not section])
    return own, [(without_tests([statement]), section) for statement, section in placed if section]


def without_tests(statements: list[ast.stmt]) -> CodeType:
    """Compile code, so that the lines with which it only tries itself out cannot spoil a run."""
    body: list[ast.stmt] = []
    for statement in statements:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            if not is_print(statement.value):
                ignore = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
                body.append(ast.copy_location(ast.Try([statement], [ignore], [], []), statement))
        elif not isinstance(statement, (ast.Assert, ast.Expr)):
            body.append(statement)
    tree = ast.fix_missing_locations(ast.Module(body, []))
    return compile(tree, CODE_FILE, "exec", dont_inherit=True)


def loads(code: CodeType, names: Json) -> bool:
    try:
        exec(code, names)
    except (Exception, SystemExit):
        return False
    return True


def blame_loading(error: BaseException) -> Json:
    """Return the line outside any function that led to an exception, and a message that says so."""
    ours = error.__traceback__
    line = ours and ours.tb_next and ours.tb_next.tb_lineno
    cause = described(error)["message"].rstrip(".")
    return {
        "line": line,
        "message": f"{cause}. This line is outside your functions, so it runs first",
    }


def unpacked(graph: Json) -> Iterator[tuple[str, list[str]]]:
    indices = array.array("I", base64.b64decode(graph["neighbours"]))
    if sys.byteorder == "big":
        indices.byteswap()
    neighbours = map(graph["nodes"].__getitem__, indices)
    for node, length in zip(graph["nodes"], graph["lengths"]):
        yield node, list(itertools.islice(neighbours, length))


def is_graph(value: object) -> bool:
    """Say whether this is a plain dict of lists, which lead to its own keys or are all empty."""
    if type(value) is not dict or not all(type(own) is list for own in value.values()):
        return False
    targets = [other for own in value.values() for other in own]
    leads_on = any(type(other) in (str, int) and other in value for other in targets)
    return leads_on or (bool(value) and not targets)


def watching(argument: ast.expr) -> ast.expr:
    if not isinstance(argument, ast.Dict):
        return argument
    return ast.Call(ast.Name("__watched__", ast.Load()), [argument], [])


def name_of(node: object) -> str:
    return node[:SHOWN_LENGTH] if isinstance(node, str) else brief(node)


def is_students_function(code: CodeType) -> bool:
    """Tell it from a class's body, and from a comprehension, which is a call only before 3.12."""
    is_named = code.co_name == "<lambda>" or not code.co_name.startswith("<")
    return code.co_filename == CODE_FILE and is_named and bool(code.co_flags & inspect.CO_NEWLOCALS)


def arguments(frame: FrameType) -> Variables:
    code, values = frame.f_code, frame.f_locals
    starred = bool(code.co_flags & inspect.CO_VARARGS) + bool(
        code.co_flags & inspect.CO_VARKEYWORDS
    )
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
    return [(name, brief(values[name])) for name in names if name in values]


def variables(frame: FrameType) -> Variables:
    return [(name, brief(value)) for name, value in frame.f_locals.items()]


def signature(frame: FrameType) -> str:
    return f"{frame.f_code.co_name}({', '.join(value for _, value in arguments(frame))})"


def no_input(_prompt: object = "") -> NoReturn:
    raise EOFError("nobody can type here, so give your function an argument in place of input()")


def described(error: BaseException) -> Json:
    """Return an exception with the last line of the student's that it passed through."""
    line, message = None, ""
    with contextlib.suppress(Exception):  # The student may have written its `__str__`.
        message = str(error)
    is_of_syntax = False
    if isinstance(error, SyntaxError) and error.filename in (CODE_FILE, CALL_FILE):
        line, message = error.lineno if error.filename == CODE_FILE else None, error.msg
        is_of_syntax = True
    elif isinstance(error, SystemExit):
        message = "the code called exit(); to leave a function, use return"
    for passage in passages(error):
        if passage.tb_frame.f_code.co_filename == CODE_FILE:
            line = passage.tb_lineno
    return {
        "type": type(error).__name__,
        "message": message[: 2 * SHOWN_LENGTH],
        "line": line,
        "is_of_syntax": is_of_syntax,
    }


def passages(error: BaseException) -> Iterator[TracebackType]:
    passage = error.__traceback__
    while passage:
        yield passage
        passage = passage.tb_next


def first_line(definition: ast.stmt | ast.expr) -> int:
    return min(each.lineno for each in [definition, *getattr(definition, "decorator_list", [])])


def outline(source: str) -> Json:
    """Return the global names that code sets and reads, and those that Python lacks."""
    try:
        code = compile(source, CODE_FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return {"sets": [], "reads": [], "lacks": [], "fault": described(error)}
    reads = {name for block in blocks(code) for name in global_names(block, "LOAD")}
    return {
        "sets": sorted(global_names(code, "STORE")),
        "reads": sorted(reads),
        "lacks": sorted(reads - set(vars(builtins))),
        "fault": None,
    }


def blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from blocks(constant)


def global_names(code: CodeType, action: str) -> set[str]:
    operations = (f"{action}_NAME", f"{action}_GLOBAL")
    return {step.argval for step in dis.get_instructions(code) if step.opname in operations}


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


class Exploration:
    """A breadth-first search of all that a student's function reaches from one state."""

    def __init__(self, job: Json, tell: Callable[[Json], None], finish: Finish) -> None:
        self.job = job
        self.tell = tell
        self.finish = finish
        self.run = Run(job, self.fail)
        self.deadline = time.monotonic() + job["limits"]["seconds"]
        self.states: list[object] = []
        self.places: dict[object, int] = {}
        self.neighbours = array.array("I")
        self.lengths: list[int] = []
        self.phrases: dict[str, int] = {}
        self.told: list[tuple[int, int, int]] = []

    def perform(self) -> NoReturn:
        self.fail(self.run.perform(self.explore))

    def fail(self, outcome: Json) -> NoReturn:
        in_hand = self.states[len(self.lengths) :][:1]
        state = brief(in_hand[0]) if in_hand else None
        self.finish({"failed": {"state": state, "outcome": outcome}})

    def explore(self, names: Json) -> NoReturn:
        function = None
        with contextlib.suppress(NameError, SyntaxError):
            function = eval(self.job["function"], names)  # It may be borrowed.
        if not callable(function):
            self.finish({"undefined": None})
        # Counting steps would take several times as long as the search, so the clock bounds it.
        sys.settrace(None)
        self.run.is_watching = False
        self.place_of(self.run.evaluate(names))

        report_due = 0.0
        for state in self.states:
            self.note_moves(state, function(state))
            if time.monotonic() > report_due:
                self.report_headway()
                report_due = time.monotonic() + HEADWAY_SECONDS
        self.finish({"found": self.found()})

    def note_moves(self, state: object, others: Any) -> None:
        if type(others) is not list and (
            isinstance(others, str) or not hasattr(others, "__iter__")
        ):
            self.finish({"no_list": {"state": brief(state), "returned": brief(others)}})
        neighbours, places, most = self.neighbours, self.places, self.job["most_moves"]
        before = len(neighbours)
        # It may be a generator that never ends.
        for other in itertools.islice(others, most + 1 - before):
            try:
                place = places.get(other)
            except TypeError:
                place = None
            neighbours.append(self.place_of(other) if place is None else place)
        if len(neighbours) > most:
            self.finish({"passed": "moves"})
        if isinstance(others, dict):
            self.note_words(zip(neighbours[before:], others.values()))
        self.lengths.append(len(neighbours) - before)

    def note_words(self, moves: Iterable[tuple[int, object]]) -> None:
        for target, words in moves:
            if isinstance(words, str):
                phrase = self.phrases.setdefault(words[:SHOWN_LENGTH], len(self.phrases))
                self.told.append((len(self.lengths), target, phrase))

    def place_of(self, state: object) -> int:
        """Return a state's place among those found, which is at the end if it is new."""
        count = len(self.states)
        try:
            place = self.places.setdefault(state, count)
        except TypeError:  # A list, set or dict, which the code may go on to change.
            place = self.places.setdefault(frozen(state), count)
            state = copy.deepcopy(state) if place == count else state
        if place == count:
            if count == self.job["most_states"]:
                self.finish({"passed": "states"})
            self.states.append(state)
        return place

    def report_headway(self) -> None:
        if time.monotonic() > self.deadline:
            self.finish({"passed": "seconds"})
        if len(state_name(self.states[-1])) > self.job["longest_name"]:
            self.finish({"passed": "name"})
        done, total = len(self.states), self.job["most_states"]
        findings = f"{done:,} states of at most {total:,}"
        self.tell({"headway": {"done": done, "total": total, "findings": findings}})

    def found(self) -> Json:
        self.places.clear()
        if sys.byteorder == "big":
            self.neighbours.byteswap()
        nodes: list[str] = []
        # Naming them all at once could be a silence long enough to be taken for a hang.
        for first in range(0, len(self.states), NAMED_AT_ONCE):
            nodes += map(state_name, self.states[first : first + NAMED_AT_ONCE])
            self.report_headway()
        return {
            "nodes": nodes,
            "lengths": self.lengths,
            "neighbours": base64.b64encode(self.neighbours).decode(),
            "words": {"phrases": list(self.phrases), "told": self.told},
        }


def state_name(state: object) -> str:
    return state if isinstance(state, str) else full(state)


def frozen(value: object) -> object:
    """Return something that can be a dict's key, and is equal only for equal values."""
    if isinstance(value, (list, tuple)):
        return type(value), tuple(map(frozen, value))
    if isinstance(value, dict):
        return dict, frozenset((key, frozen(item)) for key, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, Hashable):
        return value
    if type(value).__repr__ is not object.__repr__:
        return type(value), full(value)
    # This is what `copy` takes from an object. Unlike `vars`, it covers `__slots__`.
    return type(value), frozen(value.__reduce_ex__(2)[2:3])


def differ(now: object, before: object) -> bool:
    try:
        return now != before
    except Exception:  # The student has put an object of their own in it.
        return True


def habits(source: str, lines_run: set[int]) -> Json:
    """Return how the functions that begin on these lines are written."""
    everything = list(ast.walk(ast.parse(source)))
    imported = {node.asname: node.name for node in everything if isinstance(node, ast.alias)}
    functions = [
        node
        for node in everything
        if isinstance(node, (ast.FunctionDef, ast.Lambda)) and first_line(node) in lines_run
    ]
    parts = [(getattr(each, "name", "<lambda>"), list(ast.walk(each))) for each in functions]
    nodes = [node for _, own in parts for node in own]
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    own_names = {name for name, _ in parts} | {
        node.arg for node in nodes if isinstance(node, ast.arg)
    }
    own_names |= {node.id for node in variables if isinstance(node.ctx, ast.Store)}
    methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    return {
        "spans": sorted((first_line(each), each.end_lineno or 0) for each in functions),
        "has_loop": any(isinstance(node, LOOPS) for node in nodes),
        "names": sorted(
            {imported.get(node.id, node.id) for node in variables} - own_names | methods
        ),
        "pops_newest": any(map(makes_a_stack, calls)),
        "without_choices": [
            name for name, own in parts if not any(isinstance(node, CHOICES) for node in own)
        ],
        "equalities": [[name, *test] for name, own in parts for test in map(equality, own) if test],
        "blanks": sorted(
            part.lineno
            for node in nodes
            if isinstance(node, (ast.Expr, ast.Return, ast.Assign, ast.BinOp))
            for part in ast.iter_child_nodes(node)
            if isinstance(part, ast.Constant) and part.value is ...
        ),
        "unused_results": [
            node.lineno for node in nodes if isinstance(node, ast.Expr) and not is_print(node.value)
        ],
    }


def makes_a_stack(call: ast.Call) -> bool:
    """Say whether it takes from the back of a list, or adds at the front."""
    method = getattr(call.func, "attr", "")
    first = ast.dump(call.args[0]) if call.args else None
    back, front = (ast.dump(ast.parse(index, mode="eval").body) for index in ("-1", "0"))
    return (method, first) in (
        ("pop", None),
        ("pop", back),
        ("insert", front),
    ) or method == "appendleft"


def is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def equality(node: ast.AST) -> tuple[str, int] | None:
    """Return the name and the number of a test such as `n == 0`."""
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
        number = getattr(node.comparators[0], "value", None)
        if isinstance(node.left, ast.Name) and type(number) is int and abs(number) < 2**31:
            return node.left.id, number
    return None


def serve(job: Json, send: Callable[[str], object]) -> NoReturn:
    """Do a job, and give `send` its answer, a piece at a time."""

    def tell(part: Json) -> None:
        send(json.dumps(part, ensure_ascii=False, separators=(",", ":")) + "\n")

    def finish(part: Json) -> NoReturn:
        tell(part)
        send("\n")
        os._exit(0)

    (work,) = job.values()
    if "outline" not in job and work.get("graph"):
        work["graph"] = list(unpacked(work["graph"]))
    send("ready\n")
    try:
        perform(job, tell, finish)
    except Exception as error:
        sys.settrace(None)
        finish({"broken": described(error)})


def perform(job: Json, tell: Callable[[Json], None], finish: Finish) -> NoReturn:
    if "outline" in job:
        finish({"outlines": [outline(source) for source in job["outline"]]})
    (work,) = job.values()
    random.seed(0)
    # Its passes over a growing record would take longer than the run.
    gc.set_threshold(1_000_000)
    sys.setrecursionlimit(4 * work["limits"]["depth"])
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    if "trials" in job:
        Trials(work, tell, finish).perform()
    if "explore" in job:
        Exploration(work, tell, finish).perform()
    run = Run(work, finish)
    finish(run.perform(run.call))


def confine(limits: dict[str, int]) -> None:
    """Bound the memory, and the time that this can outlive a shell that is killed."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limits["memory"], limits["memory"]))
        seconds = int(time.process_time()) + 2 * limits["seconds"]
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def serve_as_child() -> NoReturn:
    job = json.loads(sys.stdin.buffer.readline())
    # The answer has the pipe to itself, so nothing that the code writes can pass for it.
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def send(text: str) -> None:
        channel.write(text.encode(errors="replace"))
        channel.flush()

    if "outline" not in job:
        (work,) = job.values()
        confine(work["limits"])
    serve(job, send)


if __name__ == "__main__":
    serve_as_child()
