"""Reads the project's own lists. Each file in lists/ says at its top what it is for."""

from dataclasses import dataclass
from pathlib import Path

from .inflection import with_inflections

_LISTS = Path(__file__).parent / "lists"


@dataclass(frozen=True)
class Curation:
    """The lists, in lower case except for `required` and the values of `extra` and `local`."""

    required: list[str]
    extra: dict[str, str]
    local: dict[str, str]
    local_edges: dict[str, set[str]]
    blocked: set[str]
    mild: set[str]
    kept: set[str]
    groups: set[str]
    loaded: set[str]
    suggestive: set[str]
    cut: dict[str, set[str]]
    chosen: dict[str, set[str]]


def load() -> Curation:
    """Read every list."""
    required = _words("required_words")
    suggestive = with_inflections(_keys("suggestive_words"))
    local = [word for line in _lines("local_words") for word in line.partition(":")[0].split()]
    return Curation(
        required=required,
        extra={word.lower(): word for word in [*_words("extra_words"), *required]},
        local={word.lower(): word for word in local},
        local_edges=_table("local_words"),
        blocked=_keys("blocked_words") | _keys("mild_words"),
        mild=_keys("mild_words"),
        kept=_keys("kept_words"),
        groups=_keys("group_words"),
        loaded=with_inflections(_keys("loaded_words")) | suggestive,
        suggestive=suggestive,
        cut=_table("cut_edges"),
        chosen=_table("chosen_neighbours"),
    )


def _lines(name: str) -> list[str]:
    text = (_LISTS / f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]


def _words(name: str) -> list[str]:
    return [word for line in _lines(name) for word in line.split()]


def _keys(name: str) -> set[str]:
    return {word.lower() for word in _words(name)}


def _table(name: str) -> dict[str, set[str]]:
    """Read lines such as `a b: x y`, which pair each word on the left with each on the right."""
    table: dict[str, set[str]] = {}
    for line in _lines(name):
        left, colon, right = line.lower().partition(":")
        if not colon:
            raise ValueError(f"{name}.txt: no colon in {line!r}")
        for word in left.split():
            table.setdefault(word, set()).update(right.split())
    return table
