"""Drives the binary as any program would, through `--json`."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

from . import BenchError
from .measure import Command

Reply = dict[str, Any]


@dataclass(frozen=True)
class Hanoi:
    """The program under test."""

    binary: Path

    def command(self, line: str) -> Command:
        """Return the command that runs one line and prints for a person."""
        return [self.binary, "-c", line]

    def script(self, path: Path) -> Command:
        """Return the command that runs a script and prints JSON."""
        return [self.binary, "--json", "run", path]

    def ask(self, line: str) -> Reply:
        """Return the reply to the last command of a line."""
        return replies(subprocess.check_output([*self.command(line), "--json"]))[-1]

    @contextmanager
    def shell(self, home: Path) -> Iterator["Session"]:
        """Keep a shell open, so that a command can be timed by itself."""
        command: Command = [self.binary, "--json"]
        # The interpreter itself, since a version manager's stand-in for it is slow to start.
        environment = {**os.environ, "HANOI_HOME": str(home), "HANOI_PYTHON": sys.executable}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as shell:
            assert shell.stdin and shell.stdout
            yield Session(shell.stdin, shell.stdout)

    @contextmanager
    def session(self, graph: Path) -> Iterator["Session"]:
        """Keep a shell open with a graph loaded."""
        with self.shell(self.binary.parent / "home") as session:
            session.ask(f'graph load "{graph}"')
            yield session


@dataclass(frozen=True)
class Session:
    """A conversation with a running shell."""

    commands: IO[bytes]
    output: IO[bytes]

    def ask(self, command: str) -> Reply:
        """Return the reply to a command."""
        return replies(self.read(command, lines=1))[0]

    def read(self, command: str, lines: int) -> bytes:
        """Return the output of a command that prints this many lines."""
        self.commands.write(f"{command}\n".encode())
        self.commands.flush()
        return b"".join(islice(self.output, lines))


def replies(output: bytes) -> list[Reply]:
    """Parse JSON output, all of which must report success."""
    parsed: list[Reply] = [json.loads(line) for line in output.splitlines()]
    if not parsed or not all(reply["ok"] for reply in parsed):
        raise BenchError(f"hanoi failed: {output[-200:]!r}")
    return parsed
