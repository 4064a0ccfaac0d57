"""Whole commands in new processes, by processor time on one core, with their peak memory."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.harness import show

SIZES = {"small": (1_000, 16), "larger": (20_000, 80)}  # rows and columns
COMMANDS = [
    "columns rows.csv",
    "train learnspn --data rows.csv -o model.pcsim",
    "train einet --data rows.csv --set epochs=2",
    "info model.pcsim",
    "query model.pcsim --data rows.csv",
    "sample model.pcsim -n 10000 -o drawn.csv",
    "cost model.pcsim",
    "convert model.pcsim model.jpc",
    "simulate model.pcsim --data rows.csv --report run.html",
    "precision model.pcsim --data rows.csv --family float",
    "export model.pcsim -o binaries",
    "replay binaries/instr.txt binaries/data.txt",
    "compress model.pcsim --data rows.csv",
    "sweep number-formats --model model.pcsim --workers 0 -o {new}",
    "compare --data rows.csv --learners learnspn --rows 200 --workers 0 -o {new}",
    "codesign --data rows.csv --min-ll -1000 -o {new}",
]

_PCSIM = [sys.executable, "-c", "from pcsim.cli import main; main()"]
# A process inherits its parent's peak memory, so a small one stands between it and the benchmark.
_METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""


class Usage(NamedTuple):
    seconds: float
    kibibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:5.2f} s {self.kibibytes / 1024:5.0f} MiB"


def measure(command: list[str], folder: Path, **variables: str) -> Usage:
    meter = [sys.executable, "-c", _METER, *command]
    output = subprocess.check_output(meter, cwd=folder, env=os.environ | variables)
    return Usage(*map(float, output.split()))


def run(command: str, folder: Path, **variables: str) -> Usage:
    """With an empty cache of results, unless `variables` name one."""
    new = tempfile.mkdtemp(dir=folder)
    arguments = [word.format(new=new) for word in shlex.split(command)]
    return measure([*_PCSIM, *arguments], folder, **{"PCSIM_CACHE": new} | variables)


def write_table(folder: Path, rows: int, columns: int) -> None:
    """Binary rows from eight clusters."""
    random = np.random.default_rng(0)
    chances = random.beta(0.5, 0.5, (8, columns))[random.integers(8, size=rows)]
    folder.mkdir()
    np.savetxt(folder / "rows.csv", random.random(chances.shape) < chances, "%d", ",")


def time_start_up(folder: Path) -> None:
    bare = min(measure([sys.executable, "-c", "import typer"], folder) for _ in range(5))
    ours = min(run("--help", folder) for _ in range(5))
    show("--help over importing Typer", ours.seconds / bare.seconds, f"{ours}; goal at most 5x")


def time_each_command(small: Path, larger: Path) -> None:
    growth = np.prod(SIZES["larger"]) / np.prod(SIZES["small"])
    print(f"  A table of {growth:.0f} times the cells over the small one:")
    for command in COMMANDS:
        run(command, small)  # compiles its kernels
        before, after = run(command, small), run(command, larger)
        label = command.partition(" -")[0]
        show(label, after.seconds / before.seconds, f"{before}, then {after}")


def time_first_and_second_run(folder: Path) -> None:
    caches = {"NUMBA_CACHE_DIR": str(folder / "kernels"), "PCSIM_CACHE": str(folder / "results")}
    first, second = (run("simulate model.pcsim", folder, **caches) for _ in range(2))
    detail = f"{first}, then {second}; goal about 2 s"
    show("simulate: the first ever over the second", first.seconds / second.seconds, detail)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        small, larger = (Path(name, size) for size in SIZES)
        for folder in (small, larger):
            write_table(folder, *SIZES[folder.name])
        time_start_up(small)
        time_each_command(small, larger)
        time_first_and_second_run(small)
