"""Finds the graph of a student's puzzle."""

from __future__ import annotations

import array
import base64
import contextlib
import copy
import itertools
import sys
import time
from typing import Any, Callable, Hashable, Iterable, NoReturn

from . import Finish, Json
from .calling import ExpressionRun
from .values import SHOWN_LENGTH, brief, full

HEADWAY_SECONDS = 0.1
NAMED_AT_ONCE = 20_000


class Exploration:
    """A breadth-first search of all that a student's function reaches from one state."""

    def __init__(self, job: Json, tell: Callable[[Json], None], finish: Finish) -> None:
        self.job = job
        self.tell = tell
        self.finish = finish
        self.run = ExpressionRun(job, self.fail)
        self.deadline = time.monotonic() + job["limits"]["seconds"]
        self.states: list[object] = []
        self.places: dict[object, int] = {}
        self.neighbours = array.array("I")
        self.lengths: list[int] = []
        self.phrases: dict[str, int] = {}
        self.told: list[tuple[int, int, int]] = []

    def perform(self) -> NoReturn:
        wanted = {self.job["function"], *self.run.names_in_expression()}
        self.fail(self.run.perform(self.explore, wanted))

    def fail(self, outcome: Json) -> NoReturn:
        in_hand = self.states[len(self.lengths) :][:1]
        state = brief(in_hand[0]) if in_hand else None
        self.finish({"failed": {"state": state, "outcome": outcome}})

    def explore(self, names: Json) -> NoReturn:
        function = None
        with contextlib.suppress(NameError, SyntaxError):
            function = eval(self.job["function"], names)  # It may be borrowed.
        if not callable(function):
            self.finish({"undefined": None})
        # Counting steps would take several times as long as the search, so the clock bounds it.
        sys.settrace(None)
        self.run.is_watching = False
        self.place_of(self.run.evaluate(names))

        report_due = 0.0
        for state in self.states:
            self.note_moves(state, function(state))
            if time.monotonic() > report_due:
                self.report_headway()
                report_due = time.monotonic() + HEADWAY_SECONDS
        self.finish({"found": self.found()})

    def note_moves(self, state: object, others: Any) -> None:
        if type(others) is not list and (
            isinstance(others, str) or not hasattr(others, "__iter__")
        ):
            self.finish({"no_list": {"state": brief(state), "returned": brief(others)}})
        neighbours, places, most = self.neighbours, self.places, self.job["most_moves"]
        before = len(neighbours)
        # It may be a generator that never ends.
        for other in itertools.islice(others, most + 1 - before):
            try:
                place = places.get(other)
            except TypeError:
                place = None
            neighbours.append(self.place_of(other) if place is None else place)
        if len(neighbours) > most:
            self.finish({"passed": "moves"})
        if isinstance(others, dict):
            self.note_words(zip(neighbours[before:], others.values()))
        self.lengths.append(len(neighbours) - before)

    def note_words(self, moves: Iterable[tuple[int, object]]) -> None:
        for target, words in moves:
            if isinstance(words, str):
                phrase = self.phrases.setdefault(words[:SHOWN_LENGTH], len(self.phrases))
                self.told.append((len(self.lengths), target, phrase))

    def place_of(self, state: object) -> int:
        """Return a state's place among those found, which is at the end if it is new."""
        count = len(self.states)
        try:
            place = self.places.setdefault(state, count)
        except TypeError:  # A list, set or dict, which the code may go on to change.
            place = self.places.setdefault(frozen(state), count)
            state = copy.deepcopy(state) if place == count else state
        if place == count:
            if count == self.job["most_states"]:
                self.finish({"passed": "states"})
            self.states.append(state)
        return place

    def report_headway(self) -> None:
        if time.monotonic() > self.deadline:
            self.finish({"passed": "seconds"})
        if len(state_name(self.states[-1])) > self.job["longest_name"]:
            self.finish({"passed": "name"})
        done, total = len(self.states), self.job["most_states"]
        findings = f"{done:,} states of at most {total:,}"
        self.tell({"headway": {"done": done, "total": total, "findings": findings}})

    def found(self) -> Json:
        self.places.clear()
        if sys.byteorder == "big":
            self.neighbours.byteswap()
        nodes: list[str] = []
        # Naming them all at once could be a silence long enough to be taken for a hang.
        for first in range(0, len(self.states), NAMED_AT_ONCE):
            nodes += map(state_name, self.states[first : first + NAMED_AT_ONCE])
            self.report_headway()
        return {
            "nodes": nodes,
            "lengths": self.lengths,
            "neighbours": base64.b64encode(self.neighbours).decode(),
            "words": {"phrases": list(self.phrases), "told": self.told},
        }


def state_name(state: object) -> str:
    return state if isinstance(state, str) else full(state)


def frozen(value: object) -> object:
    """Return something that can be a dict's key, and is equal only for equal values."""
    if isinstance(value, (list, tuple)):
        return type(value), tuple(map(frozen, value))
    if isinstance(value, dict):
        return dict, frozenset((key, frozen(item)) for key, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, Hashable):
        return value
    if type(value).__repr__ is not object.__repr__:
        return type(value), full(value)
    # This is what `copy` takes from an object. Unlike `vars`, it covers `__slots__`.
    return type(value), frozen(value.__reduce_ex__(2)[2:3])
