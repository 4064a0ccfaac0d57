"""Mixtures of models that any other learner makes."""
