# One Einsum network structure for all data sets, to measure the reuse of hardware.
extends: einet
depth: 2
repetitions: 4
inputs: 9
sums: 8
