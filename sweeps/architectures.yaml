# Trees, an array, many cores or a mix: the four general presets on each learner's model.
title: Four architectures across learners
recipe: [learnspn, strudel, bn-treewidth, einet, hclt]
data: digits
rows: 64
vary:
  arch: [tree, einsum, cores, hybrid]
  batch: [1, 64]
objectives: [edp, energy, latency]
baseline: {arch: tree} # at the same batch
