# Leslin et al.'s "A Hardware Perspective to Evaluating Probabilistic Circuits" on reduced grids,
# with each model also simulated. For some sets only: --data nltcs --data plants
title: The hardware study, reduced
data: [nltcs, msnbc, kdd, plants, baudio, jester, bnetflix, accidents, tretail, pumsb_star, dna,
       kosarek, msweb, book, tmovie, cwebkb, cr52, c20ng, bbc, ad]
rows: 64 # simulated; likelihoods are exact, over all rows
arch: tree
objectives: [ll, energy]
cases:
  - {family: LearnSPN, recipe: learnspn, recipe.g_factor: [3, 10], recipe.min_rows: [50, 400]}
  - {family: LearnSPN, recipe: learnspn, recipe.g_factor: [10, 40], recipe.min_rows: [1500, 6000]}
  - {family: Einet, recipe: einet, recipe.depth: 1, recipe.repetitions: 1, recipe.inputs: [1, 2, 3, 5, 10]}
  - {family: Einet, recipe: einet, recipe.depth: 1, recipe.repetitions: [3, 10], recipe.inputs: 10}
  - {family: Einet, recipe: einet-reused}
  - family: Strudel
    recipe: strudel
    recipe.patience: null
    recipe.iterations: [0, 3, 10, 25, 60, 120, 250, 500]
  - {family: Bayesian network, recipe: bn-treewidth, recipe.treewidth: [1, 2, 3, 5, 7, 9]}
  - {family: Bayesian network, recipe: [bn-mmhc, bn-bayesian]}
