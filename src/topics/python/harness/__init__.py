"""Runs a student's code and reports what it did. It judges nothing.

It reads one job, says "ready" when only the student's code is left to run, and answers in lines of
JSON, as `python.rs` and `trials.rs` in `src/formats/` have them. An empty line ends the answer, and
the interpreter with it. It must run on Python 3.8. Start reading at `serving.py`.

Python is handed one script: `build.rs` joins these files, and drops their imports of each other.
So no two of them may define the same name.
"""

from __future__ import annotations

from typing import Any, Callable, Dict, NoReturn

Json = Dict[str, Any]
Finish = Callable[[Json], NoReturn]

CODE_FILE = "<your code>"
CALL_FILE = "<your call>"
TASK_FILE = "<the task's code>"
# The module that a run's code seems to be in.
MODULE = "student"
