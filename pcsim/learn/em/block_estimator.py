"""EM for a circuit in block form, in torch and float32."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from pcsim.circuit.layers import LeafLayer, MixingLayer, ProductLayer
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.learn.em.block_parameters import Leaves, Weights, tensor
from pcsim.learn.em.block_steps import LeafProducts, Mixtures, Products, Source, Step, Store, Sums
from pcsim.learn.em.features import Features

_CHUNK_ROWS = 512


class BlockEstimator:
    """Takes a normalised graph whose leaves are Bernoulli, categorical, Gaussian or Poisson."""

    def __init__(self, graph: TensorGraph, train: np.ndarray, pseudocount: float) -> None:
        self._graph, self._rows, self._pseudocount = graph, len(train), pseudocount
        self._features = Features(graph.variables, train)
        self._layers: tuple[Any, ...] = graph.layers
        sizes = [place.stop - place.start for _, place in graph.blocks.outputs]
        self._blocks_of = np.split(np.arange(sum(sizes)), np.cumsum(sizes))
        self._share_leaves()
        self._share_weights()
        self._steps = self._plan()
        self._memory: dict[tuple[str, int], Tensor] = {}

    @torch.inference_mode()
    def log_likelihood(self, rows: np.ndarray) -> float:
        return sum(float(self._upward(chunk).double().sum()) for chunk in _chunks(rows)) / len(rows)

    @torch.inference_mode()
    def update(self, rows: np.ndarray, step_size: float) -> None:
        for chunk in _chunks(rows):
            self._upward(chunk)
            flows = self._store("flows", len(chunk))
            for width, first in self._first_used.items():
                flows[width][first:].zero_()
            flows[1][-1] = 1
            for step, width, place in reversed(self._steps):
                step.down(flows[width][place], flows)
        for parameters in (*self._leaves.values(), *self._weights.values()):
            parameters.update(step_size, self._rows / len(rows))

    def model(self) -> TensorGraph:
        layers = list(self._layers)
        for number, leaves in self._leaves.items():
            layers[number] = leaves.layer()
        for numbers, weights in self._weights.items():
            for number, weight in zip(numbers, weights.arrays(), strict=True):
                layers[number] = replace(layers[number], weight=weight)
        return TensorGraph(self._graph.variables, layers)

    def _upward(self, rows: np.ndarray) -> Tensor:
        features = torch.from_numpy(self._features.encode(rows, np.float32)).to(self._device)
        values = self._store("values", len(rows))
        for step, width, place in self._steps:
            step.up(features, values, values[width][place])
        return values[1][-1]

    def _store(self, name: str, rows: int) -> Store:
        """Memory is kept from batch to batch: the system is slow to hand out fresh pages."""
        store = {}
        for width, count in self._graph.blocks.counts.items():
            size = count * width * rows
            if len(self._memory.get((name, width), ())) < size:
                self._memory[name, width] = torch.empty(size, device=self._device)
            store[width] = self._memory[name, width][:size].view(count, width, rows)
        return store

    def _share_leaves(self) -> None:
        """Give each feature of each leaf block a slot. Slot 0 stays zero, to pad products with."""
        leaf_layers = {
            n: each for n, each in enumerate(self._layers) if isinstance(each, LeafLayer)
        }
        self._variable = np.full(len(self._graph.blocks.width), -1)  # by block
        self._first_slot = np.zeros_like(self._variable)
        used: dict[int, int] = defaultdict(lambda: 1)
        spans = {}
        for number, layer in leaf_layers.items():
            width, shape = layer.parameter.shape[1], self._features.of(layer.variable).shape
            first, used[width] = used[width], used[width] + shape[0] * shape[1]
            self._variable[self._blocks_of[number]] = layer.variable
            self._first_slot[self._blocks_of[number]] = np.arange(first, used[width], shape[1])
            spans[number] = width, slice(first, used[width]), shape
        self._slots = {width: tensor(np.zeros((2, count, width))) for width, count in used.items()}
        self._device = self._slots[width].device
        self._leaves = {}
        for number, (width, span, shape) in spans.items():
            natural, expected = self._slots[width][:, span].unflatten(1, shape)
            self._leaves[number] = Leaves(
                leaf_layers[number],
                self._features,
                natural,
                expected,
                self._rows,
                self._pseudocount,
            )

    def _share_weights(self) -> None:
        by_terms = defaultdict(list)
        for number, layer in enumerate(self._layers):
            if not isinstance(layer, LeafLayer | ProductLayer):
                by_terms[layer.weight[0, 0].size].append(number)
        self._weights = {
            tuple(numbers): Weights(
                [self._layers[number].weight for number in numbers], self._rows, self._pseudocount
            )
            for numbers in by_terms.values()
        }

    def _plan(self) -> list[tuple[Step, int, slice]]:
        """Each layer's step. Leaves that only products of leaves read need none of their own."""
        readers = {
            number: layer
            for number, layer in enumerate(self._layers)
            if number not in self._leaves and (self._variable[layer.child] >= 0).any()
        }
        fused = readers and all(
            isinstance(layer, ProductLayer) and (self._variable[layer.child] >= 0).all()
            for layer in readers.values()
        )
        if fused:
            steps = {number: self._leaf_products(layer.child) for number, layer in readers.items()}
        else:
            steps = {n: self._leaf_products(self._blocks_of[n][:, None]) for n in self._leaves}
        for number, layer in enumerate(self._layers):
            if isinstance(layer, ProductLayer) and number not in steps:
                steps[number] = Products(self._source(layer.child.T), layer.child.shape[1])
        for numbers, weights in self._weights.items():
            views = zip(
                weights.by_layer(weights.weight), weights.by_layer(weights.gradient), strict=True
            )
            steps |= {
                n: self._sums(self._layers[n], *view)
                for n, view in zip(numbers, views, strict=True)
            }
        plan = [(steps[number], *self._graph.blocks.outputs[number]) for number in sorted(steps)]
        self._first_used = {width: place.start for _, width, place in reversed(plan)}
        return plan

    def _leaf_products(self, child: np.ndarray) -> Step:
        variable = self._variable[child]
        counts = self._features.count[variable]
        lengths = counts.sum(axis=1)
        within = np.arange(counts.sum()) - np.repeat(
            np.cumsum(counts) - counts.ravel(), counts.ravel()
        )
        feature, slot = np.zeros((2, len(child), lengths.max()), np.int64)
        filled = np.arange(lengths.max()) < lengths[:, None]
        feature[filled] = np.repeat(self._features.start[variable], counts.ravel()) + within
        slot[filled] = np.repeat(self._first_slot[child], counts.ravel()) + within
        width = self._graph.blocks.width[child[0, 0]]
        return LeafProducts(tensor(feature), tensor(slot), *self._slots[width])

    def _sums(self, layer: Any, weight: Tensor, gradient: Tensor) -> Step:
        if isinstance(layer, MixingLayer):
            return Mixtures(self._source(layer.child.T), weight, gradient)
        sides = layer.child.reshape(len(layer.child), -1).T
        return Sums([self._source(side) for side in sides], weight, gradient)

    def _source(self, child: np.ndarray) -> Source:
        blocks = self._graph.blocks
        return Source(int(blocks.width[child.flat[0]]), tensor(blocks.place[child].ravel()))


def _chunks(rows: np.ndarray) -> Iterator[np.ndarray]:
    return (rows[start : start + _CHUNK_ROWS] for start in range(0, len(rows), _CHUNK_ROWS))
