"""Programs for scalar processors, which the `cores` and `host` units share."""
