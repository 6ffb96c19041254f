"""Wall-clock time and peak memory."""

import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

Answer = TypeVar("Answer")
Command = Sequence[str | Path]


@dataclass(frozen=True)
class Timed(Generic[Answer]):
    """What some work returned, and how long it took."""

    answer: Answer
    seconds: float


def timed(work: Callable[[], Answer], runs: int = 1) -> Timed[Answer]:
    """Return the fastest of some runs, since other work on the machine only ever adds time."""

    def once() -> Timed[Answer]:
        start = time.perf_counter()
        answer = work()
        return Timed(answer, time.perf_counter() - start)

    return min((once() for _ in range(runs)), key=lambda run: run.seconds)


def process(command: Command, runs: int) -> Timed[bytes]:
    """Time a whole process, from before its start until its output is read and it has gone."""
    return timed(lambda: subprocess.check_output(command), runs)


def in_turns(commands: Sequence[Command], rounds: int) -> list[Timed[bytes]]:
    """Time each process once a round, so that a slow spell of the machine falls on all alike."""
    runs = [[process(command, runs=1) for command in commands] for _ in range(rounds)]
    return [min(own, key=lambda run: run.seconds) for own in zip(*runs, strict=True)]


def into_pipe(command: Command, runs: int) -> Timed[bytes]:
    """Time `command | cksum`, for output too long to keep."""

    def checksum() -> bytes:
        with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
            output = subprocess.check_output(["cksum"], stdin=writer.stdout)
        if writer.returncode:
            raise subprocess.CalledProcessError(writer.returncode, command)
        return output

    return timed(checksum, runs)


def peak_bytes(command: Command) -> int:
    """Return the most memory that a process has resident at once.

    GNU time starts it, because Linux would count this script's memory in a child of its own.
    """
    measured: Command = ["time", "--format=%M", *command]
    done = subprocess.run(measured, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) * 1024
