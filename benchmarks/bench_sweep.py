"""Sweeps, by the wall clock with an empty cache. Needs two idle cores."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import SHARED, reference, show, slowdown
from pcsim.settings import read_settings

PSDDS = SHARED / "data/psdd"
TREES = read_settings("sweeps", "tree-shape")["vary"]


def sweep_seconds(model: str, vary: dict, workers: int) -> float:
    """The whole command, from its start to its page."""
    with tempfile.TemporaryDirectory() as name:
        study = Path(name) / "study.yaml"
        study.write_text(json.dumps({"model": str(PSDDS / model), "vary": vary}))
        command = [sys.executable, "-c", "from pcsim.cli import main; main()", "sweep", study]
        command += ["-o", Path(name) / "out", "--workers", str(workers)]
        start = time.perf_counter()
        environment = os.environ | {"PCSIM_CACHE": name}
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start


def main() -> None:
    small = "nltcs.psdd.gz", {"tree.depth": [2, 3]}
    sweep_seconds(*small, workers=0)  # compiles the kernels
    alone, on_dask = sweep_seconds(*small, workers=0), sweep_seconds(*small, workers=2)
    show("2 points: on Dask over without", on_dask / alone, f"{on_dask:.1f} s, {alone:.1f} s")

    peer = next(row for row in reference("dpu-v2-compiler.csv") if row["circuit"] == "msweb")
    theirs = float(peer["compile_cpu_s"]) * slowdown()
    ours = sweep_seconds("msweb.psdd.gz", TREES, workers=2)
    show("msweb: DPU-v2's 1 point over our 48", theirs / ours, f"{ours:.1f} s; goal 4x")
