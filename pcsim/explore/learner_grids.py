"""The grids that a comparison runs."""

from collections.abc import Sequence

from pcsim.errors import InputError, suggestion
from pcsim.explore.space import Grid
from pcsim.explore.study import Study
from pcsim.files import PathLike
from pcsim.settings import presets, read_settings, validate


def learner_grids(
    file: PathLike | None, only: str | Sequence[str], predicts: bool, arch: str
) -> list[Grid]:
    """Those of a study file or of the presets, kept to the recipes in `only` if it names any."""
    shipped = ["learners", "conditional-learners"] if predicts else ["learners"]
    grids = [grid for source in ([file] if file else shipped) for grid in _read_grids(source)]
    known = list(dict.fromkeys(recipe for grid in grids for recipe in grid["recipe"]))
    names = only if isinstance(only, list | tuple) else str(only or "").replace(",", " ").split()
    wanted = names or known
    for name in wanted:
        if name not in known:
            raise InputError(f"--learners: the grid has no `{name}`; {suggestion(name, known)}")
    kept = ({**grid, "recipe": [r for r in grid["recipe"] if r in wanted]} for grid in grids)
    return [_aimed_at(arch, grid) for grid in kept if grid["recipe"]]


def _aimed_at(arch: str, grid: Grid) -> Grid:
    """`energy-aware` learns for this architecture if it is a preset, which every worker has."""
    aims = grid["recipe"] == ["energy-aware"] and arch in presets("archs")
    return {"recipe.arch": [arch], **grid} if aims else grid


def _read_grids(source: PathLike) -> Sequence[Grid]:
    values = read_settings("sweeps", source)
    cases = values.get("cases")
    if not isinstance(cases, list) or not all(isinstance(c, dict) and "recipe" in c for c in cases):
        raise InputError(f"{source}: give `cases`, each with a `recipe`; see `pcsim show learners`")
    grids = {"cases": cases, "vary": values.get("vary"), "data": "any"}
    return validate(Study, grids, source).space.grids
