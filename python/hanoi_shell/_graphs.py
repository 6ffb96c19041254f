"""Writes a notebook's graph as a literal. What the literal means is for the shell to say."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from numbers import Number
from typing import Any

from ._reply import Error


def graph_literal(graph: Any) -> str:
    if hasattr(graph, "adj"):
        # networkx lists an undirected edge from both its ends, and keeps the neighbours' order.
        graph = {node: list(neighbours) for node, neighbours in graph.adj.items()}
    if hasattr(graph, "tolist"):
        graph = graph.tolist()
    if not _is_collection(graph):
        kinds = "a dict, a list of edges or a networkx graph"
        raise Error(f"A graph is {kinds}, and this is of type {type(graph).__name__}.", "syntax")
    # The `edges` of a networkx graph are both a set and a mapping.
    if isinstance(graph, Set) or not isinstance(graph, Mapping):
        return repr([_edge(edge) for edge in _in_order(graph)])
    tuple_nodes = {node for node in graph if isinstance(node, tuple)}

    def is_node(item: tuple[object, ...]) -> bool:
        """Any other holds a neighbour and a weight, which the shell will remark on."""
        starts_with_node = len(item) == 2 and _is_in(item[0], tuple_nodes)
        return _is_in(item, tuple_nodes) or (bool(tuple_nodes) and not starts_with_node)

    return repr({_name(node): _row(row, is_node) for node, row in graph.items()})


def _is_in(item: object, nodes: Set[object]) -> bool:
    try:
        return item in nodes
    except TypeError:  # It holds a list or a dict.
        return False


def _edge(edge: Any) -> object:
    """Keep it a tuple, as lists of small numbers could also be the rows of a matrix."""
    row = _row(edge, is_node=lambda _: True)
    if isinstance(row, list) and (isinstance(edge, tuple) or len(row) == 2):
        return tuple(row)
    return row


def _row(row: Any, is_node: Callable[[tuple[object, ...]], bool]) -> object:
    """Return one edge, or one node's neighbours, as plain data. A tuple in it may be a node."""
    if isinstance(row, Mapping):
        return {_name(key): _row(value, is_node) for key, value in row.items()}
    if not _is_collection(row):
        return _name(row)

    def is_nested(item: object) -> bool:
        return not is_node(item) if isinstance(item, tuple) else isinstance(item, (list, Mapping))

    return [_row(item, is_node) if is_nested(item) else _name(item) for item in _in_order(row)]


def _name(node: Any) -> object:
    """Name a node such as `(0, 1)` as Python prints it."""
    # NumPy has numbers of its own.
    plain = node.item() if isinstance(node, Number) and hasattr(node, "item") else node
    return plain if plain is None or type(plain) in (int, float, bool) else str(plain)


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _in_order(items: Iterable[object]) -> Iterable[object]:
    """Sort a set, whose order would break ties differently in each run."""
    return sorted(items, key=str) if isinstance(items, (set, frozenset)) else items
