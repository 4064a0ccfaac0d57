"""Timings and quality figures, as ratios to peers. Run them with `make bench`."""
