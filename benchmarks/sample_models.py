"""Every public sample model on the four general presets, against the exact query.

Resumable: `python -m benchmarks.sample_models [PATTERN]` adds to out/sample_models.jsonl.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

import pcsim
from benchmarks.harness import SHARED
from pcsim.circuit.model import Model

ARCHITECTURES = ("tree", "einsum", "cores", "hybrid")
MODELS = ("formats/*/*.ac", "formats/bif/*", "formats/uai/*", "formats/*/*.json", "formats/*/*.spn")
MODELS += ("formats/spflow/[iw]*.txt", "formats/spflow/40_eqq.txt", "formats/jpc/*", "psdd/*")
RESULTS = Path("out/sample_models.jsonl")


def rows_for(path: Path, model: Model) -> Any:
    """The sample's own table, or else drawn rows of which half have cells missing."""
    if path.name == "40_eqq.txt":
        return path.with_name("40_testdata.txt.gz")
    if path.with_suffix(".expected.csv").exists():
        return path.with_suffix(".expected.csv")
    table = pcsim.sample(model, 40).astype(object)
    missing = np.random.default_rng(0).random(table.shape) < 0.4
    missing[:20], missing[-1] = False, True
    return table.mask(missing)


def compare(model: Model, rows: Any, architecture: str) -> dict[str, Any]:
    try:
        result = pcsim.simulate(model, architecture, rows)
    except pcsim.InputError as error:
        return {"valid": False, "refused": str(error)}
    exact, computed = np.array(pcsim.query(model, rows).ll), np.array(result.ll)
    error = np.abs(np.subtract(computed, exact, where=computed != exact, out=np.zeros(len(exact))))
    return {"valid": bool(result.valid), "error": float(error.max())}


def main(pattern: str = "") -> None:
    RESULTS.parent.mkdir(exist_ok=True)
    RESULTS.touch()
    records = map(json.loads, RESULTS.read_text().splitlines())
    done = {(record["model"], record["arch"]) for record in records if record["valid"]}
    for path in (path for glob in MODELS for path in sorted((SHARED / "data").glob(glob))):
        name = f"{path.parent.name}/{path.name}"
        waiting = [arch for arch in ARCHITECTURES if (name, arch) not in done]
        if not waiting or pattern not in str(path):
            continue
        model = pcsim.load(path)
        rows = rows_for(path, model)
        for arch in waiting:
            start = time.process_time()
            record = {"model": name, "arch": arch, **compare(model, rows, arch)}
            line = json.dumps(record | {"cpu_s": round(time.process_time() - start, 1)})
            print(line, flush=True)
            with RESULTS.open("a") as file:
                print(line, file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
