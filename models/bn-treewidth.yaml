# Bayesian network of bounded treewidth, by hill climbing on BIC; compiled to a circuit.
# Takes discrete columns.
learner: bn-treewidth
treewidth: 5        # each unit more can double the circuit
max_size: 1000000   # table entries in compiling; the circuit has at most this many weights
max_parents: 8
candidates: 40      # a variable's parents are among this many with most mutual information
restarts: 0         # each disturbs a tenth of the arcs and climbs again
smoothing: 2        # imagined rows, at the child's overall frequencies, in each row of its table
