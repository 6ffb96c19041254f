"""Exact diameters, of a deep graph and a shallow one. Both are loaded from files."""

from collections.abc import Iterator
from pathlib import Path

import networkit

from .. import Graph, agree, lecture, peers
from ..hanoi import Hanoi
from ..inputs import WORDS_FILE, Inputs
from ..measure import Timed, timed
from ..report import Result, faster


def of_disks(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """The 8-disk graph, which after saving is no longer known to be a Hanoi graph."""
    file = inputs.folder / "disks.json.gz"
    hanoi.ask(f'graph hanoi 8; graph save "{file}"')
    graph = lecture.load(str(file))
    ours = _ours(hanoi, file, graph, runs=50)
    networkits, igraphs = _networkits(graph, runs=50), timed(peers.in_igraph(graph).diameter, 3)
    work = "`diameter` of the 8-disk graph"
    agree(work, [ours.answer] * 2, [networkits.answer, igraphs.answer])
    yield faster(work, ours.seconds, "NetworKit", networkits.seconds, times=1)
    yield faster(work, ours.seconds, "igraph", igraphs.seconds)


def of_words(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """The word graph, on which NetworKit takes minutes."""
    ours, theirs = _ours(hanoi, WORDS_FILE, inputs.words, runs=3), _networkits(inputs.words, runs=1)
    work = "`diameter` of the word graph"
    agree(work, ours.answer, theirs.answer)
    yield faster(work, ours.seconds, "NetworKit", theirs.seconds, times=20)


def _ours(hanoi: Hanoi, file: Path, graph: Graph, runs: int) -> Timed[int]:
    with hanoi.session(file) as session:
        found = timed(lambda: session.ask("diameter"), runs)
    length, pair = found.answer["diameter"], found.answer["pair"]
    agree(f"the distance of {pair}", length, len(lecture.path(graph, *pair) or []) - 1)
    return Timed(length, found.seconds)


def _networkits(graph: Graph, runs: int) -> Timed[int]:
    built, exact = peers.in_networkit(graph), networkit.distance.DiameterAlgo.EXACT
    return timed(lambda: networkit.distance.Diameter(built, exact).run().getDiameter()[0], runs)
