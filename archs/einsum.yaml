# A multiply-accumulate array with element-wise lanes, for Einsum networks and neural layers.
extends: tree # the same clock, format, host and memory
tree: null

vector:
  rows: 16
  columns: 16
  dataflow: best # or weight, output or input: what stays put in the array
  lanes: 32
