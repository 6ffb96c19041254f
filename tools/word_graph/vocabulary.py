"""Chooses the candidate words and their spellings. Words are in lower case until `spell`."""

import re

from . import Graph
from .curation import Curation
from .sources import Sources

WORD = re.compile(r"[A-Za-z]{2,}")

_CANDIDATES = 51_000
# Past these frequency ranks the dictionaries are mostly abbreviations and strangers' surnames.
_LAST_TWO_LETTER_WORD = 1_500
_LAST_ABBREVIATION = 10_000
_LAST_UNKNOWN_NAME = 15_000
_SPELLING_VOTERS = 10


def candidates(sources: Sources, curation: Curation) -> list[str]:
    """Return the commonest dictionary words, commonest first, followed by our own."""
    known = [
        word
        for word in sources.spellings
        if WORD.fullmatch(word) and word in sources.frequency and word in sources.vectors
    ]
    known.sort(key=lambda word: (-sources.frequency[word], word))
    words = [word for rank, word in enumerate(known) if _is_familiar(word, rank, sources)]
    del words[_CANDIDATES:]
    ours = sorted(curation.extra.keys() - words)
    if missing := [word for word in ours if word not in sources.vectors]:
        raise ValueError(f"no vector for: {' '.join(missing)}")
    return words + ours


def _is_familiar(word: str, rank: int, sources: Sources) -> bool:
    spellings = sources.spellings[word]
    if len(word) == 2:
        return rank < _LAST_TWO_LETTER_WORD
    if word in spellings:
        return True
    if word.capitalize() not in spellings:
        return rank < _LAST_ABBREVIATION
    in_wordnet = not sources.wordnet_lemmas.isdisjoint({word, word.removesuffix("s")})
    return in_wordnet or rank < _LAST_UNKNOWN_NAME


def spell(word: str, nearest: Graph, sources: Sources, curation: Curation) -> str:
    """Return a word's usual spelling: `fox` rather than `Fox`, but `China` rather than `china`.

    The variants share one vector, which stands for the commoner use. So a word that can be
    written both ways gets its capital when at least half of its nearest words must have one.
    """
    if word in curation.extra:
        return curation.extra[word]
    if word not in nearest:
        return curation.local[word]
    spellings = sources.spellings[word]
    if word not in spellings:
        return max(spellings)  # the one with the fewest capitals
    voters = nearest[word][:_SPELLING_VOTERS]
    names = sum(voter not in sources.spellings.get(voter, {voter}) for voter in voters)
    if word.capitalize() in spellings and 2 * names >= _SPELLING_VOTERS:
        return word.capitalize()
    return word
