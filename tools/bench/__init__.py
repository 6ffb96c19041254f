"""Measures `hanoi` beside its peers. See docs/performance.md."""

from pathlib import Path

Graph = dict[str, list[str]]

ROOT = Path(__file__).resolve().parents[2]


class BenchError(Exception):
    """A program failed or gave a wrong answer, so its timing means nothing."""


def agree(question: str, ours: object, theirs: object) -> None:
    """Stop the run unless two answers are equal."""
    if ours != theirs:
        raise BenchError(f"{question}: hanoi gave {ours!r:.200}, but its peer gave {theirs!r:.200}")
