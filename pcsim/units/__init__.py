"""Kinds of compute unit: parameters, compiler, program and execution kernel."""
