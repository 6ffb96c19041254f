"""Changes each solution of a lesson in one place, and audits what `submit` says of the result.

The audit shares no code with the judge: it runs each call that is named, in plain Python.
"""

from __future__ import annotations

import ast
import contextlib
import io
import json
import math
import re
import sys
from typing import Any, Iterator

CHANGES = [
    (r" \+ ", " - "),
    (r" - ", " + "),
    (r" \* ", " + "),
    (r" // ", " % "),
    (r" % ", " // "),
    (r" == ", " != "),
    (r" < ", " <= "),
    (r" <= ", " > "),
    (r" >=? ", " == "),
    (r" or ", " and "),
    (r" and ", " or "),
    (r"not ", ""),
    (r"\b0\b", "1"),
    (r"\b1\b(?!\.)", "2"),
    (r" - 1\b", ""),
    (r"\[1:\]", ""),
    (r"True", "False"),
    (r"return (?=.*\w\()", ""),
    (r"(?<=return )\[\[\]\]", "[]"),
    (r"(?<=\()(\w+), (\w+)(?=\)$)", r"\2, \1"),
]
ENDLESS = {"RecursionError"}
# What must have become of the case, for each mistake to be true.
ENDINGS = {
    "no base case": ENDLESS | {"IndexError"},
    "base case skipped": ENDLESS,
    "call gets no smaller": ENDLESS,
    "index past the end": {"IndexError"},
    "mixed kinds": {"TypeError"},
}


def mutants(lesson: str) -> Iterator[dict[str, str]]:
    pattern = r"id: (\w+)\n(.*?)```python solution\n(.*?)```"
    for task, keys, solution in re.findall(pattern, lesson, re.DOTALL):
        codes = {
            solution[: found.start()] + found.expand(new) + solution[found.end() :]
            for old, new in CHANGES
            for found in re.finditer(old, solution, re.MULTILINE)
        }
        for code in sorted(codes):
            yield {"task": task, "keys": keys, "solution": solution, "code": code}


def run(code: str, call: str, keys: str) -> tuple[Any, list[str]]:
    """Return what the task compares, or the exception, with the calls that this one made itself."""
    moves: list[tuple[int, int]] = []
    names: dict[str, Any] = {"move": lambda a, b: moves.append((a, b))}
    exec(compile(code, "code", "exec"), names)
    name, _, rest = call.partition("(")
    arguments, printed = ast.literal_eval(f"[{rest[:-1]}]"), io.StringIO()
    inner: list[str] = []
    stack: list[str] = []

    def watch(frame: Any, event: str, _: object) -> None:
        own = frame.f_code
        if own.co_filename != "code" or own.co_name.startswith("<"):
            return
        if event == "call":
            values = [repr(frame.f_locals[each]) for each in own.co_varnames[: own.co_argcount]]
            inner.extend([f"{own.co_name}({', '.join(values)})"] if len(stack) == 1 else [])
            stack.append(own.co_name)
            if len(stack) > 200:
                raise RecursionError
        elif event == "return":
            stack.pop()

    sys.setprofile(watch)
    try:
        with contextlib.redirect_stdout(printed):
            result = names[name](*arguments)
    except Exception as error:
        return error, inner
    finally:
        sys.setprofile(None)
    products = {"printed": printed.getvalue(), "arguments": arguments[0], "hanoi": moves}
    return next((products[key] for key in products if key in keys), result), inner


def is_right(mutant: dict[str, str], call: str) -> bool:
    keys = mutant["keys"]
    own, right = (run(mutant[side], call, keys)[0] for side in ("code", "solution"))
    if isinstance(own, Exception):
        return False
    if "hanoi" in keys:
        return moves_tower(own, *ast.literal_eval(call[len("tower") :]))
    if "any order" in keys and isinstance(own, list):
        return sorted(map(repr, own)) == sorted(map(repr, right))
    if "within" in keys and isinstance(own, float):
        return math.isclose(own, right, abs_tol=1e-9)
    return bool(own == right) and isinstance(own, bool) == isinstance(right, bool)


def moves_tower(moves: list[tuple[int, int]], disks: int, start: int, end: int) -> bool:
    pegs = {peg: list(range(disks, 0, -1)) if peg == start else [] for peg in range(3)}
    for a, b in moves:
        if a == b or b not in pegs or not pegs.get(a) or (pegs[b] and pegs[b][-1] < pegs[a][-1]):
            return False
        pegs[b].append(pegs[a].pop())
    return len(pegs[end]) == disks


def falsehoods(mutant: dict[str, str], said: dict[str, Any]) -> Iterator[str]:
    def outcome(side: str, call: str) -> tuple[Any, list[str]]:
        return run(mutant[side], call, mutant["keys"])

    if is_right(mutant, said["case"]):
        yield "the case passes"
    if mistake := said["mistake"]:
        ending = type(outcome("code", said["case"])[0]).__name__
        is_true = {
            "result dropped": mutant["code"].count("return") < mutant["solution"].count("return"),
            "fixed spare peg": "3 - a - b" not in mutant["code"],
        }
        if not is_true.get(mistake, ending in ENDINGS.get(mistake, ())):
            yield f"it is not {mistake}"
    if not (blame := said["blame"]):
        return
    (own, inner), right = outcome("code", blame["call"]), outcome("solution", blame["call"])[0]
    if repr(right) != blame["expected"] or is_right(mutant, blame["call"]):
        yield "the call is not wrong in that way"
    if blame["returned"] != (None if isinstance(own, Exception) else repr(own)):
        yield "it does not return that"
    for smaller in blame["smaller"]:
        if smaller["call"] not in inner or not is_right(mutant, smaller["call"]):
            yield f"{smaller['call']} is not a right smaller call"
    answerable = [call for call in inner if not isinstance(outcome("solution", call)[0], Exception)]
    # A tower that is asked to stay where it is, or to go to no peg, is outside the task.
    answerable = [call for call in answerable if "hanoi" not in mutant["keys"] or is_tower(call)]
    is_so = {
        "base": not inner,
        "step": bool(inner) and all(is_right(mutant, call) for call in answerable),
        "call": bool(inner) and isinstance(own, Exception),
    }
    if not is_so[blame["part"]]:
        yield f"it is not the {blame['part']}"


def is_tower(call: str) -> bool:
    disks, start, end = ast.literal_eval(call[len("tower") :])
    return {start, end} <= {0, 1, 2} and (start != end or disks == 0)


def main() -> None:
    """Write a lesson's mutants, or else what is false in the replies to them."""
    if sys.argv[1] == "make":
        json.dump(list(mutants(sys.stdin.read())), sys.stdout)
        return
    for mutant, said in json.load(sys.stdin):
        for falsehood in falsehoods(mutant, said):
            print(f"{mutant['code']}{falsehood}: {said}\n")


if __name__ == "__main__":
    main()
