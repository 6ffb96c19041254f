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


def answers(fixture: str = "course-answers.json") -> dict[str, list[dict[str, str]]]:
    """Return what is typed for each task of each lesson, by a student whose seed is 1."""
    text = (ROOT / "tests/fixtures" / fixture).read_text(encoding="utf-8")
    course: dict[str, list[dict[str, str]]] = json.loads(text)
    return course


def function_tasks(fixture: str = "course-answers.json") -> list[tuple[str, str, str]]:
    """Return the lesson, the id and the code of each function that every student is set."""
    return [
        (lesson, task["task"], task["typed"].removesuffix("submit"))
        for lesson, tasks in answers(fixture).items()
        for task in tasks
        if task["typed"].endswith("submit") and not lesson.startswith(("bank-", "final"))
    ]


def submit(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """The slowest of the course's tasks, in a running shell: with right code, and with a slip."""
    right = _each_submitted(hanoi, inputs.folder, "course-answers.json", is_right=True)
    wrong = _each_submitted(hanoi, inputs.folder, "course-slips.json", is_right=False)
    target = f"under {duration(_SUBMIT_SECONDS)}"
    for work, seconds in [
        ("`submit`, the slowest of the course's functions", max(right)),
        (f"The slowest of {len(wrong)} wrong recursions, with blame", max(wrong)),
    ]:
        yield Result(work, duration(seconds), target=target, is_met=seconds < _SUBMIT_SECONDS)


def _each_submitted(hanoi: Hanoi, folder: Path, fixture: str, is_right: bool) -> list[float]:
    seconds, file = [], folder / "submitted.py"
    for lesson, task, code in function_tasks(fixture):
        file.write_text(code, encoding="utf-8")
        line = f'learn {lesson}; task {task}; python "{file}"'
        seconds.append(_submitted(hanoi, line, folder / f"home-{task}-{is_right}", is_right))
    return seconds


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
