"""The one error that means a mistake of the user's."""


class InputError(ValueError):
    """Bad input. The message names the file, line or key, and the remedy."""
