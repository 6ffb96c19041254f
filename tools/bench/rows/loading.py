"""Getting the word graph ready, beside Python doing nothing but load it."""

from collections.abc import Iterator

from .. import agree, lecture
from ..hanoi import Hanoi
from ..inputs import WORDS_FILE, Inputs
from ..measure import in_turns, peak_bytes, process
from ..report import Result, faster, smaller

_PEER = "Python, loading"
_PEER_COMMAND = lecture.command("load", WORDS_FILE)


def cold(hanoi: Hanoi, inputs: Inputs) -> Iterator[Result]:
    """One question to a new process."""
    line = "path Jewish Jamaican"
    agree(line, hanoi.ask(line)["path"], lecture.path(inputs.words, "Jewish", "Jamaican"))
    ours, theirs = process(hanoi.command(line), runs=100), process(_PEER_COMMAND, runs=10)
    yield faster(f"`hanoi -c '{line}'`", ours.seconds, _PEER, theirs.seconds, times=50)
    yield smaller(peak_bytes(hanoi.command(line)), _PEER, peak_bytes(_PEER_COMMAND), limit=25)


def gzipped(hanoi: Hanoi, _: Inputs) -> Iterator[Result]:
    """The word graph read from its file, as any other graph would be."""
    line = f'graph load "{WORDS_FILE}"'
    ours, theirs = in_turns([hanoi.command(line), _PEER_COMMAND], rounds=40)
    loaded = hanoi.ask(line)
    agree(line, [loaded["node_count"], loaded["arc_count"]], [*map(int, theirs.answer.split())])
    yield faster("`graph load` of gzipped JSON", ours.seconds, _PEER, theirs.seconds, times=3)
    yield smaller(peak_bytes(hanoi.command(line)), _PEER, peak_bytes(_PEER_COMMAND), limit=80)
