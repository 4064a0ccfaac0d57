"""What a scalar program needs brought and taken away, in the terms of the unit protocol."""

from typing import NamedTuple

import numpy as np

from pcsim.units.scalar.program import NONE, ScalarProgram
from pcsim.units.unit import Buffer, Stream


class DataStreams(NamedTuple):
    """The fields of `Execution` that concern data."""

    fetch_bits: dict[Stream, np.ndarray]
    store_bits: dict[Stream, np.ndarray]
    buffers: dict[Stream, Buffer]
    footprint_bits: dict[Stream, int]
    spilled_by: np.ndarray
    data_bits: int


def data_streams(
    program: ScalarProgram, bits: int, local_name: str, global_name: str
) -> DataStreams:
    """`bits` is the size of a word, and the names are those of the two kinds of bank."""
    shape, arrivals, departures = program.shape, program.arrivals, program.departures

    def by_layer(layers: np.ndarray) -> np.ndarray:
        return bits * np.bincount(layers, minlength=program.layers)

    is_input, is_spill = arrivals.far < program.inputs, arrivals.far >= program.leaves
    is_weight = ~is_input & ~is_spill
    left_in = np.full(max(departures.far.max(initial=0), program.leaves) + 1, program.layers - 1)
    left_in[departures.far] = departures.layer  # an output that is a leaf leaves last
    spilled_by = np.full(program.layers, -1)
    np.maximum.at(spilled_by, arrivals.layer[is_spill], left_in[arrivals.far[is_spill]])
    fetch: dict[Stream, np.ndarray] = {
        "weights": by_layer(arrivals.layer[is_weight]),
        "inputs": by_layer(arrivals.layer[is_input]),
        "spills": by_layer(arrivals.layer[is_spill]),
    }
    store: dict[Stream, np.ndarray] = {
        "spills": by_layer(left_in[_distinct(arrivals.far[is_spill])]),
        "results": by_layer(left_in[program.outputs]),
    }

    # Every bank is laid out alike, so the fullest one decides what fits.
    stored = program.code.store[program.code.store != NONE]
    value_words = _words_spanned(program, stored[program.is_local(stored)])
    shared = np.concatenate([stored, arrivals.address])
    shared_words = _words_spanned(program, shared[~program.is_local(shared)])
    bank = arrivals.address[is_weight] % shape.banks
    copies = _distinct(arrivals.far[is_weight] * np.int64(shape.banks) + bank)
    weight_words = int(np.bincount(copies % shape.banks).max(initial=0))

    row_bits = shape.cores * bits
    in_transit = int((fetch["inputs"] + fetch["spills"] + sum(store.values())).max())
    staging_bits = (shape.global_words - shared_words) * row_bits + in_transit
    staging = Buffer(global_name, min(staging_bits, shape.global_words * row_bits))
    spare_words = shape.local_words - value_words
    room = usable_bits(spare_words * row_bits, len(copies) * bits, weight_words / spare_words)
    weights = Buffer(local_name, room)
    footprint: dict[Stream, int] = {
        "weights": len(copies) * bits,
        "inputs": len(_distinct(arrivals.far[is_input])) * bits,
    }
    return DataStreams(
        fetch,
        store,
        {"weights": weights, "inputs": staging, "spills": staging, "results": staging},
        footprint,
        spilled_by,
        footprint["weights"] + (value_words + shared_words) * row_bits + int(store["spills"].sum()),
    )


def usable_bits(capacity_bits: int, content_bits: int, fullest: float) -> int:
    """The room in private memories for content that takes the share `fullest` of one of them."""
    return int(content_bits / fullest) if fullest > 1 else capacity_bits


def _words_spanned(program: ScalarProgram, addresses: np.ndarray) -> int:
    return int(addresses.max(initial=-1)) // program.shape.banks + 1


def _distinct(numbers: np.ndarray) -> np.ndarray:
    """Of numbers that are not negative. `np.unique` hashes, and is many times slower."""
    ordered = np.sort(numbers)
    return ordered[np.diff(ordered, prepend=-1) != 0]
