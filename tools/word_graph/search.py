"""The lecture's breadth-first search: neighbours in stored order, marked when first seen."""

from collections import deque

from . import Graph


def predecessors(graph: Graph, source: str) -> dict[str, str]:
    """Map each word that `source` reaches to the word it was first seen from."""
    before = {source: source}
    queue = deque([source])
    while queue:
        word = queue.popleft()
        for neighbour in graph.get(word, []):
            if neighbour not in before:
                before[neighbour] = word
                queue.append(neighbour)
    return before


def path(graph: Graph, source: str, target: str) -> list[str]:
    """Return the shortest path that the lecture's search finds. The words must be connected."""
    before = predecessors(graph, source)
    words = [target]
    while words[-1] != source:
        words.append(before[words[-1]])
    return words[::-1]
