"""Leaves with equal probabilities, which the hardware loads only once."""

import numpy as np
from scipy.special import expit, logit

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.nodes import BERNOULLI

_MOST_LOG_ODDS = 30.0  # beyond this, rounding could make a leaf certain


def tied(circuit: Circuit, spacing: float) -> Circuit:
    """The circuit with the log odds of its Bernoulli leaves rounded to multiples of `spacing`."""
    nodes, parameter = circuit.nodes, circuit.nodes.parameter.copy()
    places = nodes.parameter_start[:-1][nodes.kind == BERNOULLI]
    places = places[np.abs(logit(parameter[places])) < _MOST_LOG_ODDS]
    parameter[places] = expit(spacing * np.round(logit(parameter[places]) / spacing))
    return Circuit(circuit.variables, nodes._replace(parameter=parameter))
