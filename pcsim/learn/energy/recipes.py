"""The recipes `energy-aware` and `compress`: a front, and the choice of a model on it."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self

from pydantic import Field

from pcsim.arch.description import Architecture
from pcsim.arch.loading import build_architecture, load_architecture, with_overrides
from pcsim.circuit.model import Model
from pcsim.errors import InputError
from pcsim.learn.energy.front import Candidate, Front
from pcsim.learn.energy.search import Search
from pcsim.learn.learner import Learner, Task
from pcsim.learn.registry import make_learner
from pcsim.readable import format_si
from pcsim.settings import Joules, Seconds


class Compress(Learner):
    """Shrinks the model that it is given."""

    arch: str | dict[str, Any] = Field(description="A preset, a file, or the values of one.")
    hardware: dict[str, Any] = Field(description="Changes to it, with the keys of `--set`.")
    energy: Joules | None = Field(gt=0, description="The most energy an inference.")
    latency: Seconds | None = Field(gt=0, description="The longest that an inference may take.")
    min_ll: float | None = Field(description="The mean validation log-likelihood to reach.")
    share: float = Field(ge=0, le=1, description="Without a goal: of the best gain, to keep.")
    step: float = Field(ge=0.01, le=0.9, description="The share of the cost that a round removes.")
    doublings: int = Field(ge=0, description="The most times that the best model is doubled.")

    takes_missing: ClassVar[bool] = True
    refits: ClassVar[bool] = True
    curve_setting: ClassVar[str | None] = "share"

    def architecture(self) -> Architecture:
        if isinstance(self.arch, str):
            return load_architecture(self.arch, self.hardware)
        return build_architecture(with_overrides(self.arch, self.hardware, "arch"), "arch")

    def learn(self, task: Task) -> Model:
        return self.choose(self.front(task)).model

    @classmethod
    def learn_grid(cls, learners: Sequence[Self], task: Task) -> Iterator[Model]:
        fronts: dict[str, Front] = {}
        for learner in learners:
            key = learner.model_dump_json(exclude={"share", "min_ll", "energy"})
            if key not in fronts:
                fronts[key] = learner.front(task)
            yield learner.choose(fronts[key]).model

    def starting_models(self, task: Task) -> Iterator[Model]:
        assert task.start is not None
        yield task.start

    def front(self, task: Task) -> Front:
        """Cost is latency if that has a budget, and otherwise energy."""
        front = Front(task, self.architecture(), self.latency is not None)
        search = Search(task, front, self.step)
        for model in self.starting_models(task):
            search.shrink(model)
        search.double(self.doublings)
        search.polish()
        front.adapt_near_misses()
        return front

    def choose(self, found: Front) -> Candidate:
        """The cheapest model that reaches `min_ll`, or else the likeliest within the budgets."""
        front = found.candidates()
        budgets = self.energy or float("inf"), self.latency or float("inf")
        within = [c for c in front if c.energy_j <= budgets[0] and c.latency_s <= budgets[1]]
        if not within:
            energy, latency = format_si(front[0].energy_j, "J"), format_si(front[0].latency_s, "s")
            raise InputError(
                f"no model meets the budget: the cheapest takes {energy} and {latency}; "
                "raise the budget, or choose a smaller chip"
            )
        best = within[-1].valid_ll
        if self.min_ll is not None and self.min_ll > best:
            raise InputError(
                f"no model reaches a validation log-likelihood of {self.min_ll:g}: the best "
                f"{'within the budget ' * (len(within) < len(front))}has {best:.4f}; ask for less"
            )
        if self.min_ll is not None:
            return next(c for c in within if c.valid_ll >= self.min_ll)
        return within[-1] if self.energy or self.latency else found.at_share(self.share)


class EnergyAware(Compress):
    """Shrinks strong models of several families, and keeps the best of them at each cost."""

    starts: tuple[dict[str, Any], ...] = Field(min_length=1, description="Recipes to start from.")

    refits: ClassVar[bool] = False
    imports: ClassVar[tuple[str, ...]] = ("pcsim.learn.em.block_estimator",)

    def starting_models(self, task: Task) -> Iterator[Model]:
        """Those of the learners that can take the task's columns."""
        learners, refusals = [make_learner(start, "starts") for start in self.starts], []
        for learner in learners:
            try:
                yield learner.fit(task)
            except InputError as refusal:
                refusals.append(refusal)
        if len(refusals) == len(learners):
            raise refusals[0]
