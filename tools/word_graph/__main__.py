"""Builds the word graph, verifies it, and only then writes it."""

import argparse
import gzip
import hashlib
import json
import sys
from pathlib import Path

from . import Graph, curation, edges, filtering, search, sources, verify, vocabulary
from .similarity import Space

_OUTPUT = Path(__file__).resolve().parents[2] / "data" / "word_neighbors.json.gz"
_LECTURE_QUERIES = (("Jamaica", "algorithms"), ("Jewish", "Jamaican"), ("Jamaican", "billionaire"))


def main() -> int:
    """Run the build and return the exit status."""
    parser = argparse.ArgumentParser(prog="python -m word_graph", description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder that fetch_sources.sh filled")
    parser.add_argument("--output", type=Path, default=_OUTPUT, help="default: %(default)s")
    arguments = parser.parse_args()

    try:
        graph, packed, problems = _build(arguments.sources)
        if not problems:
            _replace(arguments.output, packed)
    except (OSError, ValueError) as error:
        problems = [str(error)]
    if problems:
        print(*problems, "Nothing was written.", sep="\n", file=sys.stderr)
        return 1
    _report(graph, packed)
    return 0


def _build(folder: Path) -> tuple[Graph, bytes, list[str]]:
    """Return the graph, the bytes of its file, and whatever is wrong with them."""
    public = sources.load(folder)
    lists = curation.load()
    space = Space(vocabulary.candidates(public, lists), public.vectors)
    nearest = space.nearest(cache=folder)
    unfit = filtering.unfit_words(nearest, public, lists)
    lower = edges.build(nearest, unfit, space, lists)
    spelt = {word: vocabulary.spell(word, nearest, public, lists) for word in lower}
    graph = {spelt[word]: [spelt[other] for other in lower[word]] for word in sorted(lower)}
    text = json.dumps(graph, separators=(",", ":"))
    packed = gzip.compress(text.encode(), compresslevel=9, mtime=0)
    return graph, packed, list(verify.problems(graph, packed, unfit, space, lists))


def _replace(path: Path, contents: bytes) -> None:
    """Write by renaming, so that a running `cargo build` never reads half a file."""
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(contents)
    partial.replace(path)


def _report(graph: Graph, packed: bytes) -> None:
    arcs = sum(map(len, graph.values()))
    print(f"{len(graph):,} words, {arcs:,} neighbours ({arcs / len(graph):.2f} a word)")
    print(f"{len(packed):,} bytes, SHA-256 {hashlib.sha256(packed).hexdigest()}")
    for source, target in _LECTURE_QUERIES:
        print(*search.path(graph, source, target), sep=" > ")


if __name__ == "__main__":
    sys.exit(main())
