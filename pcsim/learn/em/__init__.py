"""Expectation maximisation: one schedule, run on scalar circuits or, in torch, on blocks."""
