"""Gathers a notebook's function, and all that it uses, into a program that stands alone."""

from __future__ import annotations

import builtins
import inspect
from collections.abc import Hashable, Mapping, Sequence
from types import GenericAlias, ModuleType

from ._definitions import Definition, definition_of, undecorated
from ._imports import import_of
from ._literals import literal
from ._reply import Error

BOARD = "hanoi"
"""The shell's name for its live board, which stands in for the lecture's `Hanoi` object."""


class Program:
    """Whatever a statement needs comes before it. A name that the notebook lacks is the shell's."""

    def __init__(self) -> None:
        self._imports: list[str] = []
        self._statements: list[str] = []
        self._values: dict[str, object] = {}
        # The first name of each list, dict or set, since a change must show through any other.
        self._changeable: dict[int, str] = {}

    def source(self) -> str:
        imports = "\n".join(dict.fromkeys(self._imports))
        return "\n\n".join(filter(None, [imports, *self._statements]))

    def add(self, function: object) -> str:
        """Add a function of the student's, and return its name."""
        if not inspect.isfunction(undecorated(function)):
            advice = "Give the function's name alone, with no brackets or quotes."
            raise Error(f"{function!r:.40} is not a function of yours. {advice}", "syntax")
        name = self._mention(function)
        # One that another function made is known in the notebook by a name of its own.
        notebook = undecorated(function).__globals__
        if notebook.get(name) is not function:
            for other, value in list(notebook.items()):
                if value is function and not other.startswith("_"):
                    self._bind(other, function)
        return name

    def call(self, function: object, args: Sequence[object], kwargs: Mapping[str, object]) -> str:
        """Add all that a call needs, and return the call."""
        name = self.add(function)
        arguments = [self._expression("an argument", value) for value in args]
        arguments += [f"{key}={self._expression(f'`{key}`', kwargs[key])}" for key in kwargs]
        return f"{name}({', '.join(arguments)})"

    def _bind(self, name: str, value: object) -> None:
        if name in self._values:
            if self._values[name] is not value:
                advice = "Run the cells that define it again, or rename one."
                raise Error(f"Your code uses two different things called `{name}`. {advice}")
            return
        # Noted first, since a function may lead back to itself.
        self._values[name] = value
        if statement := import_of(name, value):
            self._imports.append(statement)
        elif _is_defined(value):
            self._define(name, value, definition_of(value))
        elif id(value) in self._changeable:
            self._statements.append(f"{name} = {self._changeable[id(value)]}")
        elif (expression := self._expression(f"`{name}`", value)) != name:
            self._statements.append(f"{name} = {expression}")
            if not isinstance(value, Hashable):
                self._changeable[id(value)] = name

    def _define(self, name: str, value: object, definition: Definition) -> None:
        if definition.name not in (name, None):
            self._statements.append(f"{name} = {self._mention(value)}")
            return
        for used in definition.names_used():
            self._bind(used, definition.scope[used])
        self._imports += [f"import {module}" for module in definition.modules_reached()]
        text = definition.text
        self._statements.append(text if definition.name else f"{name} = {text}")

    def _mention(self, value: object) -> str:
        """Add a function or a class under its own name, and return that."""
        function = undecorated(value)
        name: str = function.__name__
        if name == "<lambda>":
            names = (name for name, other in function.__globals__.items() if other is value)
            name = next(names, f"function_{len(self._values) + 1}")
        if getattr(builtins, name, None) is not value:
            self._bind(name, value)
        return name

    def _expression(self, what: str, value: object) -> str:
        def other(part: object) -> str:
            if isinstance(part, ModuleType):
                advice = f"Import its functions by name, with `from {part.__name__} import ...`."
                raise Error(f"The shell cannot import {what}. {advice}")
            if _is_defined(part) or _is_importable(part):
                return self._mention(part)
            if hasattr(part, "move") and hasattr(part, "num_disks"):
                return BOARD
            raise Error(
                f"The shell cannot copy {what}, which holds a {type(part).__name__}. "
                "Use numbers, text, lists, sets and dicts, or make it inside your function."
            )

        try:
            return literal(value, other)
        except RecursionError:
            raise Error(f"The shell cannot copy {what}, which contains itself.") from None


def _is_defined(value: object) -> bool:
    """Say whether a value was made by `def`, `lambda` or `class`."""
    if isinstance(value, GenericAlias):
        return False
    if isinstance(value, type):
        return value.__module__ != "builtins"
    return (
        callable(value) and not inspect.ismethod(value) and inspect.isfunction(undecorated(value))
    )


def _is_importable(value: object) -> bool:
    name = getattr(value, "__name__", None)
    return isinstance(name, str) and import_of(name, value) is not None
