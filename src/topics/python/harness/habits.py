"""Reads how a student's functions are written, so that a mistake can be named."""

from __future__ import annotations

import ast
import functools
from typing import Iterator

from . import Json
from .loading import is_print

LOOPS = (ast.For, ast.While, ast.comprehension)
CHOICES = (*LOOPS, ast.If, ast.IfExp, ast.BoolOp, ast.Try, getattr(ast, "Match", ast.If))
IN_PLACE_METHODS = {
    *("append", "appendleft", "extend", "insert", "remove", "reverse", "sort", "clear"),
    *("add", "discard", "update"),
}
TAKING_METHODS = {"pop", "popleft", "get", "get_nowait"}


@functools.lru_cache(maxsize=None)
def syntax_tree(source: str) -> ast.Module:
    return ast.parse(source)


def functions_at(source: str, first_lines: set[int]) -> list[ast.FunctionDef | ast.Lambda]:
    return [
        node
        for node in ast.walk(syntax_tree(source))
        if isinstance(node, (ast.FunctionDef, ast.Lambda)) and first_line(node) in first_lines
    ]


def habits(source: str, first_lines: set[int], lines_run: set[int]) -> Json:
    """Return how the functions that begin on these lines are written."""
    everything = ast.walk(syntax_tree(source))
    imported = {node.asname: node.name for node in everything if isinstance(node, ast.alias)}
    functions = functions_at(source, first_lines)
    parts = [(getattr(each, "name", "<lambda>"), list(ast.walk(each))) for each in functions]
    nodes = [node for _, own in parts for node in own]
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    own_names = {name for name, _ in parts} | {
        node.arg for node in nodes if isinstance(node, ast.arg)
    }
    own_names |= {node.id for node in variables if isinstance(node.ctx, ast.Store)}
    methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    called = {callee(call) for call in calls if call.lineno in lines_run} - {""}
    used = {node.id for node in variables} - own_names
    used |= names_behind(used, source) - own_names
    return {
        "spans": sorted((first_line(each), each.end_lineno or 0) for each in functions),
        "has_loop": any(isinstance(node, LOOPS) for node in nodes),
        "has_slice": any(isinstance(node, ast.Slice) for node in nodes),
        "names": sorted({imported.get(name, name) for name in used} | methods),
        "called": sorted(imported.get(name, name) for name in called),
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
        "pitfalls": pitfalls(source, first_lines),
    }


def names_behind(names: set[str], source: str) -> set[str]:
    """Return what any of these is another name for, as after `s = sorted`."""
    return {
        getattr(node.value, "id", "") or getattr(node.value, "attr", "")
        for node in syntax_tree(source).body
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") in names
    } - {""}


def first_line(definition: ast.stmt | ast.expr) -> int:
    return min(each.lineno for each in [definition, *getattr(definition, "decorator_list", [])])


def callee(call: ast.Call) -> str:
    name: str = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
    return name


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


def pitfalls(source: str, first_lines: set[int]) -> list[Json]:
    """Return the lines of these functions that do not do what a beginner takes them to."""
    nodes = [node for each in functions_at(source, first_lines) for node in ast.walk(each)]
    found = [*used_nones(nodes, source), *early_returns(nodes)]
    return sorted(found, key=lambda pitfall: pitfall["line"])


def used_nones(nodes: list[ast.AST], source: str) -> Iterator[Json]:
    holders = (ast.Return, ast.Assign, ast.BinOp, ast.Call, ast.List, ast.Tuple, ast.IfExp)
    used = [
        part for node in nodes if isinstance(node, holders) for part in ast.iter_child_nodes(node)
    ]
    for call in used:
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") in IN_PLACE_METHODS:
            text = ast.get_source_segment(source, call)
            yield {"kind": "gives_none", "line": call.lineno, "text": text}


def early_returns(nodes: list[ast.AST]) -> Iterator[Json]:
    for node in nodes:
        if (
            isinstance(node, (ast.For, ast.While))
            and (line := sure_return(node.body))
            and not any(isinstance(part, ast.Continue) for part in ast.walk(node))
        ):
            yield {"kind": "ends_loop", "line": line, "loop_line": node.lineno}
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            for one, after in zip(block, block[1:]) if isinstance(block, list) else []:
                says_nothing = isinstance(after, ast.Pass) or is_print(
                    getattr(after, "value", after)
                )
                if isinstance(one, ast.Return) and not says_nothing:
                    yield {"kind": "cuts_off", "line": one.lineno, "lost_line": after.lineno}


def sure_return(block: list[ast.stmt]) -> int | None:
    """Return the line of the last `return`, if the block cannot end in any other way."""
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return sure_return(last.body) and sure_return(last.orelse)
    return last.lineno if isinstance(last, ast.Return) else None


@functools.lru_cache(maxsize=None)
def discarded_calls(source: str) -> set[tuple[int, str]]:
    """Return each line and function for which nothing is done with what any such call gives."""
    nodes = list(ast.walk(syntax_tree(source)))
    unused: set[ast.AST] = set()
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        own = list(ast.walk(function))
        read = {n.id for n in own if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        read.update(*(node.names for node in own if isinstance(node, (ast.Global, ast.Nonlocal))))
        for node in own:
            if isinstance(node, ast.Expr) or (
                isinstance(node, ast.Assign)
                and all(isinstance(name, ast.Name) and name.id not in read for name in node.targets)
            ):
                unused.update(ending_in(node.value))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    used = {(call.lineno, callee(call)) for call in calls if call not in unused}
    return {(call.lineno, callee(call)) for call in calls} - used


def ending_in(node: ast.expr) -> list[ast.expr]:
    """Return the parts of an expression that do nothing but give it its value."""
    if isinstance(node, ast.BoolOp):
        return ending_in(node.values[-1])
    if isinstance(node, ast.IfExp):
        return ending_in(node.body) + ending_in(node.orelse)
    return [node]


@functools.lru_cache(maxsize=None)
def taking_lines(source: str) -> dict[int, str]:
    """Return each line such as `node = queue.pop(0)`, with the name of its queue."""
    found = {}
    for call in (node for node in ast.walk(syntax_tree(source)) if isinstance(node, ast.Call)):
        holder = getattr(call.func, "value", None)
        if callee(call) == "heappop" and call.args:
            holder = call.args[0]
        elif callee(call) not in TAKING_METHODS or (callee(call) == "get" and call.args):
            continue
        if isinstance(holder, ast.Name):
            found[call.lineno] = holder.id
    return found


@functools.lru_cache(maxsize=None)
def outer_functions(source: str) -> dict[int, tuple[str, bool]]:
    """Return by first line the name of each outermost function, and whether it can reach itself."""
    functions = [node for node in syntax_tree(source).body if isinstance(node, ast.FunctionDef)]
    named = {each.name: outer_names(each) for each in functions}

    def reaches_itself(name: str) -> bool:
        reached = list(named[name])
        for other in reached:
            reached += named.get(other, set()) - set(reached)
        return name in reached

    return {first_line(each): (each.name, reaches_itself(each.name)) for each in functions}


def outer_names(function: ast.FunctionDef) -> set[str]:
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return {node.id for node in names} - own - {each.arg for each in function.args.args}
