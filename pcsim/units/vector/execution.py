"""One pass of a program: its cycles, its traffic and its events."""

import numpy as np

from pcsim.lower.opgraph import MULTIPLY, OPERATIONS
from pcsim.units.unit import Buffer, Events, Execution, Stream
from pcsim.units.vector.dataflow import Dataflow
from pcsim.units.vector.encoding import instruction_bits
from pcsim.units.vector.occupancy import Occupancy, occupancy
from pcsim.units.vector.program import (
    ARRAY_OPERATORS,
    FETCH_BITS,
    LANE_OPERATORS,
    LANES,
    LOAD_INPUT,
    RELOAD,
    SPILL,
    STORE_RESULT,
    Code,
    Datapath,
    VectorProgram,
)
from pcsim.units.vector.scoreboard import check_form, issue


def execute(program: VectorProgram, datapath: Datapath) -> Execution:
    """Raises InputError if the program is illegal."""
    check_form(program, datapath)
    code, transfers, samples = program.code, program.transfers, datapath.samples
    used, bits = occupancy(code, datapath), instruction_bits(program, datapath)
    fetch_waits = np.maximum(-(-bits // datapath.instruction_width) - used.cycles, 0)
    issued = issue(program, datapath, used.cycles + fetch_waits)

    on_array = code.engine != LANES
    vectors = samples * code.positions.astype(np.int64)
    terms = vectors * code.inputs * code.outputs  # on the lanes, the operations
    outer_products = vectors * code.inputs * (code.factors - 1)
    value_bits = samples * datapath.word_bits

    def moved_bits(kind: int) -> np.ndarray:
        values = np.bincount(transfers.instruction, transfers.values * (transfers.kind == kind))
        return value_bits * np.pad(values, (0, len(bits) - len(values))).astype(np.int64)

    spill_homes = int(np.count_nonzero(np.bincount(transfers.home[transfers.kind == SPILL])))
    footprint: dict[Stream, int] = {
        "weights": len(program.weights) * datapath.word_bits,
        "inputs": program.inputs * value_bits,
        "spills": spill_homes * datapath.page_slots * value_bits,
    }
    return Execution(
        inferences=samples,
        cycles={
            "compute": used.compute,
            "fill_drain": used.fill_drain,
            "bank_conflict": used.bank_conflict,
            "instruction_fetch": fetch_waits,
            "dependency": issued.waits,
        },
        operations=np.where(on_array, 2 * terms + outer_products, terms),
        fetch_bits={
            "instructions": bits,
            "weights": _new_weights(code, used) * datapath.word_bits,
            "inputs": moved_bits(LOAD_INPUT),
            "spills": moved_bits(RELOAD),
        },
        store_bits={"spills": moved_bits(SPILL), "results": moved_bits(STORE_RESULT)},
        buffers=_buffers(datapath),
        instructions=len(bits),
        data_bits=sum(footprint.values()) + len(program.outputs) * value_bits,
        events=_events(code, datapath, used, terms, int(bits.sum())),
        lower_bounds={"arithmetic": _arithmetic_bound(code, datapath, terms)},
        dataflow=Dataflow(program, datapath.page_slots),
        footprint_bits=footprint,
        spilled_by=issued.spilled_by,
    )


def _new_weights(code: Code, used: Occupancy) -> np.ndarray:
    """The words that must arrive for each instruction. A tile may keep those of the one before."""
    words, tiles = used.weight_reads.copy(), np.flatnonzero(code.engine != LANES)
    is_new = np.diff(code.weight[tiles], prepend=-1) != 0
    words[tiles] = is_new * code.inputs[tiles] * code.outputs[tiles]
    return words


def _buffers(datapath: Datapath) -> dict[Stream, Buffer]:
    staging = Buffer("operand_buffer", datapath.staging_pages * datapath.page_bits)
    return {
        "instructions": Buffer("instruction_buffer", datapath.instruction_bits),
        "weights": Buffer("weight_buffer", datapath.weight_words * datapath.word_bits),
        "inputs": staging,
        "spills": staging,
        "results": staging,
    }


def _arithmetic_bound(code: Code, datapath: Datapath, terms: np.ndarray) -> int:
    """The array and the lanes take turns, so their cycles at full use add up."""
    array_rate = datapath.rows * datapath.columns / datapath.pace
    rates = np.where(code.engine == LANES, datapath.lanes[code.operation], array_rate)
    return int(np.sum(terms / rates))


def _events(
    code: Code, datapath: Datapath, used: Occupancy, terms: np.ndarray, instruction_bits: int
) -> Events:
    """Processing elements outside a fold, idle lanes and unread banks are gated."""
    on_array = code.engine != LANES
    lane_operations, array_terms = terms * ~on_array, terms * on_array
    on_lanes = np.bincount(code.operation, lane_operations, len(OPERATIONS))
    in_array = np.bincount(code.operation, array_terms, len(OPERATIONS))
    in_array += np.bincount(code.reduction, array_terms, len(OPERATIONS))
    in_array[MULTIPLY] += used.fed @ (code.factors - 1)
    # A term moves an operand, a product and a partial result by one register. A word at the edge
    # waits in one more, and a stationary one is shifted past half of the rows.
    at_edge = used.fed.sum() + used.writes[on_array].sum()
    array_registers = 3 * array_terms.sum() + at_edge + used.parked.sum() * datapath.rows / 2
    reads, writes = used.reads.sum(), used.writes.sum()
    lane_reads = 2 * lane_operations.sum()
    uses = {
        **{name: on_lanes[list(kinds)].sum() for name, kinds in LANE_OPERATORS.items()},
        **{name: in_array[kind] for name, kind in ARRAY_OPERATORS.items()},
        "array_registers": array_registers,
        "lane_registers": 3 * lane_operations.sum(),
        "read_crossbar": lane_reads + used.reads[on_array].sum(),
        "write_crossbar": writes,
    }
    return {name: {"use": float(count)} for name, count in uses.items()} | {
        "operand_buffer": {"read": float(reads), "write": float(writes)},
        "weight_buffer": {"read": float(used.weight_reads.sum())},
        "instruction_buffer": {"read": instruction_bits / FETCH_BITS},
    }
