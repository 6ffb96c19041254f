"""Results as a Markdown table, with the machine that gave them."""

import os
import platform
import re
import subprocess
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from . import ROOT, BenchError

_BEGIN, _END = "<!-- bench:begin -->", "<!-- bench:end -->"


@dataclass(frozen=True)
class Result:
    """One line of the table. `is_met` is None for a line that only shows scale."""

    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    is_met: bool | None = None


def faster(work: str, ours: float, peer: str, theirs: float, times: int | None = None) -> Result:
    """Compare two timings, of which ours should be `times` faster."""
    target = "" if times is None else "ahead" if times == 1 else f"{times}x faster"
    is_met = None if times is None else theirs > ours * times
    ratio = f"{figure(theirs / ours)}x"
    return Result(work, duration(ours), f"{peer}: {duration(theirs)}", ratio, target, is_met)


def smaller(ours: int, peer: str, theirs: int, limit: int) -> Result:
    """Compare two peaks of memory, of which ours should be under `limit` megabytes."""
    ratio, is_met = f"{figure(theirs / ours)}x", ours < limit * 1e6
    beside = f"{peer}: {size(theirs)}"
    return Result("Its peak memory", size(ours), beside, ratio, f"under {limit} MB", is_met)


def figure(value: float) -> str:
    """Return a number with a decimal place only where it matters."""
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}"


def duration(seconds: float) -> str:
    """Return a time in the unit that suits it."""
    scale, unit = (1, "s") if seconds >= 2 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{figure(seconds * scale)} {unit}"


def size(byte_count: float) -> str:
    """Return an amount of memory in millions of bytes."""
    return f"{figure(byte_count / 1e6)} MB"


def table(results: list[tuple[str, Result]]) -> str:
    """Return the results, each with the name of its row, and then the machine."""
    lines = ["| Row | Work | hanoi | Beside | Ratio | Target | Result |", "|---" * 7 + "|"]
    for row, result in results:
        verdict = {True: "met", False: "**missed**", None: ""}[result.is_met]
        cells = [result.work, result.ours, result.peer, result.ratio, result.target, verdict]
        lines.append(f"| `{row}` | {' | '.join(cells)} |")
    return "\n".join([*lines, "", _machine()])


def rewrite(page: Path, contents: str) -> None:
    """Replace what lies between the page's markers."""
    before, begin, rest = page.read_text(encoding="utf-8").partition(_BEGIN)
    _, end, after = rest.partition(_END)
    if not end:
        raise BenchError(f"{page} lacks the markers {_BEGIN} and {_END}")
    page.write_text(f"{before}{begin}\n\n{contents}\n\n{end}{after}", encoding="utf-8")


def _machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    rust = subprocess.check_output(["rustc", "--version"], cwd=ROOT, text=True).split()[1]
    peers = ", ".join(f"{name} {version(name)}" for name in ("NetworKit", "networkx", "igraph"))
    return (
        f"Machine: {model[1] if model else 'unknown processor'} ({platform.machine()}), "
        f"{len(os.sched_getaffinity(0))} cores, {memory / 1e9:.0f} GB, {platform.system()}. "
        f"Rust {rust}, Python {platform.python_version()}, {peers}."
    )
