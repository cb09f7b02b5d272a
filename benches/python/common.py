"""Runs the `sim` that the other scripts are set against."""

import csv
import os
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SIM = Path(os.environ.get("SIM", ROOT / "target/release/sim")).resolve()


def sim(folder: Path, *arguments: str) -> tuple[str, float]:
    """What it prints, and the seconds that it takes. Its reports go to `out` in the folder."""
    start = time.perf_counter()
    ran = subprocess.run([SIM, *arguments, "--out", "out"], cwd=folder, stdout=subprocess.PIPE, check=True)
    return ran.stdout.decode(), time.perf_counter() - start


def report(folder: Path, name: str) -> list[dict[str, str]]:
    with (folder / "out" / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
