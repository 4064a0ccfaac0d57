# The tree and the array on one memory: each stage goes where it is cheapest, and batches are shared.
extends: tree

vector:
  rows: 16
  columns: 16
  dataflow: best
  lanes: 32
