"""A large class's hand-ins of the whole course, from the zip to the report."""

import json
import os
import random
import re
import subprocess
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .. import agree
from ..hanoi import Hanoi, replies
from ..inputs import Inputs
from ..measure import Command, timed
from ..report import Result, duration
from .python import answers, function_tasks

_STUDENTS = 500
_TARGET_SECONDS = 3
# No two neighbours in the zip share an instance, so `grade` has to set up each one afresh.
_SEEDS = 10
# From a task's heading to its verdict, and each command in that, with any lines that it wraps onto.
_SOLVING = re.compile(r"^Task \d+ of \d+ \(.*?^Correct!", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^hanoi> (.*(?:\n {7}\S.*)*)", re.MULTILINE)

Json = dict[str, Any]
Task = tuple[str, str]


def whole_class(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """Every student has done every task, many of them after going wrong."""
    draw = random.Random(1)
    lessons = hanoi.ask("learn")["lessons"]
    courses = [_course(hanoi, lessons, seed, inputs.folder) for seed in range(_SEEDS)]
    hand_ins = [_student(courses[number % _SEEDS], number, draw) for number in range(_STUDENTS)]
    archive = _zipped(hand_ins, inputs.folder)
    task_count = sum(lesson["tasks"] for lesson in lessons)
    agree("the tasks done", [len(done) for done in _done(hanoi, archive)], [task_count] * _STUDENTS)

    report = inputs.folder / "report.html"
    seconds = timed(lambda: _grade(hanoi, archive, "-o", report), runs=5).seconds
    work = f"`grade` of {_STUDENTS} hand-ins of the whole course"
    target = f"under {_TARGET_SECONDS} s"
    yield Result(work, duration(seconds), target=target, is_met=seconds < _TARGET_SECONDS)

    for hand_in in hand_ins:
        _sign_code(hand_in)
    archive = _zipped(hand_ins, inputs.folder)
    seconds = timed(lambda: _grade(hanoi, archive, "-o", report), runs=3).seconds
    yield Result("The same, where no two have the same code", duration(seconds))


def _sign_code(hand_in: Json) -> None:
    """Make each right program the student's own, so that no verdict can be used again."""
    for tasks in hand_in["lessons"].values():
        for work in tasks.values():
            if code := work["attempts"][-1]["evidence"].get("code"):
                code["source"] += f"# {hand_in['student']}\n"


def _course(hanoi: Hanoi, lessons: list[Json], seed: int, folder: Path) -> Json:
    """Return the hand-in of a student who has typed every model solution."""
    environment = {**os.environ, "HANOI_HOME": str(folder / f"student-{seed}")}

    def run(*arguments: str | Path, typed: str = "", seed: int = seed) -> str:
        command: Command = [hanoi.binary, "--seed", str(seed), *arguments]
        return subprocess.check_output(command, input=typed, env=environment, encoding="utf-8")

    for lesson in lessons[:-1]:
        solving = "\n".join(_SOLVING.findall(run("run", lesson["id"])))
        commands = [" ".join(command.split()) for command in _COMMAND.findall(solving)]
        typed = ["skip" if command == "submit" else command for command in commands]
        run("learn", lesson["id"], typed="\n".join(typed))
    for lesson_id, task, code in function_tasks():
        solution = folder / "solution.py"
        solution.write_text(code, encoding="utf-8")
        run("learn", lesson_id, typed=f'task {task}; python "{solution}"; submit')
    # Playing the test would go through all of its pools.
    run("learn", "final", typed="\n".join(task["typed"] for task in answers()["final"]), seed=1)
    path = folder / f"student-{seed}.json"
    run("handin", "--name", "Student", "-o", path)
    hand_in: Json = json.loads(path.read_text(encoding="utf-8"))
    return hand_in


def _student(course: Json, number: int, draw: random.Random) -> Json:
    """Return the course's work with up to two wrong attempts at each task, on other instances."""
    lessons = json.loads(json.dumps(course["lessons"]))
    for tasks in lessons.values():
        for work in tasks.values():
            right = work["attempts"][-1]
            misses = [_spoiled(right["evidence"], draw) for _ in range(draw.randrange(3))]
            wrong = [
                {**right, "seed": draw.getrandbits(32), "correct": False, "evidence": miss}
                for miss in misses
                if miss
            ]
            work["attempts"] = [*wrong, right]
    return {**course, "student": f"Student {number}", "lessons": lessons}


def _spoiled(evidence: Json, draw: random.Random) -> Json | None:
    """Return a wrong answer that is near the right one. A game has none."""
    [(kind, right)] = evidence.items()
    match kind:
        case "number":
            return {kind: str((int(right) if right.isdigit() else 0) + draw.randint(1, 4))}
        case "letters" if len(right) == 1:
            return {kind: draw.choice("abc".replace(right, ""))}
        case "letters" | "path":
            return {kind: right[:1] + right[:0:-1]}
        case "quiz":
            return {kind: [*right[: draw.randrange(1, len(right))], right[0]]}
        case "formula":
            return {kind: f"{right} + {draw.randint(1, 4)}"}
        case "value":
            return {kind: f"[{draw.randrange(9)}, {draw.randrange(9)}]"}
        case "steps":
            return {kind: right.replace("a, b", "b, a", 1)}
        case "code":
            source = f"{right['source']}# {draw.random()}"
            return {kind: {**right, "source": source, "trials": [{"value": "None"}]}}
    return None


def _zipped(hand_ins: list[Json], folder: Path) -> Path:
    """Write hand-ins as Moodle packs them."""
    path = folder / "class.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, hand_in in enumerate(hand_ins):
            name = f"{hand_in['student']}_{number}_assignsubmission_file_/work.json"
            archive.writestr(name, json.dumps(hand_in, separators=(",", ":")))
    return path


def _grade(hanoi: Hanoi, *arguments: str | Path) -> bytes:
    command: Command = [hanoi.binary, "grade", *arguments]
    return subprocess.check_output(command, stderr=subprocess.DEVNULL)


def _done(hanoi: Hanoi, archive: Path) -> list[set[Task]]:
    """Return the tasks that each student is graded as having done."""
    [reply] = replies(_grade(hanoi, archive, "--json"))
    done: dict[str, set[Task]] = {}
    for row in reply["rows"]:
        if row["status"] == "done":
            done.setdefault(row["student"], set()).add((row["lesson"], row["task"]))
    return list(done.values())
