"""What the shell knows about words besides the graph. `src/graph/word_notes.rs` uses it."""

from typing import TypedDict

import xxhash

from . import Graph

_HASH_BITS = 48


class Notes(TypedDict):
    """Unfit words are given only as hashes, so that the program holds no list of them."""

    groups: list[str]
    removed: list[int]
    offensive: list[int]


def notes(graph: Graph, groups: set[str], removed: set[str], offensive: set[str]) -> Notes:
    """Return the notes for `graph`. The sets are in lower case."""
    return {
        "groups": [word for word in graph if word.lower() in groups],
        "removed": _hashes(removed - offensive),
        "offensive": _hashes(offensive),
    }


def _hashes(words: set[str]) -> list[int]:
    spellings = {"".join(filter(str.isalpha, word)) for word in words if word.isascii()} - {""}
    return sorted({xxhash.xxh3_64_intdigest(word.encode()) % 2**_HASH_BITS for word in spellings})
