"""Builds the binary, and runs the benchmarks that need a Rust peer."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from . import ROOT


def build(folder: Path) -> Path:
    """Return a copy of the release binary, since `cargo bench` replaces the one in `target`."""
    command = ["cargo", "build", "--release", "--message-format=json-render-diagnostics"]
    output = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    built = (json.loads(line).get("executable") for line in output.splitlines())
    return Path(shutil.copy(next(filter(None, built)), folder))


def bench(group: str, folder: Path) -> dict[str, float]:
    """Return the seconds that each benchmark of a Criterion group takes, by name."""
    home = folder / "criterion"
    subprocess.run(
        ["cargo", "bench", "--bench", "graph", "--", "--noplot", f"^{group}/"],
        cwd=ROOT,
        env={**os.environ, "CRITERION_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    seconds = {}
    for result in home.glob(f"{group}/*/new"):
        name = json.loads((result / "benchmark.json").read_text())["function_id"]
        estimates = json.loads((result / "estimates.json").read_text())
        seconds[name] = estimates["median"]["point_estimate"] / 1e9
    return seconds
