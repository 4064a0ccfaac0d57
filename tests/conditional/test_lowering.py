import numpy as np
import pytest

from pcsim.circuit.answers import answer
from pcsim.data.queries import make_query
from pcsim.lower.conditional.stages import scalar_workload
from pcsim.lower.evaluate import evaluate
from pcsim.numerics.formats import parse_format
from pcsim.numerics.values import Values
from tests.conditional.random_models import DISCRETE, MIXED, random_cspn, random_queries

QUERIES = [
    {},
    {"query": "map"},
    {"query": "map", "missing": "3,5"},
    {"given": "3,4"},
    {"target": "4,6"},
    {"missing": "3-4"},
]


def run(workload, rows):
    """Checks on the way that what is declared unsigned is never negative."""
    values = workload.interface.input_values(rows)
    assert (values[:, ~workload.signed_inputs] >= 0).all()
    assert np.isin(values[:, workload.indicator_inputs], (0, 1)).all()
    for stage in workload.stages:
        outputs = evaluate(stage.work, parse_format("float64"), values[:, stage.reads])
        outputs = outputs.values.to_float()
        assert (outputs[:, ~stage.signed_outputs] >= 0).all()
        values = np.hstack([values, outputs])
    return workload.interface.answer(rows, Values.of(values[:, workload.outputs]))


@pytest.mark.parametrize("options", QUERIES, ids=str)
@pytest.mark.parametrize("targets", [DISCRETE, MIXED], ids=["discrete", "mixed"])
@pytest.mark.parametrize("seed", [0, 1])
def test_the_lowered_stages_give_the_exact_answer(seed, targets, options):
    model = random_cspn(seed, targets)
    query, rows = make_query(model, **options), random_queries(seed, model)
    found, exact = run(scalar_workload(model, query), rows), answer(model, query, rows)
    np.testing.assert_allclose(found.ll, exact.ll, atol=1e-8)
    if query.kind == "map":
        np.testing.assert_allclose(found.completed, exact.completed, atol=1e-8)
    for target in query.target:
        np.testing.assert_allclose(found.posteriors[target], exact.posteriors[target], atol=1e-8)


def test_promised_columns_need_no_flags():
    model = random_cspn(0, MIXED)
    rows = random_queries(0, model, missing=0)
    promised = scalar_workload(model, make_query(model, observed="3-7"))
    np.testing.assert_allclose(run(promised, rows).ll, model.log_likelihood(rows), atol=1e-8)
    assert len(promised.signed_inputs) < len(
        scalar_workload(model, make_query(model)).signed_inputs
    )
