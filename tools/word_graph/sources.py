"""Reads the public sources from the folder that fetch_sources.sh fills."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wordfreq import get_frequency_dict

from .inflection import with_plurals
from .vectors import Vectors

_VOCAB = "model/en_core_web_lg/en_core_web_lg-3.8.0/vocab"
_DICTIONARIES = ("american-english-large", "british-english-large")
# WordNet 3.0's usage domains "obscenity", "ethnic slur" and "disparagement", by their first word.
_OFFENSIVE_USAGES = {"obscenity", "ethnic_slur", "disparagement"}
_ANIMAL_FILE = "05"


@dataclass(frozen=True)
class Sources:
    """Everything the build takes from other people. Keys and set members are in lower case."""

    vectors: Vectors
    spellings: dict[str, set[str]]
    frequency: dict[str, float]
    wordnet_lemmas: set[str]
    animals: set[str]
    offensive: set[str]


@dataclass(frozen=True)
class _Synset:
    offset: str
    is_animal: bool
    lemmas: list[str]
    usages: list[str]


def load(folder: Path) -> Sources:
    """Read every source under `folder`."""
    synsets = list(_synsets(folder / "debian/usr/share/wordnet"))
    return Sources(
        vectors=Vectors(folder / _VOCAB),
        spellings=_spellings(folder / "debian/usr/share/dict"),
        frequency=get_frequency_dict("en"),
        wordnet_lemmas={lemma for synset in synsets for lemma in synset.lemmas},
        animals=_animals(folder / "debian/usr/share/wordnet", synsets),
        offensive=_profanities(folder) | _labelled_offensive(synsets),
    )


def _spellings(folder: Path) -> dict[str, set[str]]:
    spellings: dict[str, set[str]] = {}
    for name in _DICTIONARIES:
        for word in (folder / name).read_text(encoding="utf-8").split():
            spellings.setdefault(word.lower(), set()).add(word)
    return spellings


def _profanities(folder: Path) -> set[str]:
    """Return the words that `cuss` rates as likely profane (2), and all of `naughty-words`."""
    ratings = (folder / "cuss/index.js").read_text(encoding="utf-8")
    naughty = json.loads((folder / "naughty-words/en.json").read_bytes())
    return {*re.findall(r"^  ([a-z]+): 2\b", ratings, re.MULTILINE), *naughty}


def _synsets(folder: Path) -> Iterator[_Synset]:
    for part in ("noun", "verb", "adj", "adv"):
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):  # the licence at the top of the file
                continue
            fields = line.split()
            words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            yield _Synset(
                offset=fields[0] + fields[2],
                is_animal=fields[1] == _ANIMAL_FILE,
                lemmas=[word.lower().partition("(")[0] for word in words],
                usages=[offset + "n" for offset in re.findall(r";u (\d{8}) n", line)],
            )


def _animals(folder: Path, synsets: list[_Synset]) -> set[str]:
    """Return the nouns whose commonest sense is an animal, and their plurals."""
    offsets = {synset.offset for synset in synsets if synset.is_animal}
    nouns = set()
    for line in (folder / "index.noun").read_text(encoding="utf-8").splitlines():
        fields = line.split()
        if not line.startswith(" ") and fields[-int(fields[2])] + "n" in offsets:
            nouns.add(fields[0])
    return with_plurals(nouns)


def _labelled_offensive(synsets: list[_Synset]) -> set[str]:
    """Return the words that WordNet labels offensive in at least half of their senses."""
    domains = {synset.offset for synset in synsets if synset.lemmas[0] in _OFFENSIVE_USAGES}
    balance: dict[str, int] = {}
    for synset in synsets:
        vote = -1 if domains.isdisjoint(synset.usages) else 1
        for lemma in synset.lemmas:
            balance[lemma] = balance.get(lemma, 0) + vote
    return {lemma for lemma, votes in balance.items() if votes >= 0}
