"""Runs an expression that the student has typed, or a case that they step through."""

from __future__ import annotations

import ast
from types import GeneratorType
from typing import Any

from . import CALL_FILE, Json
from .graphs import watching
from .habits import pitfalls
from .lessons import arguments_for
from .running import Run
from .sets import with_steady_sets
from .values import full


class ExpressionRun(Run):
    def prepare(self, names: Json) -> None:
        if self.job.get("drawn"):
            drawn = arguments_for(self.job, self.job, names)
            names["__drawn__"] = list(map(self.watched_if_graph, drawn))

    def names_in_expression(self) -> set[str]:
        words = "".join(
            mark if f"_{mark}".isidentifier() else " " for mark in self.job["expression"]
        )
        return set(words.split())

    def evaluate(self, names: Json) -> object:
        """Run the job's expression. A trace watches the student's own graphs as it does ours."""
        text = self.job["expression"]
        if self.job.get("drawn"):
            text = text.partition("(")[0] + "(*__drawn__)"
        tree = with_steady_sets(text, CALL_FILE, "eval")
        if self.is_recording:
            values = [value for scope in self.scopes.all for value in scope.values()]
            own = {id(value): self.watched_if_graph(value) for value in values}
            for scope in self.scopes.all:
                scope.update({name: own[id(value)] for name, value in scope.items()})
            names["__watched__"] = self.watched_if_graph
            if isinstance(tree.body, ast.Call):
                tree.body.args = [watching(argument) for argument in tree.body.args]
        code = compile(ast.fix_missing_locations(tree), CALL_FILE, "eval", dont_inherit=True)
        return eval(code, names)

    def call(self, names: Json) -> str:
        value: Any = self.evaluate(names)
        # There is nothing to step through until its items are taken.
        is_lazy = self.is_recording and type(value) is GeneratorType
        items = list(value) if is_lazy else value
        self.is_watching = False
        return f"generator({full(items)})" if is_lazy else full(value)

    def pitfalls_run(self) -> list[Json]:
        first_lines = {code.co_firstlineno for code in self.functions_run}
        return pitfalls(self.job["source"], first_lines) if first_lines else []
