"""Prints paths from words for people to words drawn at random, for a review to read.

python -m word_graph.sample SEED [COUNT] [--graph FILE]
"""

import argparse
import gzip
import json
import random
from pathlib import Path

from . import Graph, curation, search

_GRAPH = Path(__file__).resolve().parents[2] / "data" / "word_neighbors.json.gz"


def main() -> None:
    """Print one numbered path a line."""
    parser = argparse.ArgumentParser(prog="python -m word_graph.sample", description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int, nargs="?", default=400)
    parser.add_argument("--graph", type=Path, default=_GRAPH)
    arguments = parser.parse_args()

    graph: Graph = json.loads(gzip.decompress(arguments.graph.read_bytes()))
    groups = curation.load().groups
    words = list(graph)
    people = [word for word in words if word.lower() in groups]
    chance = random.Random(arguments.seed)
    for number in range(1, arguments.count + 1):
        print(number, *search.path(graph, chance.choice(people), chance.choice(words)))


if __name__ == "__main__":
    main()
