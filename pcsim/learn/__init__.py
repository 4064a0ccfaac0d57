"""Learners. The only package that imports torch."""
