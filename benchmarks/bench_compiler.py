"""The tree compiler against DPU-v2's own: instructions, compile time, and growth with size."""

import os
import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import pcsim
from benchmarks.harness import SHARED, reference, show, slowdown
from pcsim.circuit.layers import EinsumLayer, LeafLayer
from pcsim.circuit.nodes import BERNOULLI
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.circuit.variables import Variable


def simulate(model, arch, overrides=()):
    """With an empty cache, so that the program is really compiled."""
    with tempfile.TemporaryDirectory() as cache:
        os.environ["PCSIM_CACHE"] = cache
        return pcsim.simulate(model, arch, overrides=overrides)


def against_the_reference():
    ratios = []
    for row in reference("dpu-v2-compiler.csv"):
        model = pcsim.load(SHARED / f"data/psdd/{row['circuit']}.psdd.gz")
        size = {f"tree.{key}": int(row[key]) for key in ("depth", "banks", "registers")}
        plain = simulate(model, "dpu-v2", size | {"compiler.optimize": False})
        ours = min((simulate(model, "dpu-v2", size) for _ in range(3)), key=lambda r: r.compile_s)
        shorter, shorter_plain = (int(row["instructions"]) / r.instructions for r in (ours, plain))
        faster = float(row["compile_cpu_s"]) * slowdown() / ours.compile_s
        show(
            f"{row['circuit']} {tuple(size.values())}, fewer instructions",
            shorter,
            f"{ours.instructions} (bound {ours.lower_bound_cycles} cycles); passes off "
            f"{plain.instructions}, {shorter_plain:.2f}x; {ours.compile_s:.3f} s, {faster:.0f}x",
        )
        if tuple(size.values()) == (3, 64, 32):
            ratios.append((shorter, shorter_plain, faster))
    labels = "fewer instructions", "the same with the passes off", "faster compilation"
    for label, column in zip(labels, zip(*ratios, strict=True), strict=True):
        show(f"{label}, geometric mean", geometric_mean(column))


def einsum_tree(variables, width=8):
    """A balanced tree of Einsum blocks: about 1,100 operations a variable."""
    random = np.random.default_rng(0)
    layers = [LeafLayer(BERNOULLI, np.arange(variables), random.random((variables, width, 1)))]
    waiting = list(range(variables))
    while len(waiting) > 1:
        pairs, outputs = len(waiting) // 2, width if len(waiting) > 2 else 1
        weights = random.dirichlet(np.ones(width * width), (pairs, outputs))
        children = np.reshape(waiting[: 2 * pairs], (pairs, 2))
        layers.append(EinsumLayer(children, weights.reshape(pairs, outputs, width, width)))
        first = 2 * variables - len(waiting)
        waiting = waiting[2 * pairs :] + list(range(first, first + pairs))
    return TensorGraph((Variable(),) * variables, tuple(layers))


def peak_kib():
    """Linux's figure for this process alone; `ru_maxrss` starts at the parent's."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def time_and_memory(variables):
    """Run in a process of its own, so that the peak memory is this model's."""
    overrides = {"tree.data_memory": "16 MiB", "tree.instruction_memory": "16 MiB"}
    simulate(einsum_tree(4), "tree")
    before = peak_kib()
    results = [simulate(einsum_tree(variables), "tree", overrides) for _ in range(3)]
    peak = peak_kib()
    return results[0].operations, min(r.compile_s for r in results), peak - before, peak


def growth():
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        small, large = pool.map(time_and_memory, (95, 950))
    label = f"from {small[0]:,} to {large[0]:,} operations"
    show(f"{label}, time", large[1] / small[1], f"{large[1]:.2f} s")
    show(f"{label}, memory", large[2] / small[2], f"{large[3] / 1024:.0f} MiB at the peak")


def main():
    against_the_reference()
    growth()
