"""LearnCSPN's last step: all gates and leaves are tuned together."""

from dataclasses import replace

import torch
from torch import Tensor, nn

from pcsim.learn.conditional.descent import descend, seeded
from pcsim.learn.conditional.distribution import CircuitDistribution
from pcsim.learn.conditional.encoding import Examples
from pcsim.learn.conditional.schedule import Schedule
from pcsim.learn.conditional.structure_search import LinearCircuit


def tune(
    circuit: LinearCircuit, train: Examples, valid: Examples, schedule: Schedule, seed: int
) -> LinearCircuit:
    module = _Tunable(circuit, train)
    with seeded(seed):
        descend(module, train, valid, schedule, circuit.penalty / len(train))
    with torch.no_grad():
        return replace(circuit, coefficients=torch.column_stack(module.linear_map()).numpy())


class _Tunable(nn.Module):
    """`weight` is the distance from the anchor, and the bias is that of centred inputs."""

    def __init__(self, circuit: LinearCircuit, train: Examples) -> None:
        super().__init__()
        self.structure = circuit.structure
        coefficients = torch.from_numpy(circuit.coefficients)
        slopes = coefficients[:, :-1]
        self.mean = torch.from_numpy(train.inputs.mean(0, dtype=float)).float()
        self.anchor = torch.from_numpy(circuit.anchor[:, :-1].copy())
        self.free = (
            (slopes != 0).any(1, keepdim=True).float()
        )  # constant gates and deviations stay so
        self.weight = nn.Parameter(slopes - self.anchor)
        self.bias = nn.Parameter(coefficients[:, -1] + slopes @ self.mean)

    def linear_map(self) -> tuple[Tensor, Tensor]:
        slopes = self._slopes()
        return slopes, self.bias - slopes @ self.mean

    def forward(self, inputs: Tensor, targets: Tensor) -> Tensor:
        raw = torch.addmm(self.bias[:, None], self._slopes(), (inputs - self.mean).T)
        return CircuitDistribution(self.structure, raw.T).log_prob(targets)

    def _slopes(self) -> Tensor:
        return torch.addcmul(self.anchor, self.weight, self.free)
