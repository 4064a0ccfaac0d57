"""Passes from a circuit's root back to its leaves, over the operations of an upward pass."""

from collections.abc import Callable

import numpy as np

from pcsim.lower.builder import ALIAS, CONSTANT, GraphBuilder
from pcsim.lower.opgraph import AT_LEAST, MAX, MULTIPLY
from pcsim.lower.upward import UpwardPass

# From what reaches some operations, and their two operands, to what goes on to each operand.
Rule = Callable[[GraphBuilder, np.ndarray, np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


def derivatives(builder: GraphBuilder, upward: UpwardPass, values: np.ndarray) -> np.ndarray:
    """The derivative of a sum-product pass's root by each of these values."""
    return _propagate(builder, upward, MULTIPLY, _product_rule)[values - upward.span.start]


def selections(builder: GraphBuilder, upward: UpwardPass, values: np.ndarray) -> np.ndarray:
    """1 for each of these values that the maximum of a max-product pass comes from, else 0."""
    return _propagate(builder, upward, MAX, _follow_greater)[values - upward.span.start]


def _product_rule(
    builder: GraphBuilder, arriving: np.ndarray, left: np.ndarray, right: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    return builder.multiply(arriving, right), builder.multiply(arriving, left)


def _follow_greater(
    builder: GraphBuilder, arriving: np.ndarray, left: np.ndarray, right: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A tie goes left, to the earlier child. No subtraction is used, which a tree unit lacks."""
    goes_left = builder.apply(AT_LEAST, left, right)
    goes_right = builder.apply(AT_LEAST, builder.constant(0), goes_left)
    return builder.multiply(arriving, goes_left), builder.multiply(arriving, goes_right)


def _propagate(builder: GraphBuilder, upward: UpwardPass, operation: int, rule: Rule) -> np.ndarray:
    """What reaches each value of the span when 1 enters at the root.

    `operation` follows the rule, and everything else hands on what it gets.
    """
    start, stop = upward.span.start, upward.span.stop
    all_kinds, all_left, all_right = builder.arrays()
    kind, left, right = all_kinds[start:stop], all_left[start:stop], all_right[start:stop]
    arriving = builder.placeholders(len(kind))
    to_left, to_right = arriving.copy(), arriving.copy()
    ruled = kind == operation
    to_left[ruled], to_right[ruled] = rule(builder, arriving[ruled], left[ruled], right[ruled])

    has_left, has_right = kind <= ALIAS, kind < ALIAS
    operand = np.concatenate([[upward.root], left[has_left], right[has_right]])
    share = np.concatenate([builder.constant([1]), to_left[has_left], to_right[has_right]])
    wanted = (operand >= start) & (all_kinds[operand] < CONSTANT)
    builder.bind(arriving, builder.sum_by_group(share[wanted], operand[wanted] - start, len(kind)))
    return arriving
