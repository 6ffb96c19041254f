"""The same work on the word graph and on one ten times its size."""

from collections.abc import Iterator
from dataclasses import dataclass

from .. import Graph, agree, lecture, peers
from ..hanoi import Hanoi, replies
from ..inputs import PAIRS, Inputs, random_pairs, woven
from ..measure import peak_bytes, process, timed
from ..report import Result, duration, figure, size

_COPIES = 10
_CHECKED_PAIRS = 5


@dataclass(frozen=True)
class _Costs:
    load: float
    memory: int
    path: float
    components: float


def tenfold(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """The small graph is woven too, from one copy, so that its names are as long."""
    small, large = (_costs(hanoi, inputs, woven(inputs.words, copies)) for copies in (1, _COPIES))
    for work, one, ten, written in (
        ("`graph load`", small.load, large.load, duration),
        ("Peak memory of `graph load`", small.memory, large.memory, size),
        ("One `path` line", small.path, large.path, duration),
        ("`components`", small.components, large.components, duration),
    ):
        yield Result(
            work=f"{work}, ten-times graph",
            ours=written(ten),
            peer=f"one copy: {written(one)}",
            ratio=f"{figure(ten / one)}x the cost",
            target=f"at most {_COPIES}x",
            is_met=ten <= one * _COPIES,
        )


def _costs(hanoi: Hanoi, inputs: Inputs, graph: Graph) -> _Costs:
    file, pairs = inputs.packed(graph), random_pairs(graph)
    load, script = hanoi.command(f'graph load "{file}"'), inputs.script(pairs)
    with hanoi.session(file) as session:
        loaded = session.ask("graph")
        paths = timed(lambda: session.read(f'source "{script}"', lines=PAIRS), runs=3)
        components = timed(lambda: session.ask("components"), runs=30)

    counts = len(graph), sum(map(len, graph.values()))
    agree("counts", (loaded["node_count"], loaded["arc_count"]), counts)
    for pair, reply in zip(pairs[:_CHECKED_PAIRS], replies(paths.answer), strict=False):
        agree(f"the path for {pair}", reply["path"], lecture.path(graph, *pair))
    sizes = peers.in_igraph(graph).connected_components().sizes()
    agree("components", components.answer["sizes"], sorted(sizes, reverse=True))
    seconds = process(load, runs=10).seconds
    return _Costs(seconds, peak_bytes(load), paths.seconds / PAIRS, components.seconds)
