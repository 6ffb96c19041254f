"""Takes a job, hands it to the part that does it, and sends the answer."""

from __future__ import annotations

import gc
import json
import os
import sys
import time
from typing import Callable, NoReturn

from . import Finish, Json
from .calling import ExpressionRun
from .cases import Pulse
from .exploration import Exploration
from .frames import described
from .graphs import unpacked
from .inquiry import Inquiry
from .lessons import LessonError
from .loading import outline
from .trials import Trials


def serve(job: Json, send: Callable[[str], object]) -> NoReturn:
    """Do a job, and give `send` its answer, a piece at a time."""

    def tell(part: Json) -> None:
        send(json.dumps(part, ensure_ascii=False, separators=(",", ":")) + "\n")

    def finish(part: Json) -> NoReturn:
        tell(part)
        send("\n")
        os._exit(0)

    (work,) = job.values()
    if "outline" not in job and work.get("graph"):
        work["graph"] = list(unpacked(work["graph"]))
    send("ready\n")
    try:
        perform(job, tell, finish)
    except LessonError as error:
        finish({"faulty": str(error)})
    except Exception as error:
        sys.settrace(None)
        finish({"broken": described(error)})


def perform(job: Json, tell: Callable[[Json], None], finish: Finish) -> NoReturn:
    if "outline" in job:
        finish({"outlines": [outline(source) for source in job["outline"]]})
    (work,) = job.values()
    # Its passes over a growing record would take longer than the run.
    gc.set_threshold(1_000_000)
    sys.setrecursionlimit(4 * work["limits"]["depth"])
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    Pulse.tell = tell
    if "trials" in job:
        Trials(work, tell, finish).perform()
    if "inquiry" in job:
        Inquiry(work, finish).perform()
    if "explore" in job:
        Exploration(work, tell, finish).perform()
    run = ExpressionRun(work, finish)
    outcome = run.perform(run.call, run.names_in_expression())
    finish({**outcome, "pitfalls": run.pitfalls_run()})


def confine(limits: dict[str, int]) -> None:
    """Bound the memory, and the time that this can outlive a shell that is killed."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limits["memory"], limits["memory"]))
        seconds = int(time.process_time()) + 2 * limits["seconds_in_all"]
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def serve_as_child() -> NoReturn:
    job = json.loads(sys.stdin.buffer.readline())
    # The answer has the pipe to itself, so nothing that the code writes can pass for it.
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def send(text: str) -> None:
        channel.write(text.encode(errors="replace"))
        channel.flush()

    if "outline" not in job:
        (work,) = job.values()
        confine(work["limits"])
    serve(job, send)


if __name__ == "__main__":
    serve_as_child()
