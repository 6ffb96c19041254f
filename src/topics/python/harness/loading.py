"""Compiles a student's code, and says which names it sets and needs."""

from __future__ import annotations

import ast
import bisect
import builtins
import dis
import functools
from types import CodeType
from typing import Any, Dict, Iterator, List, Tuple

from . import CODE_FILE, Json
from .frames import described

# Statements, each with the number of its section.
Borrowed = List[Tuple[CodeType, int]]


class OuterNames(Dict[str, Any]):
    """Python's own names, and after them those that one piece of code takes from another."""

    def __init__(self, own: Json) -> None:
        super().__init__(vars(builtins))
        self.own = own
        self.givers: dict[str, Json] = {}

    def __missing__(self, name: str) -> Any:
        fallback = self.own if name in self.own else self.givers.get("*", self.own)
        return self.givers.get(name, fallback)[name]


@functools.lru_cache(maxsize=1)
def compiled(source: str, starts: tuple[int, ...]) -> tuple[CodeType, Borrowed]:
    """Compile a task's own code as one, and each statement of the sections that start here."""
    statements = ast.parse(source, CODE_FILE).body
    placed = [(statement, bisect.bisect(starts, statement.lineno)) for statement in statements]
    own = without_tests([statement for statement, section in placed if not section])
    return own, [(without_tests([statement]), section) for statement, section in placed if section]


def without_tests(statements: list[ast.stmt]) -> CodeType:
    """Compile code, so that the lines with which it only tries itself out cannot spoil a run."""
    body: list[ast.stmt] = []
    for statement in statements:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            if not is_print(statement.value):
                ignore = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
                body.append(ast.copy_location(ast.Try([statement], [ignore], [], []), statement))
        elif not isinstance(statement, (ast.Assert, ast.Expr)):
            body.append(statement)
    tree = ast.fix_missing_locations(ast.Module(body, []))
    return compile(tree, CODE_FILE, "exec", dont_inherit=True)


def is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def loads(code: CodeType, names: Json) -> bool:
    try:
        exec(code, names)
    except (Exception, SystemExit):
        return False
    return True


def outline(source: str) -> Json:
    """Return the global names that code sets and reads, and those that Python lacks."""
    try:
        code = compile(source, CODE_FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return {"sets": [], "reads": [], "lacks": [], "fault": described(error)}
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
