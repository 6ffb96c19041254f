"""`hanoi cells` as a child process, and the lines of JSON that pass to and from it."""

from __future__ import annotations

import contextlib
import itertools
import json
import queue
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import IO, Any

from ._reply import Error

STOP = b'"stop"\n'
POLL_SECONDS = 0.1
PATIENCE_SECONDS = 5


class Child:
    """Threads do the reading and writing, so that an interrupt never cuts a line in two."""

    def __init__(self, arguments: Sequence[str], environment: Mapping[str, str]) -> None:
        try:
            self._process = subprocess.Popen(
                arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=environment,
                **_apart_from_interrupts(),
            )
        except OSError as error:
            raise Error(f"{arguments[0]} did not start: {error}. Install it again.") from error
        self._ids = itertools.count(1)
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._is_closed = False
        for work, pipe, lines in [
            (_write, self._process.stdin, self._requests),
            (_read, self._process.stdout, self._replies),
        ]:
            threading.Thread(target=work, args=(pipe, lines), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return not self._is_closed and self._process.poll() is None

    def ask(self, request: Mapping[str, object]) -> dict[str, Any]:
        """Wait for the reply to a request. If the wait is interrupted, so is the work."""
        if self._is_closed:
            raise Error("This shell is closed. `hanoi_shell.Shell()` starts another.")
        own_id = next(self._ids)
        try:
            self._requests.put(json.dumps({"id": own_id, **request}).encode() + b"\n")
            return self._reply_to(own_id)
        except KeyboardInterrupt:
            self._requests.put(STOP)
            raise

    def _reply_to(self, own_id: int) -> dict[str, Any]:
        last_words = ""
        while (line := self._next_line()) is not None:
            if not line.startswith(b'{"id":'):
                last_words += line.decode(errors="replace")
                continue
            reply: dict[str, Any] = json.loads(line, parse_int=_whole_number)
            # Any other is for a request that was interrupted. One that is unreadable has no id.
            if reply["id"] in (own_id, None):
                return reply
        self.close()
        advice = "Your progress is saved, and `hanoi_shell.Shell()` starts another."
        raise Error(f"The shell has ended. {advice}\n{last_words}".strip())

    def _next_line(self) -> bytes | None:
        # On Windows, a wait with no end cannot be interrupted.
        while True:
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=POLL_SECONDS)

    def close(self) -> None:
        """End its input, at which it stops its work and any Python of its own, and leaves."""
        self._is_closed = True
        self._requests.put(None)
        try:
            self._process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _apart_from_interrupts() -> dict[str, Any]:
    """Return the options that keep a kernel's Ctrl-C from ending the child, and the game."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    else:
        return {"start_new_session": True}


def _whole_number(digits: str) -> int:
    """Read any number of digits, where `int` refuses more than 4,300."""
    return int(Decimal(digits))


def _write(pipe: IO[bytes], lines: queue.SimpleQueue[bytes | None]) -> None:
    # If the child has ended, the reader says so.
    with contextlib.suppress(OSError), pipe:
        for line in iter(lines.get, None):
            pipe.write(line)
            pipe.flush()


def _read(pipe: IO[bytes], lines: queue.SimpleQueue[bytes | None]) -> None:
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put(None)
