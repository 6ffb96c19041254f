"""Gathers the values at hand where a run fails or is stopped, so that the cause can be told."""

from __future__ import annotations

import ast
import builtins
import contextlib
from types import FrameType, ModuleType
from typing import Any, Iterable, List, Tuple

from . import Json
from .frames import Variables, last_passage
from .habits import syntax_tree
from .values import brief, is_a

# Each of the innermost calls, with the line that it had reached.
Sample = List[Tuple[FrameType, int]]


def scene_of(error: BaseException, source: str) -> Json:
    passage = last_passage(error)
    if passage is None:
        return {}
    frame, tree = passage.tb_frame, syntax_tree(source)
    outer = {k: value for k, value in frame.f_globals.items() if k not in frame.f_code.co_varnames}
    scope = {**outer, **frame.f_locals}
    nodes = [node for node in ast.walk(tree) if getattr(node, "lineno", 0) == passage.tb_lineno]
    scene: Json = {"values": values_in(nodes, scope)}
    if isinstance(error, LookupError):
        lookups = (failed_lookup(node, nodes, scope, source) for node in nodes)
        scene["lookup"] = next(filter(None, lookups), None)
    elif isinstance(error, NameError):
        scene["known_names"] = public([*frame.f_code.co_varnames, *scope, *vars(builtins)])
    elif isinstance(error, AttributeError):
        owners = [node.value for node in nodes if isinstance(node, ast.Attribute)]
        scene["known_names"] = public(
            name for owner in owners for name in attributes_of(owner, scope)
        )
    return scene


def public(names: Iterable[str]) -> list[str]:
    return sorted({name for name in names if not name.startswith("_")})


def values_in(nodes: Iterable[ast.AST], scope: Json) -> Variables:
    """Return the variables that these nodes name, from left to right."""
    named = sorted(
        (node.lineno, node.col_offset, node.id) for node in nodes if isinstance(node, ast.Name)
    )
    values = {name: scope[name] for _, _, name in named if name in scope}
    return [
        (name, brief(value))
        for name, value in values.items()
        if not callable(value) and not is_a(value, ModuleType)
    ]


def worked_out(node: Any, scope: Json) -> Any:
    """Return the value of an expression, unless that would call the student's code again."""
    node = node.value if type(node).__name__ == "Index" else node  # Python 3.8 wraps a key.
    calls = [part for part in ast.walk(node) if isinstance(part, ast.Call)]
    if any(getattr(call.func, "id", "") != "len" for call in calls):
        raise ValueError("it has a call")
    return eval(compile(ast.Expression(node), "<scene>", "eval"), dict(scope))


def attributes_of(node: ast.expr, scope: Json) -> list[str]:
    with contextlib.suppress(Exception):
        return dir(worked_out(node, scope))
    return []


def failed_lookup(node: ast.AST, line: list[ast.AST], scope: Json, source: str) -> Json | None:
    if not isinstance(node, ast.Subscript):
        return None
    is_updated = any(isinstance(other, ast.AugAssign) and other.target is node for other in line)
    with contextlib.suppress(Exception):
        holder, key = worked_out(node.value, scope), worked_out(node.slice, scope)
        if is_a(holder, dict):
            has_failed = key not in holder and (is_updated or isinstance(node.ctx, ast.Load))
        else:
            has_failed = not -len(holder) <= key < len(holder)
        if has_failed:
            return {
                "text": ast.get_source_segment(source, node),
                "holder": ast.get_source_segment(source, node.value),
                "key": brief(key),
                "length": len(holder),
                "is_updated": is_updated,
            }
    return None


def stuck_loop(frames: list[FrameType], samples: list[Sample], source: str) -> Json | None:
    """Return the innermost loop that the run was inside every time that it was looked at."""
    if len(samples) < 4 or len({frame.f_code for frame in frames}) < len(frames):
        return None
    loops = [
        node for node in ast.walk(syntax_tree(source)) if isinstance(node, (ast.For, ast.While))
    ]
    for frame in reversed(frames):
        lines = [line for sample in samples for other, line in sample if other is frame]
        if len(lines) < len(samples):
            continue
        first, last = min(lines), max(lines)
        around = [loop for loop in loops if loop.lineno <= first and last <= (loop.end_lineno or 0)]
        if around:
            loop = max(around, key=lambda loop: loop.lineno)
            heading = loop.test if isinstance(loop, ast.While) else loop.iter
            return {
                "line": loop.lineno,
                "values": values_in(ast.walk(heading), frame.f_locals),
                "is_unchanging": isinstance(loop, ast.While) and cannot_change(loop, frame),
            }
    return None


def cannot_change(loop: ast.While, frame: FrameType) -> bool:
    """Say whether a loop has no way out but its test, and nothing in it touches what is tested."""
    tested = {node.id for node in ast.walk(loop.test) if isinstance(node, ast.Name)} - {"len"}
    body = [node for statement in loop.body for node in ast.walk(statement)]
    if any(isinstance(node, (ast.Break, ast.Return, ast.Raise, ast.Yield)) for node in body):
        return False
    looked_at = set(map(only_looked_at, body))
    named = [node for node in body if isinstance(node, ast.Name) and node.id in tested]
    holders = {
        name for name in tested if type(frame.f_locals.get(name)) not in (int, float, str, bool)
    }
    is_intricate = any(
        isinstance(node, (ast.Attribute, ast.NamedExpr, ast.Subscript))
        for node in ast.walk(loop.test)
    )
    return (
        tested <= set(frame.f_code.co_varnames)
        and not is_intricate
        and not any(
            isinstance(node.ctx, ast.Store) or node.id in holders
            for node in named
            if node not in looked_at
        )
    )


def only_looked_at(node: ast.AST) -> ast.AST | None:
    """Return the `xs` of `xs[i]`, `len(xs)` or `for x in xs`."""
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        return node.value
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "len":
        return next(iter(node.args), None)
    return node.iter if isinstance(node, ast.For) else None
