"""The arithmetic of a scalar core."""

from collections.abc import Iterable

import numpy as np

from pcsim.lower.opgraph import OPERATIONS
from pcsim.units.scalar.program import ScalarProgram
from pcsim.units.unit import Events

# Components, and the operations that each runs. It is priced as the first of them.
OPERATORS = {
    "adders": ("add", "subtract"),
    "multipliers": ("multiply",),
    "comparators": ("max", "at_least"),
    "dividers": ("divide",),
    "exponentials": ("exp",),
    "logarithms": ("log",),
}


def operator_events(program: ScalarProgram, components: Iterable[str]) -> Events:
    counts = np.bincount(program.code.operation, minlength=len(OPERATIONS)).tolist()
    uses = dict(zip(OPERATIONS, counts, strict=True))
    return {name: {"use": sum(uses[each] for each in OPERATORS[name])} for name in components}
