"""Builds the word graph and the files beside it, verifies them, and only then writes them."""

import argparse
import gzip
import hashlib
import json
import sys
from pathlib import Path

from . import Graph, curation, edges, editions, filtering, search, sources, verify, vocabulary
from .notes import notes
from .similarity import Space

_DATA = Path(__file__).resolve().parents[2] / "data"
_GRAPH = "word_neighbors.json.gz"
_NOTES = "word_notes.json.gz"
_EDITION_1 = "words_edition_1.json.gz"
_EDITION_1_SHA256 = "31850ef166dc21329746bc0b546a249497a63a3c27ebd23d03b33aa74a52f09f"
_LECTURE_QUERIES = (("Jamaica", "algorithms"), ("Jewish", "Jamaican"), ("Jamaican", "billionaire"))


def main() -> int:
    """Run the build and return the exit status."""
    parser = argparse.ArgumentParser(prog="python -m word_graph", description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder that fetch_sources.sh filled")
    parser.add_argument("--output", type=Path, default=_DATA, help="default: %(default)s")
    arguments = parser.parse_args()

    try:
        graph, files, problems = _build(arguments.sources)
        if not problems:
            for name, contents in files.items():
                _replace(arguments.output / name, contents)
    except (OSError, ValueError) as error:
        problems = [str(error)]
    if problems:
        print(*problems, "Nothing was written.", sep="\n", file=sys.stderr)
        return 1
    _report(graph, files[_GRAPH])
    return 0


def _build(folder: Path) -> tuple[Graph, dict[str, bytes], list[str]]:
    """Return the graph, the files to write, and whatever is wrong with them."""
    public = sources.load(folder)
    lists = curation.load()
    space = Space(vocabulary.candidates(public, lists), public.vectors)
    nearest = space.nearest(cache=folder)
    unfit = filtering.unfit_words(nearest, public, lists)
    animals = public.animals - lists.groups
    lower = edges.build(nearest, unfit, animals, space, lists)
    spelt = {word: vocabulary.spell(word, nearest, public, lists) for word in lower}
    graph = {spelt[word]: [spelt[other] for other in lower[word]] for word in sorted(lower)}

    first = editions.restore(json.loads(_inflated(_GRAPH)), json.loads(_inflated(_EDITION_1)))
    changes = editions.difference(graph, first)
    # A made-up inflection would only cost some typo its help.
    removed = unfit & (public.frequency.keys() | public.offensive | lists.blocked)
    offensive = filtering.offensive_words(public, lists)
    files = {
        _GRAPH: _packed(graph),
        _NOTES: _packed(notes(graph, lists.groups, removed, offensive)),
        _EDITION_1: _packed(changes),
    }
    problems = list(verify.problems(graph, files[_GRAPH], unfit, animals, space, lists))
    if hashlib.sha256(_json(editions.restore(graph, changes))).hexdigest() != _EDITION_1_SHA256:
        problems.append("edition 1 cannot be restored exactly")
    return graph, files, problems


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _packed(value: object) -> bytes:
    return gzip.compress(_json(value), compresslevel=9, mtime=0)


def _inflated(name: str) -> bytes:
    return gzip.decompress((_DATA / name).read_bytes())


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
