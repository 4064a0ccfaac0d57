"""The variables that a model is a distribution over."""

from dataclasses import dataclass
from typing import Literal

VariableKind = Literal["discrete", "count", "continuous"]


@dataclass(frozen=True)
class Variable:
    """One column. A discrete value is the position of its state, counted from 0."""

    kind: VariableKind = "discrete"
    cardinality: int = 2  # 0 unless discrete
    name: str | None = None  # None where the source gave none, so that it matches no header
    states: tuple[str, ...] | None = None
    has_position: bool = True  # False where the source gave a name but no column


def display_names(variables: tuple[Variable, ...]) -> list[str]:
    return [variable.name or f"V{position}" for position, variable in enumerate(variables)]
