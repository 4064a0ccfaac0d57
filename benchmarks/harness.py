"""What the benchmarks share: the reference figures, a clock and the way to print."""

import csv
import os
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
os.environ.setdefault("PCSIM_DATA", str(SHARED / "data"))


def reference(name: str) -> list[dict[str, str]]:
    """The rows of a table of peers' figures."""
    return list(csv.DictReader((SHARED / "reference" / name).read_text().splitlines()))


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least processor time of several runs, so that kernel compilation is left out."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


@cache
def slowdown() -> float:
    """How much slower this machine is than the one that timed the peers."""
    row = next(row for row in reference("peer-learners.csv") if row["peer"] == "calibration")
    return cpu_seconds(lambda: sum(i * i for i in range(20_000_000))) / float(row["cpu_s"])


def show(label: str, ratio: float, detail: str = "") -> None:
    print(f"  {label:<48}{ratio:>10.2f}x  {detail}", flush=True)
