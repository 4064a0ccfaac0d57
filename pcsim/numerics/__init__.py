"""Number formats: rounding and range."""
