"""Circuits in block form as contractions and element-wise steps, never expanded to scalars."""
