"""The lecture's methods in plain Python. As a script, it is the peer of the whole-process rows."""

import gzip
import json
import os
import sys


def command(*arguments: object) -> list[str]:
    """Return the command that runs this file, untouched by settings such as PYTHONUNBUFFERED."""
    return [sys.executable, "-I", __file__, *map(str, arguments)]


def load(path: str) -> dict[str, list[str]]:
    """Read gzipped JSON neighbour lists."""
    with gzip.open(path) as file:
        graph: dict[str, list[str]] = json.loads(file.read().decode())
    return graph


def path(graph: dict[str, list[str]], source: str, target: str) -> list[str] | None:
    """Search outward from `source`, and stop when `target` has its turn."""
    before = {source: source}
    queue = [source]
    for word in queue:
        if word == target:
            way = [word]
            while way[-1] != source:
                way.append(before[way[-1]])
            return way[::-1]
        for neighbour in graph[word]:
            if neighbour not in before:
                before[neighbour] = word
                queue.append(neighbour)
    return None


def print_moves(disks: int, source: int, target: int, spare: int) -> None:
    """Print the moves that take a tower from one peg to another."""
    if disks:
        print_moves(disks - 1, source, spare, target)
        print(source, target)
        print_moves(disks - 1, spare, target, source)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["load", file]:
            words = load(file)
            print(len(words), sum(map(len, words.values())), flush=True)
            # A notebook keeps its graph, so the peer is not charged for freeing it.
            os._exit(0)
        case ["solution", disks, heading]:
            print(heading, end="")
            print_moves(int(disks), 0, 2, 1)
        case _:
            sys.exit("usage: lecture.py load FILE | solution DISKS HEADING")
