"""Measures hanoi beside its peers. A run of every row rewrites the table in docs/performance.md."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from . import ROOT, BenchError, cargo, report
from .hanoi import Hanoi
from .inputs import Inputs
from .rows import ROWS

_PAGE = ROOT / "docs" / "performance.md"


def main() -> int:
    """Run the chosen rows and return the exit status. A missed target is a result, not an error."""
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"print only these, from: {', '.join(ROWS)}")
    chosen = parser.parse_args().rows
    if unknown := [name for name in chosen if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; the rows are {', '.join(ROWS)}")

    try:
        table = report.table(_measure(chosen or list(ROWS)))
        print(table)
        if not chosen:
            report.rewrite(_PAGE, table)
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        print(error, "Nothing was written.", sep="\n", file=sys.stderr)
        return 1
    return 0


def _measure(names: list[str]) -> list[tuple[str, report.Result]]:
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        hanoi, inputs = Hanoi(cargo.build(folder)), Inputs(folder)
        for name in names:
            print(f"Measuring {name}", file=sys.stderr)
            results += [(name, result) for result in ROWS[name](hanoi, inputs)]
    return results


if __name__ == "__main__":
    sys.exit(main())
