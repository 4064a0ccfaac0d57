# Strudel: a Chow-Liu tree grown by splits into a deterministic, structured-decomposable circuit.
# Takes discrete columns. Recipes that differ only in `iterations` are served by one run.
learner: strudel
iterations: 500     # each splits the edge with most flow on the variable with most information
# Stop after this many splits without a gain on the validation rows, and keep the best circuit.
# null gives the circuit after exactly `iterations`.
patience: 100
depth: 4            # levels that a split copies beside the path to its variable
smoothing: 10       # imagined rows, drawn from the Chow-Liu tree, at each sum
# Pass over a variable whose split adds more edges than this for each row that it divides.
# null is the published method, whose circuits are several times larger and no likelier.
edges_per_row: 0.3
max_edges: 3000000  # growth ends here, at about 1 GB of memory
