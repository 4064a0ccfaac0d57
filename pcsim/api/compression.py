"""`pcsim.compress`."""

from dataclasses import dataclass
from typing import Any

from pcsim.api.model_files import load
from pcsim.circuit.model import Model
from pcsim.data.datasets import load_splits
from pcsim.files import PathLike, check_output
from pcsim.formats.registry import find_writer, write_model
from pcsim.learn.energy.recipes import Compress
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from pcsim.settings import Overrides, parse_overrides


@dataclass(frozen=True, eq=False)
class Compression:
    """`front` lists every model that no cheaper one beats on the validation rows."""

    model: Model
    chosen: dict[str, float]
    front: list[dict[str, float]]
    before: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        return self.chosen | {"before": self.before, "front": self.front}


def compress(
    model: Model | PathLike,
    data: Any,
    *,
    arch: PathLike = "tree",
    overrides: Overrides = (),
    energy: float | str | None = None,
    latency: float | str | None = None,
    min_ll: float | None = None,
    valid: Any = None,
    test: Any = None,
    split: str | None = None,
    seed: int = 0,
    output: PathLike | None = None,
) -> Compression:
    """Shrink a circuit to a budget an inference, or to the cheapest that reaches `min_ll`."""
    hardware = {"arch": str(arch), "hardware": parse_overrides(overrides)}
    learner = read_recipe(
        "compress", hardware | {"energy": energy, "latency": latency, "min_ll": min_ll}
    )
    assert isinstance(learner, Compress)
    if output is not None:
        find_writer(output)
        check_output(output, inputs=(data, valid, test))
    start = load(model)
    splits = load_splits(data, valid, test, split, seed, variables=start.variables)
    task = Task(splits.variables, splits.train, splits.valid, seed, start=start)
    learner.check(task)
    front = learner.front(task)
    chosen = learner.choose(front)
    if output is not None:
        write_model(chosen.model, output)
    return Compression(
        chosen.model,
        chosen.figures(splits.test),
        [candidate.figures(splits.test) for candidate in front.candidates()],
        front.starts[0].figures(splits.test),
    )
