"""A damaged model file gives a model or our own error, and a cut one never passes for whole."""

import gzip
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

import pcsim
from pcsim import InputError
from tests.formats.examples import FILES
from tests.mutations import mutations

WRITTEN = {"written.jpc": "a.bif", "written.spn": "a.bif", "written.variables": "a.bif"}
WRITTEN |= {"written.pcsim": "a.txt", "written.jpc.gz": "a.psdd"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [*FILES, *WRITTEN])
def test_mutated_files(folder, name):
    model_path = folder / name.replace(".lmap", ".ac").replace(".variables", ".txt")
    if name in WRITTEN:
        pcsim.convert(folder / WRITTEN[name], model_path)

    @settings(max_examples=100, suppress_health_check=list(HealthCheck))
    @given(mutations((folder / name).read_bytes()))
    def check(content):
        (folder / name).write_bytes(content)
        with suppress(InputError):
            model = pcsim.load(model_path)
            assert not np.isnan(model.log_likelihood(np.zeros((1, len(model.variables))))).any()

    check()


@pytest.mark.parametrize("name", FILES)
def test_cut_at_the_end_of_any_line(folder, name):
    lines = FILES[name].removesuffix("# a;b;c\n").splitlines(keepends=True)
    for count in range(len(lines)):
        (folder / name).write_text("".join(lines[:count]))
        with pytest.raises(InputError):
            pcsim.load(folder / name.replace(".lmap", ".ac"))


@pytest.mark.parametrize("name", ["psdd/nltcs.clt.psdd.gz", "psdd/asia.uai.psdd.gz"])
def test_a_public_psdd_cut_at_the_end_of_any_line(shared, tmp_path, name):
    lines = gzip.decompress((shared / "data" / name).read_bytes()).strip().splitlines(True)
    for count in range(12, len(lines)):
        (tmp_path / "cut.psdd").write_bytes(b"".join(lines[:count]))
        with pytest.raises(InputError, match=f"line {count}: .*cut short"):
            pcsim.load(tmp_path / "cut.psdd")
