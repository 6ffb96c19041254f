"""Loads a run's code: what the task gives, what is borrowed, and then the student's own."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Callable, Iterable

from . import MODULE, Json
from .lessons import load_given
from .loading import OuterNames, Statement, is_needed, statements_of
from .sets import SET_NAMES

# It begins the heading of a section that is a whole file of the student's.
WHOLE_FILE = "import "


class Stopped(BaseException):
    """Leaves code that has passed a limit, where there is more to do afterwards."""


class Scopes:
    """The global names of a task's own code, and of each section that it borrows."""

    def __init__(self, job: Json, shells_names: Json) -> None:
        self.job = job
        self.common = {**shells_names, **SET_NAMES}
        self.names = self.new_module(MODULE)
        self.all = [self.names]
        self.given: set[str] = set()
        self.has_begun = False
        # The line outside any function that is being run.
        self.line: int | None = None

    def new_module(self, name: str) -> Json:
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(self.common)
        return vars(module)

    def load_task(self) -> None:
        before = dict(self.names)
        load_given(self.job["given"], self.names)
        self.given = {
            name
            for name, value in self.names.items()
            if before.get(name) is not value and not name.startswith("__")
        }

    def load_code(self, wanted: Iterable[str], execute: Callable[[Statement, Json], None]) -> None:
        """A line that the `wanted` names do not depend on cannot make this fail."""
        sections, self.has_begun = self.job["borrowed"], True
        statements = statements_of(self.job["source"], tuple(each["line"] for each in sections))
        self.open_sections()
        own = [each for each in statements if not each.section]
        # One may need another in order to load, so what fails at first is tried again.
        postponed = self.load_all_that_can_be(
            [each for each in statements if each.section], execute
        )
        for statement in own:
            if statement.is_left_out or (self.given and self.given & statement.sets):
                continue
            self.line = statement.node.lineno
            if statement.asks_for_typing() and not is_needed(statement, own, wanted):
                statement.is_left_out = True
                continue
            try:
                execute(statement, self.names)
            except (Exception, SystemExit, Stopped) as error:
                if isinstance(error, MemoryError) or is_needed(statement, own, wanted):
                    raise
                statement.is_left_out = True
        self.load_all_that_can_be(postponed, execute)

    def open_sections(self) -> None:
        outer = OuterNames(self.names)
        for section in self.job["borrowed"]:
            if section["gives"][0].startswith(WHOLE_FILE):
                self.all.append(self.new_module(section["gives"][0][len(WHOLE_FILE) :]))
                continue
            self.names["__builtins__"] = outer
            self.all.append(dict(self.names))
            outer.givers.update(dict.fromkeys(section["gives"], self.all[-1]))

    def load_all_that_can_be(
        self, statements: list[Statement], execute: Callable[[Statement, Json], None]
    ) -> list[Statement]:
        """Return the statements that fail."""
        failed = []
        for statement in statements:
            try:
                if not statement.is_left_out and not statement.asks_for_typing():
                    execute(statement, self.all[statement.section])
            except Stopped:
                statement.is_left_out = True
            except (Exception, SystemExit):
                failed.append(statement)
        is_headway = 0 < len(failed) < len(statements)
        return self.load_all_that_can_be(failed, execute) if is_headway else failed
