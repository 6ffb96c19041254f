"""Cosine similarity between words, and each word's nearest words."""

import hashlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import Graph
from .vectors import Vectors

# Unit vectors are scaled to this length and rounded. Every dot product, and every partial sum in
# one, is then a whole number below 2**24, which float32 holds exactly. So the order in which a
# BLAS library adds cannot change the graph.
_LENGTH = 4000
_CENTRE_SAMPLE = 40_000
_DEPTH = 80
_BATCH = 1000


class Space:
    """The centred, normalised vectors of `words`, which come commonest first."""

    def __init__(self, words: list[str], vectors: Vectors) -> None:
        matrix = vectors.matrix(words)
        matrix -= matrix[:_CENTRE_SAMPLE].mean(axis=0)
        matrix *= _LENGTH / np.linalg.norm(matrix, axis=1, keepdims=True)
        self._matrix: NDArray[np.float32] = np.rint(matrix).astype(np.float32)
        self._words = words
        self._index = {word: index for index, word in enumerate(words)}

    def place_among(self, word: str, others: set[str]) -> None:
        """Give `word` the mean direction of those `others` that have one, unless it has its own."""
        if word in self._index:
            return
        rows = sorted(self._index[other] for other in others if other in self._index)
        total = self._matrix[rows].astype(np.float64).sum(axis=0)
        row = np.rint(total * _LENGTH / np.linalg.norm(total)).astype(np.float32)
        self._matrix = np.vstack([self._matrix, row])
        self._index[word] = len(self._words)
        self._words = [*self._words, word]

    def similarity(self, first: str, second: str) -> float:
        """Return the cosine of the angle between two words."""
        product = self._matrix[self._index[first]] @ self._matrix[self._index[second]]
        return float(product) / _LENGTH**2

    def ranked(self, word: str, others: set[str]) -> list[str]:
        """Sort `others` by similarity to `word`. The commoner word wins a tie."""
        indices = np.array(sorted(self._index[other] for other in others), dtype=np.intp)
        scores = self._matrix[indices] @ self._matrix[self._index[word]]
        return [self._words[index] for index in indices[np.argsort(-scores, kind="stable")]]

    def nearest(self, cache: Path) -> Graph:
        """Return the 80 words nearest each word, reusing an earlier search of the same vectors."""
        digest = hashlib.sha256(self._matrix.tobytes()).hexdigest()[:16]
        path = cache / f"nearest-{_DEPTH}-{digest}.npy"
        if not path.exists():
            partial = path.with_suffix(".partial.npy")
            np.save(partial, self._search())
            partial.replace(path)
        rows = zip(self._words, np.load(path).tolist(), strict=True)
        return {word: [self._words[index] for index in row] for word, row in rows}

    def _search(self) -> NDArray[np.int32]:
        table = np.empty((len(self._words), _DEPTH), dtype=np.int32)
        for start in range(0, len(self._words), _BATCH):
            batch = self._matrix[start : start + _BATCH] @ self._matrix.T
            for index, scores in enumerate(batch, start):
                scores[index] = -np.inf
                close = np.flatnonzero(scores >= np.partition(scores, -_DEPTH)[-_DEPTH])
                table[index] = close[np.argsort(-scores[close], kind="stable")[:_DEPTH]]
        return table
