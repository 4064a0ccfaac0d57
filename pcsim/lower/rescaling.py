"""How far to scale a circuit's values by a power of two, so that they sit well in a format."""

import math

import numpy as np

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.model import Model
from pcsim.numerics.formats import NumberFormat

_MOST_BITS = 512  # the passes fold constants in float64
_TYPICAL_ROWS = 32


def is_bounded(model: Model) -> bool:
    """Densities and computed weights have no known bound, so they cannot be rescaled."""
    return not model.evidence and all(variable.kind == "discrete" for variable in model.variables)


def rescale_bits(model: Model, number_format: NumberFormat) -> int:
    """Probabilities use only the lower half of a range, so the largest value moves to its top.

    A tapered format is most precise near 1, so there 1 moves halfway down to a typical result.
    """
    if not is_bounded(model):
        return 0
    circuit = model.to_circuit()
    if not (circuit.scopes.tractable and len(circuit.scopes.used)):
        return 0
    masses = circuit.log_masses()
    if masses[-1] == -np.inf:
        return 0
    bits = number_format.max_exponent - math.ceil(max(masses.max(), 0) / math.log(2) - 1e-9)
    if number_format.tapered:
        bits = min(bits, _halfway_bits(circuit))
    return max(-_MOST_BITS, min(bits, _MOST_BITS))


def _halfway_bits(circuit: Circuit) -> int:
    typical = circuit.log_likelihood(circuit.sample(_TYPICAL_ROWS)).mean()
    return round(-typical / math.log(2) / 2)
