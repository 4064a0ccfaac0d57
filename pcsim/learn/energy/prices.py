"""An estimate of a circuit's cost that is quick enough to rank moves by."""

import numpy as np

from pcsim.circuit.circuit import Circuit
from pcsim.learn.energy.structure import OPERATIONS_BY_WORK, work


class Prices:
    """What each kind of work costs, fitted to the simulator. The first guess counts operations."""

    TRUST_IN_GUESS = 0.05

    def __init__(self) -> None:
        self.by_work = OPERATIONS_BY_WORK
        self._operations: list[np.ndarray] = []
        self._costs: list[float] = []

    def observe(self, circuit: Circuit, cost: float) -> None:
        """Least squares on relative errors, drawn towards one price for every operation."""
        self._operations.append(work(circuit.nodes).sum(axis=0) * OPERATIONS_BY_WORK)
        self._costs.append(cost)
        per_cost = np.array(self._operations) / np.array(self._costs)[:, None]
        if not per_cost.any():
            return
        fixed_part = self._costs[-1] / np.array(self._costs)
        design = np.column_stack([per_cost / per_cost.sum(axis=1).max(), fixed_part])
        pull = self.TRUST_IN_GUESS * np.eye(len(OPERATIONS_BY_WORK), design.shape[1])
        wanted = np.append(np.ones(len(design)), pull.sum(axis=1))
        factors = np.linalg.lstsq(np.vstack([design, pull]), wanted)[0][:-1]
        self.by_work = OPERATIONS_BY_WORK * factors.clip(min=0.25)
