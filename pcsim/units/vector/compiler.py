"""From work to a program: the size of a pass, the instructions, their dataflows, their frames."""

from collections.abc import Iterator
from itertools import chain
from math import ceil, inf

import numpy as np

from pcsim.circuit.conditional.network import Network
from pcsim.lower.opgraph import OpGraph
from pcsim.units.vector.allocation import allocate
from pcsim.units.vector.execution import execute
from pcsim.units.vector.fusion import fused
from pcsim.units.vector.gathering import list_graph
from pcsim.units.vector.listing import Listing
from pcsim.units.vector.occupancy import occupancy
from pcsim.units.vector.program import LANES, LOAD_INPUT, SPILL, Code, Datapath, VectorProgram
from pcsim.units.vector.stepping import list_network
from pcsim.units.vector.tiling import NOMINAL_BITS

LEAST_FRAMES = 8  # half of them hold the smallest tile
PATIENCE = 2  # how many sizes of pass in a row may fail to improve before the search ends


def compile_batch(
    work: OpGraph | Network, unit: Datapath, dataflows: tuple[int, ...], batch: int
) -> VectorProgram:
    """The cheapest program found for the batch.

    A large pass amortises weights and the array's filling, and a small one spills less. So passes
    shrink until a program fits the buffer with no sum cut in parts, or shrinking stops paying.
    """
    least, failures = inf, 0
    for datapath in _pass_sizes(unit, batch):
        failures += 1
        for program in _programs(work, datapath, dataflows):
            if (cost := ceil(batch / datapath.samples) * _pass_cost(program, datapath)) < least:
                best, least, failures = program, cost, 0
            if fits := _fits_buffer(program, datapath):
                break
        if failures == PATIENCE or (fits and not program.code.continues.any()):
            break
    return best


def _pass_sizes(unit: Datapath, batch: int) -> Iterator[Datapath]:
    """The batch in 1, 2, 4, ... equal passes, where a tile has room to cover the array."""
    frames = min(unit.frames, max(LEAST_FRAMES, 2 * (unit.rows + unit.columns)))
    for halvings in range((batch - 1).bit_length() + 1):
        datapath = unit.for_pass(ceil(batch / 2**halvings))
        if datapath.frames >= frames:
            yield datapath


def _programs(
    work: OpGraph | Network, datapath: Datapath, dataflows: tuple[int, ...]
) -> Iterator[VectorProgram]:
    """The work in the order listed, and then in others."""
    listing = Listing(datapath, work.inputs)
    if isinstance(work, OpGraph):
        outputs, sweeps = list_graph(work, listing), [True]  # it is depth first already
    else:
        outputs, sweeps = list_network(work, listing, dataflows), [False, True]
    outputs = listing.at_or_after(listing.first_result, outputs)
    listed = _with_best_dataflows(listing.code(), datapath, dataflows)

    for code in chain([listed], (fused(listed, listing, by_input) for by_input in sweeps)):
        code, weights = listing.with_weights(code)
        code, transfers, stored = allocate(code, listing, outputs)
        yield VectorProgram(datapath.samples, code, transfers, weights, work.inputs, stored)


def _fits_buffer(program: VectorProgram, datapath: Datapath) -> bool:
    """Whether nothing is spilled, and no more pages are loaded than the inputs fill."""
    kind = program.transfers.kind
    loads = np.count_nonzero(kind == LOAD_INPUT)
    return SPILL not in kind and bool(loads <= ceil(program.inputs / datapath.page_slots))


def _with_best_dataflows(code: Code, datapath: Datapath, dataflows: tuple[int, ...]) -> Code:
    """Each tile takes the dataflow that times fastest; of equals, the one that moves least."""
    on_lanes = code.engine == LANES
    if on_lanes.all():
        return code
    engines = np.where(on_lanes, LANES, np.array(dataflows)[:, None]).astype(np.int32)
    trials = [occupancy(code._replace(engine=engine), datapath) for engine in engines]
    words = [trial.reads + trial.writes + trial.weight_reads for trial in trials]
    best = np.lexsort((words, [trial.cycles for trial in trials]), axis=0)[0]
    return code._replace(engine=engines[best, np.arange(len(best))])


def _pass_cost(program: VectorProgram, datapath: Datapath) -> float:
    """Its cycles, and those of its traffic, which costs energy even when it is hidden."""
    run = execute(program, datapath)
    traffic = sum(bits.sum() for bits in run.store_bits.values())
    for stream, bits in run.fetch_bits.items():
        fits = run.footprint(stream) <= run.buffers[stream].capacity_bits
        traffic += 0 if fits and stream in ("instructions", "weights") else bits.sum()
    return float(run.step_cycles.sum() + traffic / NOMINAL_BITS)
