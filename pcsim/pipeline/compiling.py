"""Compiling a model for an architecture: of all placements, the one that simulates best."""

from dataclasses import replace
from math import isnan

from pcsim import cache
from pcsim.arch.description import HOST, Architecture
from pcsim.arch.forms import Forms
from pcsim.arch.loading import load_technology
from pcsim.arch.placement import Placement, Placer
from pcsim.arch.tasks import Compiled
from pcsim.cost.energy import Bill
from pcsim.errors import InputError
from pcsim.kernels import Stopwatch
from pcsim.sim.timing import time_run
from pcsim.technology.estimate import total


def compile_cached(
    forms: Forms, architecture: Architecture, batch: int = 1
) -> tuple[Compiled, float | None]:
    """The programs, and the seconds that compiling took, or None if they were in the cache."""
    settings = architecture.without_prices() | {"tolerance": None}
    key = cache.content_key("compiled", forms.key, settings, batch)
    if compiled := cache.fetch(key):
        return compiled, None
    stopwatch = Stopwatch()
    with stopwatch.running():
        compiled = compile_model(forms, architecture, batch)
    cache.keep(key, compiled)
    return compiled, stopwatch.seconds


def compile_model(forms: Forms, architecture: Architecture, batch: int = 1) -> Compiled:
    """Depends on no price of `architecture`: placements are ranked under the default table."""
    placer = Placer(forms, architecture)
    placements = placer.placements()
    if len(placements) == 1:
        return Compiled((placer.route(placements[0], batch),))
    contest = _Contest(placer, architecture)
    for placement in placements:
        contest.enter({placement: batch})
    if len(shares := _share_out(contest.alone(), batch)) > 1:
        contest.enter(shares)
    return contest.winner()


class _Contest:
    """Ranks by energy times cycles for a batch, or by cycles where there is no price."""

    def __init__(self, placer: Placer, architecture: Architecture) -> None:
        self._placer = placer
        self._architecture = replace(architecture, technology=load_technology())
        self._bill = Bill(self._architecture)
        self._entries: list[tuple[float, int, dict[Placement, int], Compiled]] = []
        self._refusals: list[InputError] = []

    def enter(self, shares: dict[Placement, int]) -> None:
        try:
            compiled = Compiled(tuple(self._placer.route(*share) for share in shares.items()))
            timing = time_run(compiled, self._architecture, compiled.batch)
        except InputError as refusal:
            self._refusals.append(refusal)
            return
        energy = total(self._bill.by_component_j(timing).values()).value
        score = timing.cycles * (1.0 if isnan(energy) else energy)
        self._entries.append((score, timing.cycles, shares, compiled))
        self._entries.sort(key=lambda entry: entry[0])

    def alone(self) -> dict[Placement, int]:
        """The cycles of each placement that fits, the best one first."""
        return {next(iter(shares)): cycles for _, cycles, shares, _ in self._entries}

    def winner(self) -> Compiled:
        if not self._entries:
            raise self._refusals[0]
        return self._entries[0][-1]


def _share_out(cycles: dict[Placement, int], batch: int) -> dict[Placement, int]:
    """A batch's rows, by speed, among the best placements that have no accelerator in common."""
    speeds, taken = {}, set[str]()
    for placement, alone in cycles.items():
        if not (placement.units - {HOST}) & taken:
            speeds[placement] = 1 / alone
            taken |= placement.units
    shares = {
        placement: int(batch * speed / sum(speeds.values())) for placement, speed in speeds.items()
    }
    for _ in range(batch - sum(shares.values()) if shares else 0):
        shares[min(shares, key=lambda placement: (shares[placement] + 1) / speeds[placement])] += 1
    return {placement: rows for placement, rows in shares.items() if rows}
