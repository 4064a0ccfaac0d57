"""Model and query to OpGraph, and the passes over it."""
