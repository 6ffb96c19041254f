"""Decides which candidate words are unfit for a classroom."""

from . import Graph
from .curation import Curation
from .inflection import with_inflections
from .sources import Sources

_CIRCLE = 20
_TOO_MANY_BLOCKED = 10
_SHORTEST_OFFENSIVE = 3


def unfit_words(nearest: Graph, sources: Sources, curation: Curation) -> set[str]:
    """Return the listed words, their inflections, and the words that sit among them.

    Kept words, group words and our own extra words are never unfit.
    """
    spared = _spared(curation)
    listed = (sources.offensive | curation.blocked) - spared
    blocked = with_inflections(listed) - spared
    surrounded = {
        word
        for word, others in nearest.items()
        if sum(other in blocked for other in others[:_CIRCLE]) >= _TOO_MANY_BLOCKED
    }
    return (blocked | surrounded) - spared


def offensive_words(sources: Sources, curation: Curation) -> set[str]:
    """Return the slurs and obscenities, for which a near miss gets no spelling help either."""
    listed = (sources.offensive | curation.blocked) - _spared(curation) - curation.mild
    return {word for word in listed if len(word) >= _SHORTEST_OFFENSIVE}


def _spared(curation: Curation) -> set[str]:
    return curation.kept | curation.groups | curation.extra.keys()
