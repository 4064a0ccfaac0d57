"""Which module reads a file, by its content, and which writes one, by its suffix."""

import re
from importlib import import_module
from pathlib import Path

from pcsim.circuit.model import Model
from pcsim.errors import InputError
from pcsim.files import PathLike, read_bytes
from pcsim.formats.source import Source

_COMMENTS = r"(?:\s*c.*\n)*+\s*"

# A module with `read(source)`, and how its files begin. The first match counts.
READERS = {
    "native": r"[\s\S]{4}\0{4}\{",
    "psdd": _COMMENTS + r"psdd\s",
}
# A suffix, and a module with `write(model, path)`.
WRITERS = {
    ".pcsim": "native",
}


def read_model(path: PathLike) -> Model:
    source = Source(Path(path), read_bytes(path))
    # Latin-1 gives each byte a character, so that one pattern serves text and binary files.
    beginning = source.content[: 1 << 24].removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    module = next((name for name, start in READERS.items() if re.match(start, beginning)), None)
    if module is None:
        raise InputError(f"{path}: not a model in a format that pcsim reads")
    if module == "native":
        return import_module("pcsim.formats.native").read(path)
    return import_module(f"pcsim.formats.{module}").read(source)


def write_model(model: Model, path: PathLike) -> None:
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    if suffix not in WRITERS:
        raise InputError(f"{path}: the suffix chooses the format; use one of {', '.join(WRITERS)}")
    import_module(f"pcsim.formats.{WRITERS[suffix]}").write(model, Path(path))
