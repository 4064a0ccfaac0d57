"""Machine-readable output."""

import json
import math
from collections.abc import Mapping
from typing import Any


def print_json(fields: Mapping[str, Any]) -> None:
    print(json.dumps(_plain(fields), allow_nan=False))


def _plain(value: Any) -> Any:
    """The value in JSON's own types, with None for what is not finite."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
