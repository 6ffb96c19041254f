"""Finds the text that defined a function or a class, and the names that the text uses."""

from __future__ import annotations

import ast
import collections
import contextlib
import dis
import inspect
import linecache
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType
from typing import Any, Union

from ._literals import is_named_tuple
from ._reply import Error

Node = Union[ast.FunctionDef, ast.ClassDef, ast.Lambda]


@dataclass(frozen=True)
class Definition:
    name: str | None
    """A lambda has none."""
    text: str
    scope: dict[str, Any]
    """What the names outside it stand for."""

    def names_used(self) -> list[str]:
        try:
            code = compile(self.text, "<definition>", "exec", dont_inherit=True)
        except SyntaxError as error:
            advice = "Move it out of the function that it is in."
            raise Error(f"`{self.name}` cannot stand alone: {error.msg}. {advice}") from error
        return [name for name in dict.fromkeys(_names_loaded(code)) if name in self.scope]

    def modules_reached(self) -> list[str]:
        """Return each such as `xml.dom`, which importing its package does not bring."""
        chains = re.findall(r"\w+(?:\.\w+)+", self.text)
        reached = []
        for first, *rest in (chain.split(".") for chain in chains):
            value = self.scope.get(first)
            for attribute in rest:
                if not isinstance(value, ModuleType):
                    break
                name, value = f"{value.__name__}.{attribute}", getattr(value, attribute, None)
                if isinstance(value, ModuleType) and value.__name__ == name:
                    reached.append(name)
        return reached


def definition_of(value: Any) -> Definition:
    if isinstance(value, type):
        return _of_class(value)
    function = undecorated(value)
    code = function.__code__
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    found = [
        node
        for node in _nodes(source)
        if _name(node) == code.co_name and _first_line(node) == code.co_firstlineno
    ]
    if len(found) != 1:
        raise _lost(code.co_name)
    (node,) = found
    scope = {**function.__globals__, **_enclosed(function)}
    if function is not value and not getattr(node, "decorator_list", None):
        advice = "Put its decorator above its `def`, after an @."
        raise Error(f"`{code.co_name}` was wrapped after it was defined. {advice}")
    if isinstance(node, ast.Lambda):
        return Definition(None, f"({ast.get_source_segment(source, node)})", scope)
    return Definition(node.name, _text(source, node), scope)


def undecorated(value: Any) -> Any:
    """Return the function that was written under any decorators."""
    function = inspect.unwrap(value)
    # A home-made decorator leaves no note of what it wraps, but still holds it.
    for inner in _enclosed(function).values() if inspect.isfunction(function) else ():
        is_wrapped = inspect.isfunction(inner) and inner is not function
        if is_wrapped and inner.__globals__.get(inner.__name__) is value:
            return inner
    return function


def _of_class(kind: type) -> Definition:
    """A class does not know where it was written, so take the latest one of its name."""
    scope = vars(sys.modules[kind.__module__])
    file = "".join(linecache.getlines(scope.get("__file__", "")))
    # IPython keeps the text of every cell in `_ih`.
    for source in reversed([file, *scope.get("_ih", [])]):
        for node in reversed(_nodes(source)):
            if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
                return Definition(node.name, _text(source, node), scope)
    if is_named_tuple(kind):
        return _of_named_tuple(kind)
    raise _lost(kind.__name__)


def _of_named_tuple(kind: Any) -> Definition:
    name, fields, defaults = kind.__name__, kind._fields, list(kind._field_defaults.values())
    text = f"{name} = namedtuple({name!r}, {fields!r}, defaults={defaults!r})"
    return Definition(name, text, {"namedtuple": collections.namedtuple})


def _lost(name: str) -> Error:
    advice = "Define it on lines of its own, in a cell or a file, and run that again."
    return Error(f"The text of `{name}` cannot be found. {advice}")


def _nodes(source: str) -> list[Node]:
    try:
        nodes = ast.walk(ast.parse(source))
    except SyntaxError:
        return []
    return [node for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Lambda))]


def _name(node: Node) -> str:
    return "<lambda>" if isinstance(node, ast.Lambda) else node.name


def _first_line(node: Node) -> int:
    decorators = [] if isinstance(node, ast.Lambda) else node.decorator_list
    return decorators[0].lineno if decorators else node.lineno


def _text(source: str, node: Node) -> str:
    lines = source.split("\n")[_first_line(node) - 1 : node.end_lineno]
    margin = lines[0][: node.col_offset]
    return "\n".join(line.removeprefix(margin) for line in lines)


def _enclosed(function: FunctionType) -> dict[str, Any]:
    """Return the variables that a function takes from the one around it."""
    variables = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        # One that has no value yet is left for the run to complain of.
        with contextlib.suppress(ValueError):
            variables[name] = cell.cell_contents
    return variables


def _names_loaded(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_loaded(constant)
