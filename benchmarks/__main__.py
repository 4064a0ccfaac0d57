"""Run every `bench_*` module on one core, or those named: `python -m benchmarks compiler`."""

import os
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.harness import SHARED

os.environ["OMP_NUM_THREADS"] = "1"
if not SHARED.is_dir():
    sys.exit("The benchmarks need the data and reference figures in ../shared.")
every = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))
for name in sys.argv[1:] or every:
    module = import_module(f"benchmarks.bench_{name}")
    print(module.__doc__)
    module.main()
