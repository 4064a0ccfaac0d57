"""Conditional models as two stages of work: a network, and the circuit that it sets."""
