"""The conditions that a graph must meet before it is written."""

from collections.abc import Iterator
from itertools import pairwise

from . import Graph
from .curation import Curation
from .edges import is_innuendo
from .search import predecessors
from .similarity import Space
from .vocabulary import WORD

_WORDS = (45_000, 55_000)
_MEAN_NEIGHBOURS = (28, 40)
_MAX_BYTES = 7_500_000


def problems(
    graph: Graph,
    packed: bytes,
    unfit: set[str],
    animals: set[str],
    space: Space,
    curation: Curation,
) -> Iterator[str]:
    """Describe each way in which the finished graph, or its file `packed`, falls short."""
    yield from _size(graph, packed)
    yield from _shape(graph)
    yield from (f"{word} is missing" for word in curation.required if word not in graph)
    lower = {word.lower(): [other.lower() for other in others] for word, others in graph.items()}
    if len(lower) != len(graph):
        yield "two words differ only in letter case"
    yield from _order(lower, space)
    yield from _fitness(lower, unfit, animals, curation)


def _size(graph: Graph, packed: bytes) -> Iterator[str]:
    if not _WORDS[0] <= len(graph) <= _WORDS[1]:
        yield f"{len(graph):,} words is outside {_WORDS}"
    mean = sum(map(len, graph.values())) / len(graph)
    if not _MEAN_NEIGHBOURS[0] <= mean <= _MEAN_NEIGHBOURS[1]:
        yield f"{mean:.2f} neighbours a word is outside {_MEAN_NEIGHBOURS}"
    if len(packed) >= _MAX_BYTES:
        yield f"{len(packed):,} bytes is not under {_MAX_BYTES:,}"


def _shape(graph: Graph) -> Iterator[str]:
    sets = {word: set(others) for word, others in graph.items()}
    for word, others in graph.items():
        if not WORD.fullmatch(word):
            yield f"{word!r} is not two or more letters"
        if word in others:
            yield f"{word} is its own neighbour"
        if len(sets[word]) != len(others):
            yield f"{word} repeats a neighbour"
        for other in others:
            if word not in sets.get(other, ()):
                yield f"{word} lists {other}, but {other} does not list {word}"
    start = next(iter(graph))
    if stranded := sorted(graph.keys() - predecessors(graph, start).keys()):
        yield f"{len(stranded):,} words cannot be reached from {start}, such as {stranded[0]}"


def _order(graph: Graph, space: Space) -> Iterator[str]:
    for word, others in graph.items():
        scores = [space.similarity(word, other) for other in others]
        if any(first < second for first, second in pairwise(scores)):
            yield f"the neighbours of {word} are not most similar first"


def _fitness(graph: Graph, unfit: set[str], animals: set[str], curation: Curation) -> Iterator[str]:
    for word, others in graph.items():
        banned = curation.cut.get(word, set()).intersection(others)
        if word in curation.groups:
            banned |= curation.loaded.intersection(others) | animals.intersection(others)
        banned |= {other for other in others if is_innuendo(word, other, curation)}
        yield from (f"{word} is joined to {other}" for other in sorted(banned))
        if not curation.groups.isdisjoint(others) and not curation.loaded.isdisjoint(others):
            yield f"{word} joins a group to a loaded word"
        if word in unfit:
            yield f"{word} is unfit"
    yield from (f"group word {word} is missing" for word in sorted(curation.groups - graph.keys()))
