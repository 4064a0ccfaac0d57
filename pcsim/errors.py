"""The one error that means a mistake of the user's."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the file, line or key, and the remedy."""


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """The remedy for a name that does not exist: the nearest right one, or else the choices."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    if nearest := get_close_matches(wrong.lower(), by_lower_case, n=1):
        return f"did you mean `{by_lower_case[nearest[0]]}`?"
    return f"choose from {listing(by_lower_case.values(), 25)}"


def listing(names: Iterable[object], most: int = 6) -> str:
    """The first few names, for a message."""
    names = list(names)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + more
