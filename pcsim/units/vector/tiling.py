"""Cutting a contraction into tiles that fit the buffers, each one instruction of the array."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from pcsim.lower.blocks.contraction import Contraction
from pcsim.lower.opgraph import OPERATIONS
from pcsim.units.vector.listing import Listing
from pcsim.units.vector.program import (
    INPUT_STATIONARY,
    OUTPUT_STATIONARY,
    WEIGHT_STATIONARY,
    Datapath,
)

# What the compiler supposes that memory delivers in a cycle. It never sees the real figure, so
# that a faster memory runs the same program.
NOMINAL_BITS = 256


class _Shape(NamedTuple):
    outputs: int
    inputs: int
    positions: int


def list_tiles(step: Contraction, listing: Listing, dataflows: tuple[int, ...]) -> np.ndarray:
    """All products of the step are cut alike, so each tile is made for all of them at once."""
    source = listing.at_or_after(0, step.source)
    products, outputs, inputs = step.weight.shape
    whole = _Shape(outputs, inputs, source.shape[1])
    tile = _best_tile(whole, source, listing, dataflows)

    slots = listing.new_slots(step.size).reshape(products, -1)
    results = np.empty((products, whole.positions, outputs), np.int64)
    addresses, weights, rows = [], [], []
    weight_count = 0
    for o, i in product(_spans(outputs, tile.outputs), _spans(inputs, tile.inputs)):
        made = slots[:, whole.positions * o.start : whole.positions * o.stop]
        results[:, :, o] = made.reshape(products, whole.positions, -1)
        weights.append(step.weight[:, o, i].reshape(products, -1))
        for p in _spans(whole.positions, tile.positions):
            addresses += [source[:, p, i], results[:, p, o]]
            rows.append([weight_count, i.start > 0, *(s.stop - s.start for s in (o, i, p))])
        weight_count += weights[-1].shape[1]

    weight, continues, *sizes = np.transpose(rows)
    first_weight = listing.new_weights(np.concatenate(weights, axis=1))
    listing.add(
        np.concatenate([part.reshape(products, -1) for part in addresses], axis=1),
        engine=dataflows[0],
        operation=OPERATIONS.index(step.operation),
        reduction=OPERATIONS.index(step.reduction),
        continues=continues,
        weight=first_weight + weight_count * np.arange(products)[:, None] + weight,
        factors=source.shape[3],
        **dict(zip(_Shape._fields, sizes, strict=True)),
    )
    return results.ravel()


def _best_tile(
    whole: _Shape, source: np.ndarray, listing: Listing, dataflows: tuple[int, ...]
) -> _Shape:
    """The tile of least estimated cost among those that fit half of each buffer."""
    datapath, reads_inputs = listing.datapath, source.min() < listing.inputs
    pages = source // datapath.page_slots

    @cache
    def read_pages(positions: int, inputs: int, position: int = 0, first_input: int = 0) -> int:
        block = pages[:, position : position + positions, first_input : first_input + inputs]
        ordered = np.sort(block.reshape(len(pages), -1))
        return 1 + int(np.count_nonzero(np.diff(ordered), axis=1).max())

    def tile_pages(tile: _Shape, *corner: int) -> int:
        written = -(-(tile.positions * tile.outputs - 1) // datapath.page_slots) + 1
        return read_pages(tile.positions, tile.inputs, *corner) + written

    def fits(tile: _Shape) -> bool:
        corners = product(
            range(0, whole.positions, tile.positions), range(0, whole.inputs, tile.inputs)
        )
        return 2 * tile.inputs * tile.outputs <= datapath.weight_words and all(
            2 * tile_pages(tile, *corner) <= datapath.frames for corner in corners
        )

    def waits(tile: _Shape) -> bool:
        """Whether its sources come from memory, and are too many to arrive ahead of time."""
        arrive = reads_inputs or read_pages(whole.positions, whole.inputs) > datapath.frames
        return arrive and 2 * read_pages(tile.positions, tile.inputs) > datapath.staging_pages

    def cost(tile: _Shape) -> float:
        counts = _Shape(*(-(-size // part) for size, part in zip(whole, tile, strict=True)))
        tiles = counts.outputs * counts.inputs * counts.positions
        sources = read_pages(whole.positions, whole.inputs)
        reloaded = max(sources + tile_pages(tile) - datapath.frames, 0) * (counts.outputs - 1)
        moving = (reloaded + sources * waits(tile)) * datapath.page_bits / NOMINAL_BITS
        cycles = min(_array_cycles(whole, tile, datapath, dataflow) for dataflow in dataflows)
        return cycles + tiles * datapath.latency.min() + moving

    if fits(whole) and not waits(whole):
        return whole
    sizes = (_tile_sizes(size, datapath) for size in whole)
    return next(filter(fits, sorted((_Shape(*tile) for tile in product(*sizes)), key=cost)))


def _tile_sizes(size: int, datapath: Datapath) -> list[int]:
    """The whole, and below it the array's sides and 1, each doubled any number of times."""
    bases = (1, datapath.rows, datapath.columns)
    doubled = {base << shift for base in bases for shift in range(size.bit_length())}
    return [size, *sorted((part for part in doubled if part < size), reverse=True)]


def _array_cycles(whole: _Shape, tile: _Shape, datapath: Datapath, dataflow: int) -> int:
    """The cycles of one product, if the buffers keep up."""
    outputs, inputs = (whole.outputs, tile.outputs), (whole.inputs, tile.inputs)
    vectors = (whole.positions * datapath.samples, tile.positions * datapath.samples)
    down, across, (streamed, streamed_tile) = {
        WEIGHT_STATIONARY: (inputs, outputs, vectors),
        OUTPUT_STATIONARY: (vectors, outputs, inputs),
        INPUT_STATIONARY: (inputs, vectors, outputs),
    }[dataflow]
    fill_drain = datapath.rows * (1 if dataflow == OUTPUT_STATIONARY else 2) + datapath.columns - 2
    folds = _folds(*down, datapath.rows) * _folds(*across, datapath.columns)
    return datapath.pace * folds * (streamed + fill_drain * -(-streamed // streamed_tile))


def _folds(size: int, tile: int, side: int) -> int:
    return size // tile * -(-tile // side) + -(-(size % tile) // side)


def _spans(size: int, step: int) -> Iterator[slice]:
    return (slice(start, min(start + step, size)) for start in range(0, size, step))
