# The grids of `pcsim compare`: each family of learners, from its smallest model to its best.
title: Learners by hardware cost
data: digits
cases:
  - {family: LearnSPN, recipe: learnspn, recipe.min_rows: [10, 50, 100, 200, 400, 1000, 3000, 10000]}
  - {family: LearnSPN, recipe: learnspn, recipe.g_factor: [2, 4, 20, 60], recipe.min_rows: [10, 200]}
  - {family: LearnSPN, recipe: learnspn, recipe.g_factor: 1000000} # independent columns

  - family: Einet
    recipe: einet
    recipe.depth: 1
    recipe.repetitions: 1
    recipe.inputs: [1, 2, 3, 4, 6, 8, 12, 16, 32]
  - {family: Einet, recipe: einet, recipe.depth: 1, recipe.repetitions: [4, 8], recipe.inputs: [8, 24]}
  - {family: Einet, recipe: einet, recipe.repetitions: [1, 2], recipe.inputs: 6, recipe.sums: 4}
  - {family: Einet, recipe: [einet, einet-reused]}

  - family: Strudel
    recipe: strudel
    recipe.patience: null
    recipe.iterations: [0, 1, 2, 4, 8, 16, 32, 64, 125, 250, 500] # all from one run
  - family: Strudel
    recipe: strudel
    recipe.patience: null
    recipe.edges_per_row: null # the published method, which goes on growing on few rows
    recipe.iterations: [8, 32, 100]

  - {family: Bayesian network, recipe: bn-treewidth, recipe.treewidth: [1, 2, 3, 4, 5, 6, 7, 9]}
  - {family: Bayesian network, recipe: [bn-mmhc, bn-bayesian], recipe.max_size: [3000, 30000]}

  - {family: HCLT, recipe: hclt, recipe.states: [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32]}

  - family: Energy-aware
    recipe: energy-aware
    recipe.share: # all from one run
      [0.3, 0.4, 0.5, 0.56, 0.62, 0.67, 0.71, 0.75, 0.78, 0.81, 0.835, 0.855, 0.875, 0.89, 0.905,
       0.92, 0.93, 0.94, 0.95, 0.958, 0.965, 0.971, 0.976, 0.98, 0.984, 0.987,
       0.99, 0.992, 0.994, 0.996, 0.998, 1]
