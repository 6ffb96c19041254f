"""A large maze, and a puzzle that a student's function describes."""

import sys
from collections.abc import Iterator

from .. import agree
from ..hanoi import Hanoi
from ..inputs import Inputs
from ..measure import process, timed
from ..report import Result, duration, figure

_SIDE = 1_000
_MAZE_SECONDS = 1.0
_TIMES_PLAIN_PYTHON = 3
_SOLVED = "123456780"
_SLIDES = """
BESIDE = [(1, 3), (0, 2, 4), (1, 5), (0, 4, 6), (1, 3, 5, 7), (2, 4, 8), (3, 7), (4, 6, 8), (5, 7)]

def slides(state):
    gap, found = state.index('0'), []
    for place in BESIDE[gap]:
        tiles = list(state)
        tiles[gap], tiles[place] = tiles[place], '0'
        found.append(''.join(tiles))
    return found
"""
_PLAIN_SEARCH = f"""
def search(start):
    distance, queue = {{start: 0}}, [start]
    for state in queue:
        for other in slides(state):
            if other not in distance:
                distance[other] = distance[state] + 1
                queue.append(other)
    return distance

distance = search('{_SOLVED}')
print(len(distance), max(distance.values()))
"""


def maze(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """A new process that makes or reads the maze, and then solves it."""
    file = inputs.folder / "maze.txt"
    made = hanoi.ask(f'graph maze {_SIDE} {_SIDE}; graph save "{file}"; distance S E')
    read = hanoi.ask(f'graph load "{file}"; distance S E')
    agree("the distance", read["distance"], made["distance"])
    for source, line in ("random", f"graph maze {_SIDE} {_SIDE}"), ("read", f'graph load "{file}"'):
        seconds = process(hanoi.command(f"{line}; path S E"), runs=5).seconds
        yield Result(
            f"A maze of {_SIDE:,} by {_SIDE:,}, {source} and solved",
            duration(seconds),
            target=f"under {duration(_MAZE_SECONDS)}",
            is_met=seconds < _MAZE_SECONDS,
        )


def eight_puzzle(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """`graph explore` in a running shell, beside a plain search with the same function."""
    code = inputs.folder / "slides.py"
    code.write_text(_SLIDES, encoding="utf-8")
    plain = process([sys.executable, "-c", _SLIDES + _PLAIN_SEARCH], runs=5)
    with hanoi.shell(inputs.folder / "home-explore") as shell:
        shell.ask(f'python "{code}"')
        ours = timed(lambda: shell.ask(f"graph explore slides from '{_SOLVED}'"), runs=5)
        found = [ours.answer["node_count"], len(shell.ask(f"layers {_SOLVED}")["sizes"]) - 1]
    agree("the states and the furthest distance", found, [*map(int, plain.answer.split())])
    yield Result(
        f"`graph explore`, the 8-puzzle's {found[0]:,} states",
        duration(ours.seconds),
        f"plain Python: {duration(plain.seconds)}",
        f"{figure(ours.seconds / plain.seconds)}x as long",
        target=f"within {_TIMES_PLAIN_PYTHON} times",
        is_met=ours.seconds < _TIMES_PLAIN_PYTHON * plain.seconds,
    )
