"""Writes out a student's values, which may be huge, or hold themselves, or lie."""

from __future__ import annotations

import collections
import itertools
import numbers
from types import FunctionType
from typing import Any, Iterable, Iterator

from .graphs import Graph

SHOWN_ITEMS = 12
SHOWN_LENGTH = 200
# A value may hold itself.
NESTED_VALUES = 60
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


def name_of(node: object) -> str:
    return node[:SHOWN_LENGTH] if isinstance(node, str) else brief(node)
