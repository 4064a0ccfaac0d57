"""What holds of every program's cycles, traffic and events."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcsim.circuit.conditional.network_builder import NetworkBuilder
from pcsim.circuit.query import Query
from pcsim.lower.blocks.block_circuit import block_workload
from pcsim.units.vector.unit import VectorUnit
from tests.random_circuits import MIXED, random_tensor_graph
from tests.random_graphs import random_graph
from tests.vector.running import TINY, cycles, matrix_product, platform, run

seeds = st.integers(0, 10**6)
works = st.one_of(
    st.builds(random_graph, seeds, st.integers(1, 300)),
    st.builds(matrix_product, *[st.integers(1, 30)] * 3),
    seeds.map(lambda s: block_workload(random_tensor_graph(s, MIXED), Query()).stages[0].work),
)


def total(streams):
    return {stream: int(bits.sum()) for stream, bits in streams.items()}


@given(works, st.integers(1, 70), st.sampled_from([{}, TINY]))
def test_counts_are_consistent(work, batch, parameters):
    execution, unit = run(work, batch, **parameters), VectorUnit(**parameters)
    arrays = [*execution.cycles.values(), *execution.fetch_bits.values(), execution.operations]
    assert np.min(arrays) >= 0
    assert sum(cycles(execution).values()) >= max(execution.lower_bounds.values())
    assert np.all(
        execution.operations <= unit.peak_operations(platform()) * execution.cycles["compute"]
    )
    assert execution.events.keys() == unit.components(platform()).keys()
    fetched, stored = total(execution.fetch_bits), total(execution.store_bits)
    assert fetched["weights"] >= execution.footprint_bits["weights"]
    assert fetched["spills"] >= stored["spills"] >= execution.footprint_bits["spills"] // unit.banks
    assert np.all(execution.spilled_by < np.arange(execution.instructions))


def test_the_events_of_one_fold():
    execution = run(matrix_product(1, 2, 3), 5, rows=4, columns=2, dataflow="weight")
    counts = {name: sum(events.values()) for name, events in execution.events.items()}
    assert counts["array_multipliers"] == counts["array_adders"] == 5 * 2 * 3
    assert execution.events["operand_buffer"] == {"read": 5 * 3, "write": 5 * 2}
    assert counts["weight_buffer"] == 2 * 3
    assert counts["lane_multipliers"] == 0
    assert total(execution.fetch_bits)["inputs"] == 5 * 3 * 32
    assert total(execution.store_bits) == {"spills": 0, "results": 5 * 2 * 32}


def test_a_small_buffer_spills_and_a_large_one_does_not():
    graph = random_graph(2, 2000)
    assert total(run(graph, **TINY).store_bits)["spills"] > 0
    assert total(run(graph).store_bits)["spills"] == 0


def test_wide_steps_are_fused_instead_of_spilled():
    builder = NetworkBuilder(1)
    wide = builder.multiply(builder.inputs, builder.constant(np.arange(4096.0)))
    network = builder.network(builder.reduce("add", builder.exp(wide)))
    assert total(run(network, operand_buffer="4 KiB", banks=4, lanes=4).store_bits)["spills"] == 0


@pytest.mark.parametrize("shape", [(1, 40, 70), (30, 3, 200), (100, 100, 5)])
def test_the_best_dataflow_is_no_slower_than_any(shape):
    work = matrix_product(*shape)
    best, *others = (
        sum(cycles(run(work, dataflow=dataflow)).values())
        for dataflow in ("best", "weight", "output", "input")
    )
    assert best == min(others) < max(others)
