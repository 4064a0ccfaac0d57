"""The SPVAE in torch."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor, nn

from pcsim.circuit.conditional.network import Network
from pcsim.circuit.conditional.part import Part
from pcsim.circuit.conditional.structure import Structure
from pcsim.circuit.variables import Variable
from pcsim.learn.conditional.distribution import CircuitDistribution
from pcsim.learn.conditional.encoding import Examples
from pcsim.learn.conditional.heads import CircuitHead, MeanFieldHead
from pcsim.learn.conditional.neural import EXAMPLE_ROWS, Conditioned
from pcsim.learn.conditional.trunks import Perceptron

if TYPE_CHECKING:
    from pcsim.learn.conditional.spvae import Spvae

CHANNELS = 2  # one that a latent's leaves share, and one along which they differ
# Leaves that start far apart compete, and the gates soon keep just one of them.
START_SPREAD = 0.05


class Autoencoder(nn.Module):
    """Gives a one-sample estimate of each row's ELBO; in evaluation, from an exact sample."""

    def __init__(
        self,
        train: Examples,
        variables: Sequence[Variable],
        posterior: Structure,
        prior: Part,
        recipe: "Spvae",
    ) -> None:
        super().__init__()
        self.recipe, self.prior = recipe, prior.structure
        constants = prior.network.evaluate(np.empty((0, 1))).T
        self.prior_parameters = nn.Buffer(torch.from_numpy(constants).float())
        latents = [Variable("continuous", 0)] * recipe.latents
        up = Perceptron(train.inputs.shape[1], recipe.hidden)
        down = Perceptron(recipe.latents, recipe.hidden[::-1])
        self.decoder = Conditioned(down, MeanFieldHead(down.features, variables))
        self.decoder.start_at_marginals(train.targets)
        head = CircuitHead(up.features, latents, posterior, CHANNELS, START_SPREAD)
        self.encoder = Conditioned(up, head)

    def forward(self, inputs: Tensor, targets: Tensor) -> Tensor:
        posterior = self.encoder.distribution(inputs)
        exact = self.recipe.straight_through or not self.training
        latents = posterior.rsample(self.recipe.temperature, hard=exact)
        prior = CircuitDistribution(self.prior, self.prior_parameters.expand(len(inputs), -1))
        return (
            self.decoder(latents, targets) + prior.log_prob(latents) - posterior.log_prob(latents)
        )

    def networks(self, inputs: np.ndarray) -> tuple[Network, Network]:
        """The encoder's and the decoder's."""
        latents = self.encoder.distribution(torch.from_numpy(inputs[:EXAMPLE_ROWS])).most_probable()
        return self.encoder.network(inputs), self.decoder.network(latents.numpy())
