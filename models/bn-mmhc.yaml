# Bayesian network by max-min hill climbing: independence tests, then BIC; compiled to a circuit.
# Takes discrete columns.
extends: bn-treewidth
learner: bn-mmhc
significance: 0.05  # of each test of conditional independence
max_given: 2        # variables that one test conditions on
candidates: 20      # the tests grow with the cube of this
# With both null the search is unbounded, and a network too wide to compile is refused.
treewidth: null
max_size: 100000
