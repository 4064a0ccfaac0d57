"""Strudel: a Chow-Liu tree as a structured, deterministic circuit, grown by greedy splits."""
