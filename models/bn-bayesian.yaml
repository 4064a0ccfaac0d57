# Bayesian network by hill climbing with restarts on the BDeu score; compiled to a circuit.
# Takes discrete columns.
extends: bn-treewidth
learner: bn-bayesian
equivalent_sample_size: 50
sparsity: 1  # each arc divides a network's prior by (columns ^ sparsity)
restarts: 3
# With both null the search is unbounded, and a network too wide to compile is refused.
treewidth: null
max_size: 100000
