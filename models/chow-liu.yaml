# Chow-Liu tree: the best Bayesian network with one parent a variable, as a deterministic circuit.
# Takes discrete columns, and missing cells.
learner: chow-liu
smoothing: 1  # imagined rows, at the child's overall frequencies, for each state of its parent
