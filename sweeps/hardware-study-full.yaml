# Leslin et al.'s "A Hardware Perspective to Evaluating Probabilistic Circuits" at its full grids.
# About 72,000 models: a job for a cluster.
extends: hardware-study
title: The hardware study, full grids
cases:
  - family: LearnSPN
    recipe: learnspn
    recipe.g_factor: {from: 1, to: 10}
    recipe.min_rows: {from: 50, to: 400, step: 50}
  - family: Einet
    recipe: einet
    recipe.depth: {from: 1, to: 3}
    recipe.repetitions: {from: 1, to: 10}
    recipe.inputs: {from: 1, to: 10}
    recipe.sums: {from: 1, to: 10}
    recipe.patience: null # all 50 epochs
  - {family: Einet, recipe: einet-reused, recipe.patience: null}
  - family: Strudel
    recipe: strudel
    recipe.patience: null
    recipe.edges_per_row: null # the published method
    recipe.iterations: {from: 0, to: 500}
  - {family: Bayesian network, recipe: bn-treewidth, recipe.treewidth: [1, 3, 5, 7, 9]}
  - {family: Bayesian network, recipe: [bn-mmhc, bn-bayesian], recipe.max_size: null}
