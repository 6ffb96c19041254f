"""A notebook's own functions, copied to the shell with all that they use."""

import functools
import math as maths
import sys
import xml.sax.saxutils
from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass
from random import random

import pytest
from hanoi_shell import Error

LIMIT = 3
TABLE = {"a": (1,), "b": {2}, "c": float("inf"), "d": defaultdict(list, {1: [2]})}
STREAM = sys.stdin


def is_even(n):
    return n == 0 or is_odd(n - 1)


def is_odd(n):
    return n != 0 and is_even(n - 1)


def uses_imports():
    return maths.isqrt(deque([16]).pop()), random() < 1


def uses_constants(most=LIMIT):
    return [TABLE[key] for key in "abc"[:most]], TABLE["d"][5]


@functools.cache
def cached_fib(n):
    return n if n < 2 else cached_fib(n - 1) + cached_fib(n - 2)


def remembering(function):
    known = {}

    def wrapper(n):
        if n not in known:
            known[n] = function(n)
        return known[n]

    return wrapper


@remembering
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@dataclass
class Point:
    x: int


def uses_a_class():
    return Point(LIMIT).x


def apply(function, value):
    return function(value)


also_even = is_even


def uses_another_name():
    return also_even(4)


Place = namedtuple("Place", "row column", defaults=[0])
Places = dict[str, tuple[Place, ...]]
HOME = Place(1, 2)


def uses_made_types() -> Places:
    return Place(HOME.column)._asdict()


def uses_a_submodule():
    return xml.sax.saxutils.escape("<")


COUNT = ALSO_COUNT = [0]


def uses_one_list_by_two_names():
    COUNT[0] = 7
    return ALSO_COUNT


def multiplier(factor):
    def multiply(n):
        return factor * n

    return multiply


double = multiplier(2)


def uses_a_stream():
    return STREAM.closed


@pytest.mark.parametrize(
    ("function", "args"),
    [
        (is_even, (7,)),
        (uses_imports, ()),
        (uses_constants, ()),
        (cached_fib, (60,)),
        (fib, (60,)),
        (uses_a_class, ()),
        (uses_another_name, ()),
        (uses_made_types, ()),
        (uses_a_submodule, ()),
        (uses_one_list_by_two_names, ()),
        (apply, (is_odd, 3)),
        (apply, (len, "it's; #1\n")),
        (apply, (lambda n: n + LIMIT, 1)),
    ],
)
def test_a_copy_returns_what_the_function_does(shell, function, args):
    assert shell.trace(function, *args).data["event"] == 0
    assert shell.run("finish").data["returned"] == repr(function(*args))


def test_the_latest_values_are_used(shell):
    def scaled(n):
        return factor * n

    for factor in [2, 3]:
        shell.trace(scaled, n=5)
        assert shell.run("finish").data["returned"] == str(factor * 5)


def test_a_function_made_by_another_keeps_the_name_it_was_given(shell):
    shell.define(double)
    assert shell.run("call double(4)").data["value"] == "8"


def test_earlier_functions_still_run(shell):
    shell.define(uses_constants)
    shell.define(is_even)
    assert shell.run("call uses_constants(1)").data["value"] == "([(1,)], [])"


def test_the_kernels_own_python_runs_them(monkeypatch, request):
    monkeypatch.setenv("HANOI_PYTHON", "another-python")
    reply = request.getfixturevalue("shell").run("call __import__('sys').prefix")
    assert reply.data["value"] == repr(sys.prefix)


def test_the_lectures_board_stands_for_the_live_one(shell):
    class Hanoi:
        num_disks = 3

        def move(self, a, b):
            raise NotImplementedError

    def first_move(board):
        board.move(0, 2)

    shell.trace(first_move, Hanoi())
    assert shell.run("finish").data["position"] == "12 - 0"


def test_submit_judges_each_new_version(shell):
    shell.run("learn writing; task factorial")

    def factorial(n):
        return n * factorial(n - 1)

    verdict = shell.submit(factorial).data
    assert (verdict["correct"], verdict["mistake"]) == (False, "no base case")
    assert 'type="range"' in shell.run("trace case").html

    def factorial(n):
        return n * factorial(n - 1) if n else 1

    assert shell.submit(factorial).data["correct"]


def test_submit_needs_the_function_that_is_asked_for(shell):
    with pytest.raises(Error, match="No task is open"):
        shell.submit(is_even)
    shell.run("learn writing; task factorial")
    with pytest.raises(Error, match="asks for `factorial`"):
        shell.submit(is_even)


@pytest.mark.parametrize(
    ("function", "phrase"),
    [
        (uses_a_stream, "cannot copy `STREAM`"),
        (120, "no brackets"),
        (eval("lambda: 1"), "cannot be found"),
        (functools.cache(is_odd), "wrapped after"),
    ],
)
def test_what_cannot_be_copied_is_named(shell, function, phrase):
    with pytest.raises(Error, match=phrase):
        shell.trace(function)
