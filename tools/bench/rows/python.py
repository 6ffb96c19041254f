"""A student's own Python: judging it, and stepping through a long run."""

import json
from collections.abc import Iterator
from pathlib import Path

from .. import ROOT, agree
from ..hanoi import Hanoi, Session
from ..inputs import Inputs
from ..measure import timed
from ..report import Result, duration

_SUBMIT_SECONDS = 0.3
_STEP_SECONDS = 0.05
_LONG_RUN = "def count(n): return 1 if n < 3 else count((n - 1) // 2) + count(n // 2) + 1"
_CALLS = 131_071
_MOVES = ["step", "back", "step to 200000", "step over", "back", "tree", "step to 5", "finish"]


def function_tasks(fixture: str = "course-answers.json") -> list[tuple[str, str, str]]:
    """Return the lesson, the id and the code of each task that asks for a function."""
    course = json.loads((ROOT / "tests/fixtures" / fixture).read_text(encoding="utf-8"))
    return [
        (lesson, task["task"], task["typed"].removesuffix("submit"))
        for lesson, tasks in course.items()
        for task in tasks
        if task["typed"].endswith("submit")
    ]


def _all_solutions(folder: Path) -> Path:
    """Write the code of a student who has done the whole course."""
    path = folder / "solutions.py"
    path.write_text("".join(code for _, _, code in function_tasks()), encoding="utf-8")
    return path


def submit(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """The slowest of the course's tasks, in a running shell: with right code, and with a slip."""
    solutions, right, wrong = _all_solutions(inputs.folder), [], []
    for lesson, task, _ in function_tasks():
        line = f'learn {lesson}; task {task}; python "{solutions}"'
        right.append(_submitted(hanoi, line, inputs.folder / f"home-{task}", is_right=True))
    for lesson, task, code in function_tasks("course-slips.json"):
        slip = inputs.folder / "slip.py"
        slip.write_text(code, encoding="utf-8")
        line = f'learn {lesson}; task {task}; python "{slip}"'
        wrong.append(_submitted(hanoi, line, inputs.folder / f"slip-{task}", is_right=False))
    target = f"under {duration(_SUBMIT_SECONDS)}"
    for work, seconds in [
        ("`submit`, the slowest of the course's functions", max(right)),
        (f"The slowest of {len(wrong)} wrong recursions, with blame", max(wrong)),
    ]:
        yield Result(work, duration(seconds), target=target, is_met=seconds < _SUBMIT_SECONDS)


def _submitted(hanoi: Hanoi, line: str, home: Path, is_right: bool) -> float:
    def once(shell: Session) -> float:
        shell.read(line, lines=2)
        run = timed(lambda: shell.ask("submit"))
        agree("the verdict", run.answer["correct"], is_right)
        agree("whether there is blame", run.answer["blame"] is None, is_right)
        return run.seconds

    with hanoi.shell(home) as shell:
        return min(once(shell) for _ in range(3))


def long_trace(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """Opening it once, and then the slowest way of moving through it."""
    with hanoi.shell(inputs.folder / "home-trace") as shell:
        shell.ask(_LONG_RUN)
        agree("the calls", shell.ask(f"call count({_CALLS})")["calls"], _CALLS)
        opening = timed(lambda: shell.ask(f"trace call count({_CALLS})"), runs=3).seconds
        slowest = max(_timed_command(shell, command) for command in _MOVES)
    yield Result(f"`trace call`, opening a run of {_CALLS:,} calls", duration(opening))
    target = f"under {duration(_STEP_SECONDS)}"
    yield Result(
        "Its slowest step", duration(slowest), target=target, is_met=slowest < _STEP_SECONDS
    )


def _timed_command(shell: Session, command: str) -> float:
    return timed(lambda: shell.ask(command)).seconds
