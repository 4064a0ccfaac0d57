# What `pcsim compare` adds with --target or --given: regression and the conditional circuits.
title: Conditional learners by hardware cost
data: digits
given: 0-55 # predict the last row of pixels
cases:
  - {family: Regression, recipe: glm} # logistic, where the targets are classes
  - {family: CSPN, recipe: cspn, recipe.min_rows: [0.9, 0.4, 0.2, 0.1], recipe.gates: [softmax, constant]}
  - family: Neural CSPN
    recipe: neural-cspn
    recipe.hidden: [[4], [16], [64], [128]]
    recipe.sums: [2, 8]
