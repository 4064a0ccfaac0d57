"""The commands for DPU-v2's binaries: export and replay."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import pcsim
from pcsim.cli.options import Arch, Json, Missing, ModelPath, Observed, Overrides
from pcsim.cli.output import print_json

if TYPE_CHECKING:
    from pcsim.api.binaries import Binary


def export(
    model: ModelPath,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    arch: Arch = "dpu-v2",
    overrides: Overrides = None,
    observed: Observed = None,
    missing: Missing = None,
    as_json: Json = False,
) -> None:
    """Compile a circuit into binaries for the real DPU-v2."""
    binary = pcsim.export(
        model, output, arch, overrides=overrides or (), observed=observed, missing=missing
    )
    if as_json:
        print_json(binary.to_dict())
    else:
        print(f"{_size(binary)}\nWrote instr.txt, data.txt and inputs.csv in {output}")


def replay(
    instructions: Annotated[Path, Argument(metavar="INSTR", help="The program, instr.txt.")],
    data: Annotated[Path, Argument(metavar="DATA", help="The data memory, data.txt.")],
    arch: Arch = "dpu-v2",
    overrides: Overrides = None,
    as_json: Json = False,
) -> None:
    """Simulate DPU-v2 binaries, whoever compiled them."""
    binary = pcsim.replay(instructions, data, arch, overrides=overrides or ())
    if as_json:
        print_json(binary.to_dict())
    else:
        print(f"{_size(binary)}\nStored word {binary.word}, which is {binary.value:.7g}")


def _size(binary: "Binary") -> str:
    mix = ", ".join(f"{count:,} {kind}" for kind, count in binary.mix.items())
    return f"{binary.instructions:,} instructions ({mix}) take {binary.cycles:,} cycles"
