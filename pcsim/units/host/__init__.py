"""The host: one plain processor that can run every operation."""
