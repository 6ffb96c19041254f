"""One graph, as each library holds it. Building it is never timed."""

from typing import Any

import igraph
import networkit
import networkx

from . import Graph


def numbers(graph: Graph) -> dict[str, int]:
    """Map each name to the number that NetworKit and igraph know it by."""
    return {name: number for number, name in enumerate(graph)}


def in_networkx(graph: Graph) -> Any:
    """Return an undirected graph as a `networkx.Graph`."""
    return networkx.from_dict_of_lists(graph)


def in_networkit(graph: Graph) -> Any:
    """Return an undirected graph as a `networkit.Graph`."""
    built = networkit.Graph(len(graph))
    for one, other in _edges(graph):
        built.addEdge(one, other)
    return built


def in_igraph(graph: Graph) -> Any:
    """Return an undirected graph as an `igraph.Graph`."""
    return igraph.Graph(len(graph), _edges(graph))


def _edges(graph: Graph) -> list[tuple[int, int]]:
    number = numbers(graph)
    arcs = ((number[name], number[other]) for name in graph for other in graph[name])
    return [(one, other) for one, other in arcs if one <= other]
