"""Training a trunk and a head together."""

import numpy as np
import torch
from torch import Tensor, nn

from pcsim.circuit.conditional.network import Network
from pcsim.learn.conditional.distribution import CircuitDistribution
from pcsim.learn.conditional.export import export_network
from pcsim.learn.conditional.heads import CircuitHead
from pcsim.learn.conditional.irls import RESPONSES

EXAMPLE_ROWS = 4  # on which an exported network is checked


class Conditioned(nn.Module):
    """log P(targets | inputs) for each row."""

    def __init__(self, trunk: nn.Module, head: CircuitHead) -> None:
        super().__init__()
        self.trunk, self.head = trunk, head

    def forward(self, inputs: Tensor, targets: Tensor) -> Tensor:
        return self.distribution(inputs).unchecked_log_prob(targets)

    def distribution(self, inputs: Tensor) -> CircuitDistribution:
        return self.head(self.trunk(inputs))

    def network(self, inputs: np.ndarray) -> Network:
        return export_network(self.trunk, self.head, torch.from_numpy(inputs[:EXAMPLE_ROWS]))

    @torch.no_grad()
    def start_at_marginals(self, targets: np.ndarray) -> None:
        """Move the leaves to the targets' frequencies, which would take Adam thousands of steps."""
        for group, leaves in zip(self.head.structure.leaves, self.head.leaves, strict=True):
            values = targets[:, np.unique(group.target)]
            marginal = RESPONSES[type(group.family)](group.family, values).marginal()
            leaves.get_parameter("offset").add_(torch.from_numpy(marginal).mT)
