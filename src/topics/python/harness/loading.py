"""Compiles a student's code, and says which names it sets and needs."""

from __future__ import annotations
import __future__

import ast
import bisect
import builtins
import dis
import functools
from types import CodeType
from typing import Any, Dict, Iterable, Iterator

from . import CODE_FILE, Json
from .frames import described
from .sets import with_steady_sets

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class OuterNames(Dict[str, Any]):
    """Python's own names, and after them those that one piece of code takes from another."""

    def __init__(self, own: Json) -> None:
        super().__init__(vars(builtins))
        self.own = own
        self.givers: dict[str, Json] = {}

    def __missing__(self, name: str) -> Any:
        fallback = self.own if name in self.own else self.givers.get("*", self.own)
        return self.givers.get(name, fallback)[name]


class Statement:
    """One that is outside any function. Section 0 is the task's own code."""

    def __init__(self, node: ast.stmt, section: int, flags: int) -> None:
        self.node = node
        self.section = section
        self.code = compile(ast.Module([node], []), CODE_FILE, "exec", flags, dont_inherit=True)
        self.is_left_out = isinstance(node, ast.Assert) or (
            isinstance(node, ast.Expr)
            and (not isinstance(node.value, ast.Call) or is_print(node.value))
        )

    @functools.cached_property
    def sets(self) -> set[str]:
        return global_names(self.code, "STORE")

    @functools.cached_property
    def reads(self) -> set[str]:
        return {name for block in blocks(self.code) for name in global_names(block, "LOAD")}

    def builds(self) -> set[str]:
        """Return the names that it sets, or whose items it sets, or whose methods it calls."""
        if isinstance(self.node, DEFINITIONS):
            return self.sets
        if isinstance(self.node, ast.Expr):
            return set()
        changed = [
            node.value
            for node in ast.walk(self.node)
            if isinstance(node, ast.Attribute)
            or (isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store))
        ]
        return self.sets | {node.id for node in changed if isinstance(node, ast.Name)}

    def asks_for_typing(self) -> bool:
        return not isinstance(self.node, DEFINITIONS) and "input" in self.code.co_names


@functools.lru_cache(maxsize=None)
def statements_of(source: str, starts: tuple[int, ...]) -> list[Statement]:
    """`starts` has the first line of each borrowed section."""
    flags = __future__.annotations.compiler_flag if "__future__ import annotations" in source else 0
    nodes = with_steady_sets(source, CODE_FILE).body
    return [Statement(node, bisect.bisect(starts, node.lineno), flags) for node in nodes]


def is_needed(statement: Statement, others: list[Statement], wanted: Iterable[str]) -> bool:
    """Say whether the wanted names depend on it. If not, it only tries the code out."""
    reached, unread = set(wanted), list(others)
    while found := [other for other in unread if other.builds() & reached]:
        reached.update(*(other.reads for other in found))
        unread = [other for other in unread if other not in found]
    return statement not in unread


def is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def syntax_fault(source: str) -> Json | None:
    try:
        compile(source, CODE_FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return described(error)
    return None


def outline(source: str) -> Json:
    """Return the global names that code sets and reads, and those that Python lacks."""
    if fault := syntax_fault(source):
        return {"sets": [], "reads": [], "lacks": [], "fault": fault}
    code = compile(source, CODE_FILE, "exec", dont_inherit=True)
    reads = {name for block in blocks(code) for name in global_names(block, "LOAD")}
    return {
        "sets": sorted(global_names(code, "STORE")),
        "reads": sorted(reads),
        "lacks": sorted(reads - set(vars(builtins))),
        "fault": None,
    }


def blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from blocks(constant)


def global_names(code: CodeType, action: str) -> set[str]:
    operations = (f"{action}_NAME", f"{action}_GLOBAL")
    return {step.argval for step in dis.get_instructions(code) if step.opname in operations}
