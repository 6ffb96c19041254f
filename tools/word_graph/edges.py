"""Joins each word to its nearest words, then applies the review's cuts.

A cut edge is never replaced by the next nearest word, so a cut cannot bring in an unread edge.
"""

from . import Graph
from .curation import Curation
from .similarity import Space

_NEAREST = 23
_STEM = 4

_Links = dict[str, set[str]]


def build(
    nearest: Graph, unfit: set[str], animals: set[str], space: Space, curation: Curation
) -> Graph:
    """Return the symmetric graph on the words that are not unfit."""
    links: _Links = {word: set() for word in nearest if word not in unfit}
    for word in links:
        _join(links, word, set([other for other in nearest[word] if other in links][:_NEAREST]))
    for word, others in curation.local_edges.items():
        if word not in unfit:
            links.setdefault(word, set())
            space.place_among(word, others)
    _use_chosen_neighbours(links, curation)
    _require(links, curation.local_edges, "local_words.txt")
    for word, others in curation.local_edges.items():
        _join(links, word, others - {word})
    for word, others in curation.cut.items():
        _cut(links, word, others)
    for word in curation.groups:
        _cut(links, word, curation.loaded)
        _cut(links, word, animals)
    for word in curation.suggestive & links.keys():
        _cut(links, word, {other for other in links[word] if is_innuendo(word, other, curation)})
    _cut_bridges(links, space, curation)
    return {word: space.ranked(word, others) for word, others in links.items() if others}


def is_innuendo(word: str, other: str, curation: Curation) -> bool:
    """Say whether two words are both suggestive, and not forms of one word."""
    return {word, other} <= curation.suggestive and word[:_STEM] != other[:_STEM]


def _require(links: _Links, table: _Links, name: str) -> None:
    if missing := sorted(set(table).union(*table.values()) - links.keys()):
        raise ValueError(f"{name}: not in the graph: {' '.join(missing)}")


def _join(links: _Links, word: str, others: set[str]) -> None:
    for other in others:
        links[word].add(other)
        links[other].add(word)


def _cut(links: _Links, word: str, others: set[str]) -> None:
    for other in links.get(word, set()) & others:
        links[word].remove(other)
        links[other].remove(word)


def _use_chosen_neighbours(links: _Links, curation: Curation) -> None:
    """Replace the lists that were past mending. Two such words are joined if either asks."""
    _require(links, curation.chosen, "chosen_neighbours.txt")
    for word in curation.chosen:
        _cut(links, word, links[word])
    for word, others in curation.chosen.items():
        _join(links, word, others - {word})


def _cut_bridges(links: _Links, space: Space, curation: Curation) -> None:
    """Where a word touches both a group and a loaded word, keep only the side it is closer to.

    A word that our own lists join to a group keeps that side.
    """
    written = curation.chosen | curation.local_edges
    for word in sorted(links):
        groups = links[word] & curation.groups
        loaded = links[word] & curation.loaded
        if groups and loaded:
            is_written = word in written or any(word in written.get(group, ()) for group in groups)
            keeps_groups = is_written or space.ranked(word, groups | loaded)[0] in groups
            _cut(links, word, loaded if keeps_groups else groups)
