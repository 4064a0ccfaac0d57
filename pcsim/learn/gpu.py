"""Where torch trains, and what makes a seed give the same model there."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Make torch repeatable for a block, and leave the caller's random state as it was."""
    with torch.random.fork_rng(devices=range(torch.cuda.device_count())), _adding_in_order():
        torch.manual_seed(seed)
        yield


@contextmanager
def _adding_in_order() -> Iterator[None]:
    """Unless it is told otherwise, a GPU adds in whatever order its threads arrive."""
    if DEVICE != "cuda" or torch.are_deterministic_algorithms_enabled():
        yield
        return
    torch.use_deterministic_algorithms(True, warn_only=True)
    try:
        yield
    finally:
        torch.use_deterministic_algorithms(False)
