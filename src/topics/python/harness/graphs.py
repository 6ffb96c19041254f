"""The graphs that a student's search is given, which say when they are read."""

from __future__ import annotations

import array
import ast
import base64
import copy
import itertools
import sys
from typing import Any, Callable, Dict, Iterator

from . import Json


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


def unpacked(graph: Json) -> Iterator[tuple[str, list[str]]]:
    indices = array.array("I", base64.b64decode(graph["neighbours"]))
    if sys.byteorder == "big":
        indices.byteswap()
    neighbours = map(graph["nodes"].__getitem__, indices)
    for node, length in zip(graph["nodes"], graph["lengths"]):
        yield node, list(itertools.islice(neighbours, length))


def is_list_of_nodes(value: object) -> bool:
    return issubclass(type(value), (list, set))


def is_graph(value: object) -> bool:
    """Say whether this is a plain dict of lists, which lead to its own keys or are all empty."""
    if type(value) is not dict or not all(map(is_list_of_nodes, value.values())):
        return False
    targets = [other for own in value.values() for other in own]
    leads_on = any(type(other) in (str, int) and other in value for other in targets)
    return leads_on or (bool(value) and not targets)


def watching(argument: ast.expr) -> ast.expr:
    if not isinstance(argument, ast.Dict):
        return argument
    return ast.Call(ast.Name("__watched__", ast.Load()), [argument], [])
