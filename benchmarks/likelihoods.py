"""Test log-likelihoods of the learners on the twenty sets, tuned on the validation split.

    python -m benchmarks.likelihoods [--learners A,B] [--sets A,B]    run what is missing
    python -m benchmarks.likelihoods --table                          print the tables in Markdown

Each run leaves one file under out/likelihoods/, named by its whole recipe. So the job resumes, a
changed recipe runs again, and several processes can share the work.
"""

import argparse
import fcntl
import json
import time
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.harness import reference
from pcsim.data.datasets import Splits, load_splits
from pcsim.data.named import BENCHMARKS
from pcsim.files import replacing
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from pcsim.learn.training import mean_ll

RESULTS = Path(__file__).resolve().parents[1] / "out" / "likelihoods"

# The overrides tried for each recipe. The first point is its defaults.
GRIDS: dict[str, list[dict]] = {
    "learnspn": [{}, {"g_factor": 5, "smoothing": 10}, {"g_factor": 11, "smoothing": 0.5}],
    "chow-liu": [{}],
    "strudel": [{}],
    "bn-treewidth": [{}],
    "bn-mmhc": [{}],
    "bn-bayesian": [{}],
    "bagging": [{}],
    "mixture": [{}],
    "einet": [{}, {"inputs": 32, "sums": 16, "pseudocount": 1}],
    "hclt": [{}, {"pseudocount": 0.2, "patience": 3}],
}
PUBLISHED_AS = {"learnspn": "LearnSPN", "strudel": "Strudel", "einet": "EiNet", "hclt": "HCLT"}


def result_path(learner: str, overrides: dict, name: str) -> Path:
    digest = zlib.crc32(read_recipe(learner, overrides).model_dump_json().encode())
    return RESULTS / f"{learner}.{name}.{digest:08x}.json"


@lru_cache(maxsize=1)
def splits_of(name: str) -> Splits:
    return load_splits(name)


@cache
def warm_up(learner: str) -> None:
    """Import and compile what the learner needs, outside the timed run."""
    small = load_splits("nltcs")
    read_recipe(learner).fit(Task(small.variables, small.train[:200], small.valid[:50]))


def measure(learner: str, overrides: dict, name: str) -> dict:
    warm_up(learner)
    splits, recipe = splits_of(name), read_recipe(learner, overrides)
    start = time.process_time()
    model = recipe.fit(Task(splits.variables, splits.train, splits.valid))
    return {
        "cpu_s": time.process_time() - start,
        "valid_ll": mean_ll(model, splits.valid),
        "test_ll": mean_ll(model, splits.test),
        "parameters": model.parameters,
        "overrides": overrides,
    }


def run_if_missing(learner: str, overrides: dict, name: str) -> None:
    path = result_path(learner, overrides, name)
    with path.with_suffix(".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        if not path.exists():
            text = json.dumps(measure(learner, overrides, name))
            with replacing(path) as scratch:
                scratch.write_text(text)
            print(learner, name, text, flush=True)


@cache
def grid_results(learner: str, name: str) -> list[dict]:
    paths = (result_path(learner, overrides, name) for overrides in GRIDS[learner])
    return [json.loads(path.read_text()) for path in paths if path.exists()]


def best(results: Iterable[dict]) -> dict:
    return max(results, key=lambda result: result["valid_ll"], default={})


def tuned(learner: str, name: str) -> dict:
    return best(grid_results(learner, name))


def default(learner: str, name: str) -> dict:
    return best(result for result in grid_results(learner, name) if not result["overrides"])


def print_table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n### {title}\n")
    for row in [header, ["---", *["---:"] * (len(header) - 1)], *rows]:
        print(f"| {' | '.join(row)} |")


def cell(result: dict, key: str, style: str) -> str:
    return format(result[key], style) if result else ""


def print_against_published(learners: list[str], sets: list[str]) -> None:
    published = {(r["method"], r["dataset"]): r["test_ll"] for r in reference("published-ll.csv")}
    columns, verdicts = {}, []
    for learner in filter(PUBLISHED_AS.get, learners):
        theirs = [float(published[PUBLISHED_AS[learner], name]) for name in sets]
        columns[learner] = [tuned(learner, name) for name in sets], theirs, 1.02
    winners = [best(filter(None, (tuned(learner, name) for learner in learners))) for name in sets]
    columns["best of all"] = winners, [float(published["LearnSPN", name]) for name in sets], 1
    rows = [[name] for name in sets]
    for results, theirs, margin in columns.values():
        passes = 0
        for row, result, figure in zip(rows, results, theirs, strict=True):
            passes += bool(result) and result["test_ll"] > margin * figure
            row.append(f"{cell(result, 'test_ll', '.2f')} ({figure:.2f})")
        verdicts.append(f"{passes} {'within 2%' if margin > 1 else 'beat LearnSPN'}")
    title = "Test log-likelihood, with the published figure in brackets"
    print_table(title, ["set", *columns], [*rows, [f"of {len(sets)}", *verdicts]])


def print_tables(learners: list[str], sets: list[str]) -> None:
    print_against_published(learners, sets)
    for title, choose, key, style in (
        ("Test log-likelihood of every recipe, tuned", tuned, "test_ll", ".2f"),
        ("Parameters of those models", tuned, "parameters", ","),
        ("CPU seconds at the defaults", default, "cpu_s", ".2f"),
    ):
        rows = ([name, *(cell(choose(x, name), key, style) for x in learners)] for name in sets)
        print_table(title, ["set", *learners], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", default=",".join(GRIDS))
    parser.add_argument("--sets", default=",".join(BENCHMARKS))
    parser.add_argument("--table", action="store_true")
    options = parser.parse_args()
    learners, sets = options.learners.split(","), options.sets.split(",")
    if options.table:
        print_tables(learners, sets)
        return
    RESULTS.mkdir(parents=True, exist_ok=True)
    with threadpool_limits(1):
        for name in sets:
            for learner in learners:
                for overrides in GRIDS[learner]:
                    run_if_missing(learner, overrides, name)


if __name__ == "__main__":
    main()
