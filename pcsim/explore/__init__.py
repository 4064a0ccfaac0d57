"""Sweeps, searches, Pareto fronts and the result store."""
