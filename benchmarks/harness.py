"""What the benchmarks share: the reference figures, clocks and the way to print."""

import csv
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
PCSIM = [sys.executable, "-c", "from pcsim.cli import main; main()"]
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


def memory_mib(field: str) -> float:
    """VmRSS, or its peak VmHWM, as Linux gives it. `ru_maxrss` would start at the parent's."""
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def each_in_a_new_process(work: Callable, arguments: Iterable) -> list:
    """So that the peak memory is that of one piece of work."""
    with futures.ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        return list(pool.map(work, arguments))


@contextmanager
def empty_cache() -> Iterator[None]:
    """So that programs are really compiled, here and in child processes."""
    before = os.environ.get("PCSIM_CACHE", "")
    with TemporaryDirectory() as folder:
        os.environ["PCSIM_CACHE"] = folder
        try:
            yield
        finally:
            os.environ["PCSIM_CACHE"] = before


@cache
def slowdown() -> float:
    """How much slower this machine is than the one that timed the peers."""
    row = next(row for row in reference("peer-learners.csv") if row["peer"] == "calibration")
    return cpu_seconds(lambda: sum(i * i for i in range(20_000_000))) / float(row["cpu_s"])


def show(label: str, ratio: float, detail: str = "") -> None:
    print(f"  {label:<48}{ratio:>10.2f}x  {detail}", flush=True)
