"""From work to a program: the size of a pass, the instructions, their dataflows, their frames."""

from collections.abc import Iterator, Sequence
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
from pcsim.units.vector.program import LANES, SPILL, Code, Datapath, VectorProgram
from pcsim.units.vector.stepping import list_network
from pcsim.units.vector.tiling import NOMINAL_BITS

PATIENCE = 2  # how many sizes of pass in a row may fail to improve before the search ends


def pass_sizes(batch: int) -> Iterator[int]:
    """The batch in 1, 2, 4, ... equal passes."""
    yield batch
    while batch > 1:
        batch = ceil(batch / 2)
        yield batch


def compile_batch(
    work: OpGraph | Network, datapaths: Sequence[Datapath], dataflows: tuple[int, ...], batch: int
) -> VectorProgram:
    """The cheapest program for the batch. `datapaths` has the sizes of pass, the largest first.

    A large pass amortises weights and the array's filling; a small one spills less.
    """
    least, failures = inf, 0
    for datapath in datapaths:
        failures += 1
        for program in _programs(work, datapath, dataflows):
            if (cost := ceil(batch / datapath.samples) * _pass_cost(program, datapath)) < least:
                best, least, failures = program, cost, 0
        if failures == PATIENCE:
            break
    return best


def _programs(
    work: OpGraph | Network, datapath: Datapath, dataflows: tuple[int, ...]
) -> Iterator[VectorProgram]:
    """The work in the order listed and, if that outgrows the buffer, in others."""
    listing = Listing(datapath, work.inputs)
    if isinstance(work, OpGraph):
        outputs = list_graph(work, listing)
    else:
        outputs = list_network(work, listing, dataflows)
    outputs = listing.at_or_after(listing.first_result, outputs)
    listed = _with_best_dataflows(listing.code(), datapath, dataflows)

    for code in chain([listed], fused(listed, listing)):
        code, weights = listing.with_weights(code)
        code, transfers, stored = allocate(code, listing, outputs)
        yield VectorProgram(datapath.samples, code, transfers, weights, work.inputs, stored)
        loads = np.count_nonzero(transfers.kind < SPILL)
        if loads <= listing.first_result // datapath.page_slots and SPILL not in transfers.kind:
            return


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
        may_stay = stream in ("instructions", "weights")
        size = run.footprint_bits.get(stream, bits.sum())
        traffic += 0 if may_stay and size <= run.buffers[stream].capacity_bits else bits.sum()
    return float(sum(cause.sum() for cause in run.cycles.values()) + traffic / NOMINAL_BITS)
