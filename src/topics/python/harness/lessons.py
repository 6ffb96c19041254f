"""Runs the code that comes with a task: what it gives, the inputs that it draws, and its check."""

from __future__ import annotations

import ast
import contextlib
import copy
import functools
import math
import random
import sys
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, Iterator

from . import MODULE, TASK_FILE, Json
from .frames import described
from .sets import SET_NAMES, with_steady_sets
from .values import BUILT_IN_KINDS, HOLDING_KINDS, PLAIN_KINDS, brief, fields

LITERAL_NODES = (
    ast.Constant,
    ast.Tuple,
    ast.List,
    ast.Set,
    ast.Dict,
    ast.UnaryOp,
    ast.BinOp,
    ast.Call,
)
LITERAL_NAMES = {"inf": math.inf, "nan": math.nan, "float": float, **SET_NAMES}


class LessonError(BaseException):
    """A fault of the task's author, which no student is to answer for."""


@contextlib.contextmanager
def authors_fault(part: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raised = described(error)
        raise LessonError(f"{part} raises {raised['type']}: {raised['message']}") from None


@functools.lru_cache(maxsize=None)
def task_code(text: str, mode: str) -> CodeType:
    code: CodeType = compile(
        with_steady_sets(text, TASK_FILE, mode), TASK_FILE, mode, dont_inherit=True
    )
    return code


def load_given(given: str, names: Json) -> None:
    if given:
        with authors_fault("The code that this task gives"):
            exec(task_code(given, "exec"), names)


def fresh_names(given: str) -> Json:
    names = {"__name__": MODULE, **SET_NAMES}
    # A dataclass looks for its module.
    sys.modules.setdefault(MODULE, ModuleType(MODULE))
    load_given(given, names)
    return names


def judges_function(name: str, judge: str, names: Json) -> Any:
    scope = dict(names)
    with authors_fault("The judge of this task"):
        exec(task_code(judge, "exec"), scope)
    return scope.get(name)


@functools.lru_cache(maxsize=None)
def is_plain_data(text: str) -> bool:
    return all(
        node.id in LITERAL_NAMES if isinstance(node, ast.Name) else isinstance(node, LITERAL_NODES)
        for node in ast.walk(ast.parse(text, mode="eval"))
        if isinstance(node, ast.expr)
    )


def stated_value(text: str, job: Json, names: Json) -> Any:
    """Unless the task gives code, nobody has agreed to anything but plain data."""
    with authors_fault(f"The case with `{text[:60]}`"):
        if job["given"]:
            return eval(task_code(text, "eval"), {**LITERAL_NAMES, **names})
        if not is_plain_data(text):
            raise ValueError("it is not written as plain values")
        return eval(task_code(text, "eval"), dict(LITERAL_NAMES))


def arguments_for(case: Json, job: Json, names: Json) -> list[Any]:
    """Make them afresh among these names, so that their classes are those that the run knows."""
    if not case["drawn"]:
        between_brackets = case["call"].partition("(")[2][:-1]
        return list(stated_value(f"[{between_brackets}]", job, names))
    size, seed = case["drawn"]["size"], case["drawn"]["seed"]
    inputs = judges_function("inputs", job["judge"], names)
    random.seed(seed)
    with authors_fault(f"`inputs({size}, random)`"):
        # Two calls must not share what the judge keeps.
        drawn = carried(inputs(size, random.Random(seed)), names, names)
    if not isinstance(drawn, tuple):
        raise LessonError(
            f"`inputs({size}, random)` returns `{brief(drawn)}`, and not a tuple such as `(n,)`"
        )
    return list(drawn)


def carried(value: Any, old_names: Json, new_names: Json) -> Any:
    """Copy a value into a run, which may have classes and markers of its own by the same names."""
    pairs = [(old, new_names[name]) for name, old in old_names.items() if name in new_names]
    classes = {old: new for old, new in pairs if isinstance(old, type) and isinstance(new, type)}
    for old, new in classes.items():
        pairs += zip(*(getattr(kind, "__members__", {}).values() for kind in (old, new)))
    markers = {id(old): new for old, new in pairs if is_marker(old)}
    copies: dict[int, Any] = dict(markers)
    duplicate = copy.deepcopy(value, copies)
    for made in copies.values():
        if classes.get(type(made), type(made)) is not type(made):
            object.__setattr__(made, "__class__", classes[type(made)])
    return duplicate


def is_marker(value: object) -> bool:
    """Say whether code may know it by `is`, as it would an `EMPTY` tree or a member of an enum."""
    if type(value) is object:
        return True
    is_own = type(value).__module__ == MODULE
    return is_own and all(type(item) in PLAIN_KINDS for item in fields(value).values())


def honest(value: Any, given: Json, met: set[int]) -> Any:
    """Return what a result holds, without any say of its own in what it is equal to."""
    kind = type(value)
    if given.get(kind.__name__) is kind and kind not in SET_NAMES.values():
        if id(value) not in met:
            met.add(id(value))
            for name, item in fields(value).items():
                object.__setattr__(value, name, honest(item, given, met))
        return value
    base: Any = next((each for each in kind.__mro__ if each in BUILT_IN_KINDS), None)
    if base is dict:
        return {
            honest(key, given, met): honest(item, given, met) for key, item in dict.items(value)
        }
    if base in HOLDING_KINDS:
        items = [honest(item, given, met) for item in base.__iter__(value)]
        return SET_NAMES.get(base.__name__, base)(items)
    if base is not None:
        return value if kind is base else ast.literal_eval(base.__repr__(value))
    is_trusted = kind.__module__ in ("fractions", "decimal", "numpy", "builtins")
    has_its_say = any({"__eq__", "__ne__"} & set(vars(each)) for each in kind.__mro__[:-1])
    return value if is_trusted or not has_its_say else SimpleNamespace(**fields(value))


def complaint_of_check(case: Json, job: Json, result: Any, printed: str, old_names: Json) -> Json:
    """Return what the task's `check` says. It has the arguments as they were before the call."""
    names = fresh_names(job["given"])
    check = judges_function("check", job["judge"], names)
    arguments = tuple(arguments_for(case, job, names))
    with contextlib.suppress(Exception):  # Not everything can be copied.
        result = carried(result, old_names, names)
    with contextlib.suppress(RecursionError):
        result = honest(result, names, set())
    try:
        said = check(arguments, result, printed)
    except Exception as error:  # Few checks are ready for a result of any kind at all.
        raised = described(error)
        return {"baffles_check": f"{raised['type']}: {raised['message']}"}
    if said is not None and not (isinstance(said, str) and said.strip()):
        raise LessonError(f"`check` returns `{brief(said)}`, and not `None` or a sentence")
    return {"complaint": said and said[:1000]}
