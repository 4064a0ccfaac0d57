"""Seeded conditional models and images, made without a learner."""

import numpy as np

from pcsim.circuit.conditional.cspn import ConditionalCircuit
from pcsim.circuit.conditional.network_builder import NetworkBuilder
from pcsim.circuit.conditional.part import Features, Part
from pcsim.circuit.variables import Variable
from pcsim.learn.conditional.shapes import mixture_tree, region_graph

BINARY, THREE = Variable(), Variable("discrete", 3)
REAL, COUNT = Variable("continuous", 0), Variable("count", 0)
EVIDENCE = (REAL, THREE, BINARY)
DISCRETE = (BINARY, THREE, BINARY, BINARY, THREE)
MIXED = (REAL, BINARY, COUNT, THREE, REAL)


def random_cspn(seed, targets=DISCRETE):
    """The evidence comes first. Some parameters are constants."""
    random, variables = np.random.default_rng(seed), EVIDENCE + targets
    if seed % 2:
        structure = mixture_tree(targets, 2, 2, seed)
    else:
        structure = region_graph(targets, depth=2, repetitions=2, sums=3, inputs=2, seed=seed)
    features = Features.of(variables, range(len(EVIDENCE)))
    builder, count = NetworkBuilder(len(features.column)), structure.parameters
    hidden = builder.dense(builder.inputs, random.normal(size=(4, 5)), random.normal(size=4))
    hidden = builder.sigmoid(builder.maximum(hidden, -0.5))
    outputs = builder.dense(hidden, random.normal(0, 0.7, (count, 4)), random.normal(0, 0.5, count))
    outputs[::5] = builder.constant(random.normal(size=len(outputs[::5])))
    columns = np.arange(len(EVIDENCE), len(variables), dtype=np.int32)
    part = Part(features, builder.network(outputs), structure, columns)
    return ConditionalCircuit(variables, (part,), np.zeros(len(EVIDENCE)))


def random_queries(seed, model, count=12, missing=0.3):
    """Rows with all their evidence, and that share of the targets empty."""
    random = np.random.default_rng(seed)
    rows = np.full((count, len(model.variables)), np.nan)
    rows[:, :3] = np.column_stack(
        [random.normal(size=count), random.integers(0, [3, 2], (count, 2))]
    )
    rows = model.sample_given(rows, seed)
    rows[:, 3:][random.random(rows[:, 3:].shape) < missing] = np.nan
    return rows


def write_images(path, count=150, size=4, classes=3):
    """Grey images in which class k has a bright row k, and each image a brightness of its own."""
    random = np.random.default_rng(0)
    labels = np.arange(count) % classes
    images = random.normal(60, 6, (count, size, size)) + random.normal(0, 12, (count, 1, 1))
    images[np.arange(count), labels] += 120
    np.savez(path, images=images.clip(0, 255).astype(np.uint8), labels=labels)
    return path
