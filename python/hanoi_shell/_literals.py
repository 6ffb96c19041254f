"""Writes a value as the Python that makes it again."""

from __future__ import annotations

import collections
import math
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from types import GenericAlias
from typing import Any

AS_THEY_PRINT = (type(None), bool, int, float, complex, str, bytes, range)


def literal(value: Any, other: Callable[[object], str]) -> str:
    """`other` writes whatever is not plain data, such as a function."""

    def written(item: object) -> str:
        return literal(item, other)

    def listed(items: Iterable[object]) -> str:
        return ", ".join(map(written, items))

    def rebuilt(*arguments: object) -> str:
        return f"{other(kind)}({listed(arguments)})"

    kind = type(value)
    if kind is float and not math.isfinite(value):
        return f"float('{value}')"
    if kind in AS_THEY_PRINT:
        return repr(value)
    if kind is list:
        return f"[{listed(value)}]"
    if kind is tuple:
        return f"({listed(value)}{',' if len(value) == 1 else ''})"
    if kind is set:
        return f"{{{listed(sorted(value, key=repr))}}}" if value else "set()"
    if kind is dict:
        pairs = (f"{written(key)}: {written(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if kind is frozenset:
        return rebuilt(set(value))
    if kind is collections.deque:
        return rebuilt(list(value), value.maxlen)
    if kind is collections.defaultdict:
        return rebuilt(value.default_factory, dict(value))
    if kind in (collections.Counter, collections.OrderedDict):
        return rebuilt(dict(value))
    if kind in (Decimal, Fraction):
        return rebuilt(str(value))
    if is_named_tuple(kind):
        return rebuilt(*value)
    if kind is GenericAlias:
        return f"{other(value.__origin__)}[{listed(value.__args__)}]"
    if value is ...:
        return "..."
    return other(value)


def is_named_tuple(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields")
