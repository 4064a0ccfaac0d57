"""Learners of conditional circuits."""
