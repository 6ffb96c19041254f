"""Every row of the table, by the name that chooses it."""

from collections.abc import Callable, Iterator

from ..hanoi import Hanoi
from ..inputs import Inputs
from ..report import Result
from . import diameters, grading, growth, loading, paths, puzzles, python, towers

ROWS: dict[str, Callable[[Hanoi, Inputs], Iterator[Result]]] = {
    "cold": loading.cold,
    "load": loading.gzipped,
    "path": paths.one,
    "script": paths.script,
    "disk-diameter": diameters.of_disks,
    "word-diameter": diameters.of_words,
    "solution": towers.solution,
    "tall": towers.tall,
    "growth": growth.tenfold,
    "grade": grading.whole_class,
    "submit": python.submit,
    "trace": python.long_trace,
    "maze": puzzles.maze,
    "explore": puzzles.eight_puzzle,
}
