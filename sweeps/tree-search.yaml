# Search 13,440 tree machines with Optuna, under limits on area and error.
title: A search of tree machines
recipe: learnspn
data: digits
rows: 100
arch: tree
vary:
  number_format: [float(8,7), float(8,10), float(8,13), float(8,16), float(8,23)]
  tree.depth: [1, 2, 3, 4]
  tree.banks: {from: 4, to: 128, times: 2}
  tree.registers: {from: 8, to: 64, times: 2}
  tree.data_memory: [8 KiB, 16 KiB, 32 KiB, 64 KiB, 128 KiB, 256 KiB, 512 KiB]
  tree.instruction_memory: [16 KiB, 32 KiB, 64 KiB, 256 KiB]
search: {method: optuna, points: 200}
objectives: [energy, latency]
limits: {area: 6, error: 0.01}
