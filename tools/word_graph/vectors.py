"""Reads the word vectors of a spaCy model without needing spaCy."""

from pathlib import Path

import msgpack
import numpy as np
from numpy.typing import NDArray

_MASK = 2**64 - 1
_MULTIPLIER = 0xC6A4A7935BD1E995


def _string_key(word: str) -> int:
    """Return spaCy's key for a string: MurmurHash64A of its UTF-8 bytes, with seed 1."""
    data = word.encode()
    whole = len(data) - len(data) % 8
    state = 1 ^ (len(data) * _MULTIPLIER & _MASK)
    for start in range(0, whole, 8):
        block = int.from_bytes(data[start : start + 8], "little") * _MULTIPLIER & _MASK
        block = (block ^ block >> 47) * _MULTIPLIER & _MASK
        state = (state ^ block) * _MULTIPLIER & _MASK
    if data[whole:]:
        state = (state ^ int.from_bytes(data[whole:], "little")) * _MULTIPLIER & _MASK
    state = (state ^ state >> 47) * _MULTIPLIER & _MASK
    return state ^ state >> 47


class Vectors:
    """The table in a model's `vocab` folder. Case variants of a word share one row."""

    def __init__(self, vocab: Path) -> None:
        self._table: NDArray[np.float32] = np.load(vocab / "vectors", mmap_mode="r")
        self._rows: dict[int, int] = msgpack.unpackb(
            (vocab / "key2row").read_bytes(), strict_map_key=False
        )

    def __contains__(self, word: str) -> bool:
        return self._row(word) is not None

    def matrix(self, words: list[str]) -> NDArray[np.float64]:
        """Return one row per word. Every word must be in the table."""
        return np.array([self._table[self._row(word)] for word in words], dtype=np.float64)

    def _row(self, word: str) -> int | None:
        for spelling in (word.lower(), word.capitalize(), word.upper()):
            row = self._rows.get(_string_key(spelling))
            if row is not None:
                return row
        return None
