"""Conditional circuits: a network's outputs are the parameters of a circuit."""
