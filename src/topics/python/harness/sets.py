"""Sets that give their items in the same order in every Python, so that no verdict hangs on it."""

from __future__ import annotations

import ast
import operator
from typing import Any, Callable, Iterator

from .values import SORTED_ITEMS, in_order

OPERATORS = ["or", "ror", "and", "rand", "sub", "rsub", "xor", "rxor"]
SET_MAKERS = [
    *(f"__{name}__" for name in OPERATORS),
    *("union", "intersection", "difference", "symmetric_difference", "copy"),
]


class SetOrder:
    """A second run turns the order round, to find code that leans on it."""

    is_reversed = False
    has_been_used = False


def members_in_turn(members: Any) -> Iterator[Any]:
    base: Any = set if isinstance(members, set) else frozenset
    unsorted: Iterator[Any] = base.__iter__(members)
    if not 1 < base.__len__(members) <= SORTED_ITEMS:
        return unsorted
    items = in_order(base.__iter__(members))
    # Python itself keeps small whole numbers in order, and lessons count on that.
    if set(map(type, items)) != {int}:
        SetOrder.has_been_used = True
        if SetOrder.is_reversed:
            items.reverse()
    # Python's own iterator goes along, to complain if the set changes on the way.
    return map(operator.itemgetter(1), zip(unsorted, items))


def pop_first(members: set[Any]) -> Any:
    for item in members_in_turn(members):
        members.remove(item)
        return item
    raise KeyError("pop from an empty set")


def steady_kind(base: Any) -> Any:
    """Return a class that passes for `set` or `frozenset`."""

    def making_another(name: str) -> Callable[..., object]:
        def method(*operands: object) -> object:
            made = getattr(base, name)(*operands)
            return made if made is NotImplemented else kind(made)

        return method

    def spelled(members: Any) -> str:
        items = (
            "{" + ", ".join(map(repr, in_order(base.__iter__(members)))) + "}" if members else ""
        )
        return items if items and base is set else f"{base.__name__}({items})"

    methods: dict[str, object] = {name: making_another(name) for name in SET_MAKERS}
    methods.update(__iter__=members_in_turn, __repr__=spelled, __module__="builtins", __slots__=())
    if base is set:
        methods["pop"] = pop_first
    kind = type(base.__name__, (base,), methods)
    return kind


SET_NAMES = {"set": steady_kind(set), "frozenset": steady_kind(frozenset)}
SET_NAMES["__set__"] = SET_NAMES["set"]


class SteadySets(ast.NodeTransformer):
    """Makes `{a, b}` one of those too."""

    def visit_Set(self, node: ast.expr) -> ast.expr:
        call = ast.Call(ast.Name("__set__", ast.Load()), [node], [])
        self.generic_visit(node)
        return ast.copy_location(call, node)

    visit_SetComp = visit_Set


def with_steady_sets(source: str, file: str, mode: str = "exec") -> Any:
    tree = ast.parse(source, file, mode)
    return ast.fix_missing_locations(SteadySets().visit(tree)) if "{" in source else tree
