"""Rounded arithmetic on many lanes at once: the hot loop of every simulation."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pcsim.kernels import hot_helper, inlined, kernel
from pcsim.numerics import operations, rounding
from pcsim.numerics.operations import ADD, AT_LEAST, DIVIDE, EXP, MAX, MULTIPLY, SUBTRACT
from pcsim.numerics.rounding import BINARY, NEGATIVE, OVERFLOW, POSIT, Rounding, unpack
from pcsim.numerics.values import ZERO_EXPONENT, Values

ROUND = len(operations.OPERATIONS)  # one more operation: round what was put into `out`
BROADCAST_SLOTS = 2  # the first slots, where `execute` spreads constant operands over the lanes


class Slots(NamedTuple):
    """Working storage: each slot holds one value for each lane."""

    mantissa: np.ndarray  # (slots, lanes)
    exponent: np.ndarray
    residual: np.ndarray  # (lanes,), between an operation and its rounding
    flags: np.ndarray  # (lanes,), the flags of `rounding`; they accumulate

    @staticmethod
    def zeros(slots: int, lanes: int) -> "Slots":
        exponent = np.full((slots, lanes), ZERO_EXPONENT)
        return Slots(np.zeros((slots, lanes)), exponent, np.zeros(lanes), np.zeros(lanes, np.int64))

    @property
    def values(self) -> Values:
        return Values(self.mantissa, self.exponent)


class Steps(NamedTuple):
    """A straight-line program over slots. The operand ~c stands for constant c."""

    operation: np.ndarray  # uint8
    out: np.ndarray  # int32
    left: np.ndarray  # int32
    right: np.ndarray  # int32


def _operation_loop(operation: Callable) -> Callable:
    def loop(slots: Slots, out: int, left: int, right: int) -> None:
        mantissa, exponent, residual, _ = slots
        for lane in range(len(residual)):
            mantissa[out, lane], residual[lane], exponent[out, lane] = operation(
                mantissa[left, lane],
                exponent[left, lane],
                mantissa[right, lane],
                exponent[right, lane],
            )

    return inlined(loop)


def _rounding_loop(round_magnitude: Callable) -> Callable:
    def loop(form: Rounding, slots: Slots, out: int) -> None:
        mantissa, exponent, residual, flags = slots
        for lane in range(len(residual)):
            head = mantissa[out, lane]
            significand, power = unpack(head, residual[lane], exponent[out, lane])
            size, power, flag = round_magnitude(form, significand, power)
            mantissa[out, lane], exponent[out, lane], flag = _settle(form, head, size, power, flag)
            flags[lane] |= flag

    return inlined(loop)


@inlined
def _settle(form: Rounding, head: float, size: float, power: int, flag: int) -> rounding.Rounded:
    """What all formats share: overflow, zero, NaN and the sign."""
    is_finite = abs(head) < math.inf
    if not is_finite:
        size, power, flag = form.largest if head == head else head, form.max_exponent, 0
    elif head == 0:
        size, flag = 0.0, 0
    elif power > form.max_exponent:
        size, power, flag = form.largest, form.max_exponent, OVERFLOW
    return (
        math.copysign(size, head) if form.signed else size,
        ZERO_EXPONENT if size == 0 else power,
        flag | (NEGATIVE if (head < 0) & ~form.signed else 0),
    )


_add = _operation_loop(operations.add)
_multiply = _operation_loop(operations.multiply)
_multiply_as_integers = _operation_loop(operations.multiply_as_integers)
_maximum = _operation_loop(operations.maximum)
_subtract = _operation_loop(operations.subtract)
_divide = _operation_loop(operations.divide)
_at_least = _operation_loop(operations.at_least)
_exp = _operation_loop(operations.exp)
_log = _operation_loop(operations.log)
_round_binary = _rounding_loop(rounding.round_binary)
_round_posit = _rounding_loop(rounding.round_posit)
_round_logarithmic = _rounding_loop(rounding.round_logarithmic)


@inlined
def _compute(operation: int, form: Rounding, slots: Slots, out: int, left: int, right: int) -> None:
    if operation == MULTIPLY and form.multiplies_as_integers:
        _multiply_as_integers(slots, out, left, right)
    elif operation == MULTIPLY:
        _multiply(slots, out, left, right)
    elif operation == ADD:
        _add(slots, out, left, right)
    elif operation == MAX:
        _maximum(slots, out, left, right)
    elif operation == AT_LEAST:
        _at_least(slots, out, left, right)
    elif operation == SUBTRACT:
        _subtract(slots, out, left, right)
    elif operation == DIVIDE:
        _divide(slots, out, left, right)
    elif operation == EXP:
        _exp(slots, out, left, right)
    elif operation == ROUND:
        for lane in range(len(slots.residual)):
            slots.residual[lane] = 0.0
    else:
        _log(slots, out, left, right)


@inlined
def apply(operation: int, form: Rounding, slots: Slots, out: int, left: int, right: int) -> None:
    """slots[out] = slots[left] (operation) slots[right], rounded. For kernels.

    It is several times slower when `out` is also an operand, since that rules out SIMD.
    """
    _compute(operation, form, slots, out, left, right)
    if form.scheme == BINARY:
        _round_binary(form, slots, out)
    elif form.scheme == POSIT:
        _round_posit(form, slots, out)
    else:
        _round_logarithmic(form, slots, out)


@hot_helper
def broadcast(slots: Slots, out: int, mantissa: float, exponent: int) -> None:
    """Put one value into every lane of a slot. For kernels."""
    for lane in range(len(slots.residual)):
        slots.mantissa[out, lane] = mantissa
        slots.exponent[out, lane] = exponent


def _execute(form: Rounding, steps: Steps, constants: Values, slots: Slots) -> None:
    for step in range(len(steps.operation)):
        left, right = np.int64(steps.left[step]), np.int64(steps.right[step])
        if left < 0:
            broadcast(slots, 0, constants.mantissa[~left], constants.exponent[~left])
            left = 0
        if right < 0:
            broadcast(slots, 1, constants.mantissa[~right], constants.exponent[~right])
            right = 1
        apply(steps.operation[step], form, slots, np.int64(steps.out[step]), left, right)


execute = kernel(_execute, _nrt=False)
