"""The solver: printing every move, and answering about towers too tall for that."""

import random
from collections.abc import Iterator

from .. import agree, lecture
from ..hanoi import Hanoi
from ..inputs import Inputs
from ..measure import into_pipe, peak_bytes, process
from ..report import Result, duration, faster, size

# Each disk's peg, from the smallest disk.
Pegs = list[int]

_INSTANT_SECONDS = 0.05
# Two runs of one command differ by some pages.
_MEMORY_SLACK = 1_000_000


def solution(hanoi: Hanoi, _: Inputs) -> Iterator[Result]:
    """67 million moves into a pipe."""
    line = "new 26; solution"
    ours = into_pipe(hanoi.command(line), runs=10)
    # The peer starts with the board that `new` prints, so that the two outputs can be compared.
    board = process(hanoi.command("new 26"), runs=1).answer.decode()
    theirs = into_pipe(lecture.command("solution", 26, board), runs=1)
    agree(f"the checksum of `{line}`", ours.answer, theirs.answer)
    yield faster(f"`{line}` into a pipe", ours.seconds, "Python's recursion", theirs.seconds, 50)

    many, few = (peak_bytes(hanoi.command(f"new {disks}; solution")) for disks in (26, 16))
    is_constant = many < few + _MEMORY_SLACK
    yield Result(
        "Its peak memory", size(many), f"16 disks: {size(few)}", "", "constant", is_constant
    )


def tall(hanoi: Hanoi, _: Inputs) -> Iterator[Result]:
    """Commands that no peer can answer. Each is a whole process, on 64 disks and on 1,000."""
    small, large = _checked_lines(hanoi, 64), _checked_lines(hanoi, 1_000)
    for name in small:
        times = [process(hanoi.command(lines[name]), runs=10).seconds for lines in (small, large)]
        work, ours = f"`{name}`, 64 and 1,000 disks", ", ".join(map(duration, times))
        target = f"under {_INSTANT_SECONDS * 1e3:.0f} ms"
        yield Result(work, ours, target=target, is_met=max(times) < _INSTANT_SECONDS)


def _checked_lines(hanoi: Hanoi, disks: int) -> dict[str, str]:
    """Return a line for each command, having checked its answer by arithmetic."""
    choices = random.Random(disks).choices
    start, target = choices(range(3), k=disks), choices(range(3), k=disks)
    total = 2**disks - 1
    lines = {
        "solve": f"new {_written(start)}; solve",
        "goto": f"new {disks}; goto {total // 3}",
        "hint": f"new {_written(start)}; hint",
        "distance": f"distance {_written(start)} {_written(target)}",
        "step 2^60": f"new {disks}; step 2^60",
    }
    solved, jumped, hinted, measured, stepped = map(hanoi.ask, lines.values())
    agree("solve", solved["moves_made"], _to_tower(start, 2))
    agree("goto", jumped["moves_left"], total - total // 3)
    source, destination = hinted["move"]
    after_hint = start.copy()
    after_hint[start.index(source)] = destination
    agree("hint", _to_tower(after_hint, 2), _to_tower(start, 2) - 1)
    agree("distance", measured["distance"], _distance(start, target))
    agree("step", stepped["moves_made"] + stepped["moves_left"], total)
    return lines


def _written(pegs: Pegs) -> str:
    stacks = ([str(disk) for disk, on in enumerate(pegs) if on == peg] for peg in range(3))
    return "/".join(",".join(stack) or "-" for stack in stacks)


def _to_tower(pegs: Pegs, goal: int) -> int:
    """Return the fewest moves that put every disk on one peg."""
    moves = 0
    for disk in reversed(range(len(pegs))):
        if pegs[disk] != goal:
            moves, goal = moves + (1 << disk), 3 - goal - pegs[disk]
    return moves


def _distance(start: Pegs, target: Pegs) -> int:
    """Return the fewest moves between two different positions."""
    disk = max(disk for disk in range(len(start)) if start[disk] != target[disk])
    source, goal, above, above_later = start[disk], target[disk], start[:disk], target[:disk]
    spare = 3 - source - goal
    moving_once = _to_tower(above, spare) + 1 + _to_tower(above_later, spare)
    moving_twice = _to_tower(above, goal) + (1 << disk) + 1 + _to_tower(above_later, source)
    return min(moving_once, moving_twice)
