"""What an earlier edition had, as a difference from the current one.

Stored answers are judged on the edition that they were given on, so the difference must give
back every word and every list in its order. `src/formats/graph/edition.rs` applies it.
"""

from typing import TypedDict

from . import Graph

_Placed = list[tuple[int, str]]


class Difference(TypedDict):
    """`added` are in the current edition alone. `dropped` come with their old places."""

    added_words: list[str]
    dropped_words: _Placed
    added: dict[str, list[str]]
    dropped: dict[str, _Placed]


def difference(current: Graph, earlier: Graph) -> Difference:
    """Return what turns `current` back into `earlier`."""
    added = {word: _only_in(current.get(word, []), earlier[word]) for word in earlier}
    dropped = {word: _placed(earlier[word], current.get(word, [])) for word in earlier}
    return {
        "added_words": _only_in(list(current), list(earlier)),
        "dropped_words": _placed(list(earlier), list(current)),
        "added": {word: others for word, others in added.items() if others},
        "dropped": {word: others for word, others in dropped.items() if others},
    }


def restore(current: Graph, changes: Difference) -> Graph:
    """Return the earlier edition."""
    words = _undo(list(current), changes["added_words"], changes["dropped_words"])
    added, dropped = changes["added"], changes["dropped"]
    return {
        word: _undo(current.get(word, []), added.get(word, []), dropped.get(word, []))
        for word in words
    }


def _only_in(words: list[str], others: list[str]) -> list[str]:
    known = set(others)
    return [word for word in words if word not in known]


def _placed(words: list[str], others: list[str]) -> _Placed:
    known = set(others)
    return [(place, word) for place, word in enumerate(words) if word not in known]


def _undo(words: list[str], added: list[str], dropped: _Placed) -> list[str]:
    restored = _only_in(words, added)
    for place, word in dropped:
        restored.insert(place, word)
    return restored
