"""Energy-delay product of `codesign`'s winners against public PSDDs on dpu-v2.

`python -m benchmarks.codesign [SET ...]` resumes from out/codesign/.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean

import pcsim
from benchmarks.harness import SHARED
from pcsim.data.datasets import load_splits

SETS = ("nltcs", "msnbc", "msweb", "bnetflix", "tretail")


def gains(name):
    folder = Path("out/codesign") / name
    if (saved := folder / "gains.json").exists():
        return json.loads(saved.read_text())
    psdd, splits = pcsim.load(SHARED / f"data/psdd/{name}.psdd.gz"), load_splits(name)
    valid_ll, test_ll = (psdd.log_likelihood(rows).mean() for rows in (splits.valid, splits.test))
    winner = pcsim.codesign(name, float(valid_ll), folder).to_dict()
    stock = pcsim.simulate(psdd, "dpu-v2")
    # Both memories are cut to the program and its data, with room for the shorter row addresses.
    fitted = {"tree.instruction_memory": stock.program_bytes, "tree.data_memory": stock.data_bytes}
    in_format = {"number_format": winner["number_format"]}
    steps = [
        stock.energy_delay_js,
        pcsim.simulate(winner["model"], "dpu-v2").energy_delay_js,
        pcsim.simulate(winner["model"], "dpu-v2", overrides=in_format).energy_delay_js,
        winner["energy_delay_js"],
    ]
    result = {
        "test_ll": [test_ll, winner["test_ll"]],
        "valid": winner["valid"],
        "area_mm2": winner["area_mm2"],
        "steps": [before / after for before, after in pairwise(steps)],
        "stock": steps[0] / steps[-1],
        "fitted": pcsim.simulate(psdd, "dpu-v2", overrides=fitted).energy_delay_js / steps[-1],
    }
    saved.write_text(json.dumps(result))
    return result


if __name__ == "__main__":
    print("| Set | Test ll: PSDD, ours | mm² | Model | Format | Chip | In all | Memories cut |")
    results = []
    for name in sys.argv[1:] or SETS:
        results.append(result := gains(name))
        ratios = [
            f"{ratio:.1f}x" for ratio in (*result["steps"], result["stock"], result["fitted"])
        ]
        lls = "{:.3f}, {:.3f}".format(*result["test_ll"]) + (
            "" if result["valid"] else " (invalid)"
        )
        print("|", " | ".join([name, lls, f"{result['area_mm2']:.2f}", *ratios]), "|", flush=True)
    for key in ("stock", "fitted"):
        print(f"Geometric mean, {key}: {geometric_mean(result[key] for result in results):.1f}x")
