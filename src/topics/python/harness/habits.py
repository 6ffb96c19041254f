"""Reads how a student's functions are written, so that a mistake can be named."""

from __future__ import annotations

import ast

from . import Json
from .loading import is_print

LOOPS = (ast.For, ast.While, ast.comprehension)
CHOICES = (*LOOPS, ast.If, ast.IfExp, ast.BoolOp, ast.Try, getattr(ast, "Match", ast.If))


def habits(source: str, lines_run: set[int]) -> Json:
    """Return how the functions that begin on these lines are written."""
    everything = list(ast.walk(ast.parse(source)))
    imported = {node.asname: node.name for node in everything if isinstance(node, ast.alias)}
    functions = [
        node
        for node in everything
        if isinstance(node, (ast.FunctionDef, ast.Lambda)) and first_line(node) in lines_run
    ]
    parts = [(getattr(each, "name", "<lambda>"), list(ast.walk(each))) for each in functions]
    nodes = [node for _, own in parts for node in own]
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    own_names = {name for name, _ in parts} | {
        node.arg for node in nodes if isinstance(node, ast.arg)
    }
    own_names |= {node.id for node in variables if isinstance(node.ctx, ast.Store)}
    methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    return {
        "spans": sorted((first_line(each), each.end_lineno or 0) for each in functions),
        "has_loop": any(isinstance(node, LOOPS) for node in nodes),
        "names": sorted(
            {imported.get(node.id, node.id) for node in variables} - own_names | methods
        ),
        "pops_newest": any(map(makes_a_stack, calls)),
        "without_choices": [
            name for name, own in parts if not any(isinstance(node, CHOICES) for node in own)
        ],
        "equalities": [[name, *test] for name, own in parts for test in map(equality, own) if test],
        "blanks": sorted(
            part.lineno
            for node in nodes
            if isinstance(node, (ast.Expr, ast.Return, ast.Assign, ast.BinOp))
            for part in ast.iter_child_nodes(node)
            if isinstance(part, ast.Constant) and part.value is ...
        ),
        "unused_results": [
            node.lineno for node in nodes if isinstance(node, ast.Expr) and not is_print(node.value)
        ],
    }


def first_line(definition: ast.stmt | ast.expr) -> int:
    return min(each.lineno for each in [definition, *getattr(definition, "decorator_list", [])])


def makes_a_stack(call: ast.Call) -> bool:
    """Say whether it takes from the back of a list, or adds at the front."""
    method = getattr(call.func, "attr", "")
    first = ast.dump(call.args[0]) if call.args else None
    back, front = (ast.dump(ast.parse(index, mode="eval").body) for index in ("-1", "0"))
    return (method, first) in (
        ("pop", None),
        ("pop", back),
        ("insert", front),
    ) or method == "appendleft"


def equality(node: ast.AST) -> tuple[str, int] | None:
    """Return the name and the number of a test such as `n == 0`."""
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
        number = getattr(node.comparators[0], "value", None)
        if isinstance(node.left, ast.Name) and type(number) is int and abs(number) < 2**31:
            return node.left.id, number
    return None
