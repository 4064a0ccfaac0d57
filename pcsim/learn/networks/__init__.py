"""Learners of Bayesian networks, which are then compiled to circuits."""
