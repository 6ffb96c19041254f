"""Writes out a student's values, which may be huge, or hold themselves, or lie."""

from __future__ import annotations

import collections
import itertools
import numbers
from types import FunctionType
from typing import Any, Iterable

from . import MODULE, Json
from .graphs import Graph

SHOWN_ITEMS = 12
SHOWN_LENGTH = 200
SHOWN_FIELDS = 6
# A value may hold itself.
NESTED_VALUES = 100
# A larger set would take too long to sort each time that it is looked at.
SORTED_ITEMS = 500
SMALL = 2**30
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
    elif type(value) in (list, tuple) and value:
        items = first_few((brief(item, depth + 1) for item in value), len(value), depth)
        text = bracketed(items, type(value), len(value))
    elif is_a(value, set) and set.__len__(value):
        count, members = set.__len__(value), set.__iter__(value)
        in_turn = in_order(members) if count <= SORTED_ITEMS else members
        text = "{" + first_few((brief(item, depth + 1) for item in in_turn), count, depth) + "}"
    elif type(value) is FunctionType:
        text = value.__name__
    else:
        text = full(value, depth)
    return text if len(text) <= SHOWN_LENGTH else text[:SHOWN_LENGTH] + "..."


def bracketed(items: str, kind: type, count: int) -> str:
    comma = "," if kind is tuple and count == 1 else ""
    return HOLDING_KINDS[kind][0] + items + comma + HOLDING_KINDS[kind][1]


def first_few(texts: Iterable[str], count: int, depth: int) -> str:
    if depth > 2:
        return "..."
    return ", ".join(itertools.islice(texts, SHOWN_ITEMS)) + (
        ", ..." if count > SHOWN_ITEMS else ""
    )


def full(value: object, depth: int = 0) -> str:
    """Return a value's repr. The usual one has an address, so an object's contents stand for it."""
    name = type(value).__name__
    if type(value).__repr__ is not object.__repr__ and name != "generator":
        try:
            return repr(value)
        except (Exception, SystemExit):  # A half-built object, or a student's faulty __repr__.
            return f"<{name}>"
    if type(value).__module__ == "queue" and hasattr(value, "queue"):
        first = list(itertools.islice(value.queue, SHOWN_ITEMS + 1))
        return f"{name}({brief(first, depth + 1)})"
    own = fields(value)
    if not 0 < len(own) <= SHOWN_FIELDS:
        return f"<{name}>"
    pairs = (f"{field}={brief(item, depth + 1)}" for field, item in own.items())
    return f"{name}({first_few(pairs, len(own), depth)})"


def fields(value: object) -> Json:
    """Return what an object holds, if its class is the student's or the task's."""
    kind = type(value)
    if kind.__module__ != MODULE:
        return {}
    names = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
    found = {}
    for name in ["__dict__", *names]:
        try:
            found[name] = object.__getattribute__(value, name)
        except AttributeError:
            continue
    found.update(found.pop("__dict__", {}))
    return {name: item for name, item in found.items() if not name.startswith("__")}


def in_order(members: Iterable[Any]) -> list[Any]:
    """Sort a set's items in a way that every Python agrees on, whatever they are."""
    items = list(members)
    if set(map(type, items)) <= {int, float, str, tuple}:
        try:
            return sorted(items)
        except TypeError:
            pass
    return sorted(items, key=lambda item: literal(item, SHOWN_LENGTH))


def literal(value: object, most: int) -> str:
    """Write the start of what a value really holds, whatever its own `__repr__` would say."""
    return Writing(most).of(value, NESTED_VALUES)[:most]


class Writing:
    """A subclass is written as its base is, a deque as a list, and an object as its fields."""

    def __init__(self, most_items: int) -> None:
        self.room = iter(range(most_items))
        self.open_objects: set[int] = set()

    def of(self, value: Any, levels: int) -> str:
        if type(value) in PLAIN_KINDS:
            return repr(value)
        base: Any = next((kind for kind in type(value).__mro__ if kind in BUILT_IN_KINDS), None)
        if base in PLAIN_KINDS:
            return str(base.__repr__(value))
        if not levels:
            return f"<{type(value).__name__}>"
        if base is None:
            return self.of_object(value, levels - 1)
        is_set = base in (set, frozenset)
        members = in_order(base.__iter__(value)) if is_set else base.__iter__(value)
        items = [self.of(item, levels - 1) for item, _ in zip(members, self.room)]
        if base is dict:
            held = zip(items, dict.values(value))
            items = [f"{key}: {self.of(item, levels - 1)}" for key, item in held]
        return "set()" if is_set and not items else bracketed(", ".join(items), base, len(items))

    def of_object(self, value: Any, levels: int) -> str:
        if is_a(value, numbers.Rational):
            top, bottom = int(value.numerator), int(value.denominator)
            return str(top) if bottom == 1 else f"{top}/{bottom}"
        if is_a(value, collections.UserList) or is_a(value, collections.UserDict):
            return self.of(value.data, levels)
        if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            return self.of(value.item(), levels)
        name, own = type(value).__name__, fields(value)
        if not own:
            return f"<{name}>"
        if id(value) in self.open_objects:
            return f"{name}(...)"
        self.open_objects.add(id(value))
        pairs = [f"{field}={self.of(own[field], levels)}" for field, _ in zip(own, self.room)]
        self.open_objects.remove(id(value))
        return f"{name}({', '.join(pairs)})"


def name_of(node: object) -> str:
    return node[:SHOWN_LENGTH] if isinstance(node, str) else brief(node)
