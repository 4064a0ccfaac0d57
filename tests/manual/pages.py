"""The code blocks of the manual."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Tutorial(NamedTuple):
    files: dict[str, str]  # the blocks that begin with a file's name, by that name
    commands: list[list[str]]


def tutorial(name):
    page = (ROOT / "docs/tutorials" / f"{name}.md").read_text(encoding="utf-8")
    files = re.findall(r"^```\w+\n# (\w+\.\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    shell = re.findall(r"^```sh\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    return Tutorial(dict(files), list(map(shlex.split, "".join(shell).splitlines())))


def unit_of_the_manual(folder, old="", new=""):
    for name, text in tutorial("new-unit").files.items():
        (folder / name).write_text(text.replace(old, new))
    return folder / "serial.yaml"
