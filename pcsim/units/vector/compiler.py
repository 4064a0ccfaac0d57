"""From work to a program: the size of a pass, the instructions, their dataflows, their frames."""

from collections.abc import Iterator, Sequence
from math import ceil, inf

import numpy as np

from pcsim.circuit.conditional.network import Network
from pcsim.lower.opgraph import OpGraph
from pcsim.units.vector.allocation import allocate
from pcsim.units.vector.execution import execute
from pcsim.units.vector.gathering import list_graph
from pcsim.units.vector.listing import Listing
from pcsim.units.vector.occupancy import occupancy
from pcsim.units.vector.program import LANES, Code, Datapath, VectorProgram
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
    best = compile_pass(work, datapaths[0], dataflows)
    least, failures = _cost(best, datapaths[0], batch) if datapaths[1:] else inf, 0
    for datapath in datapaths[1:]:
        program = compile_pass(work, datapath, dataflows)
        if (cost := _cost(program, datapath, batch)) < least:
            best, least, failures = program, cost, 0
        elif (failures := failures + 1) == PATIENCE:
            break
    return best


def compile_pass(
    work: OpGraph | Network, datapath: Datapath, dataflows: tuple[int, ...]
) -> VectorProgram:
    listing = Listing(datapath, work.inputs)
    if isinstance(work, OpGraph):
        outputs = list_graph(work, listing, np.arange(work.inputs))
    else:
        outputs = list_network(work, listing, dataflows)
    outputs = listing.at_or_after(listing.first_result, outputs)
    code = _with_best_dataflows(listing.code(), datapath, dataflows)
    code, transfers, stored = allocate(code, listing, outputs)
    return VectorProgram(datapath.samples, code, transfers, listing.weights(), work.inputs, stored)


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


def _cost(program: VectorProgram, datapath: Datapath, batch: int) -> float:
    """The batch's cycles, and those of its traffic, which costs energy even when it is hidden."""
    run = execute(program, datapath)
    traffic = sum(bits.sum() for bits in run.store_bits.values())
    for stream, bits in run.fetch_bits.items():
        if (
            stream not in ("instructions", "weights")
            or bits.sum() > run.buffers[stream].capacity_bits
        ):
            traffic += bits.sum()
    cycles = sum(cause.sum() for cause in run.cycles.values())
    return ceil(batch / program.samples) * float(cycles + traffic / NOMINAL_BITS)
