# The host alone: one scalar processor, as a baseline.
extends: tree # the same clock, format and memory
tree: null
