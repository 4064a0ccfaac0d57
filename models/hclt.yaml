# Hidden Chow-Liu tree, trained by EM. Takes all column types and empty cells.
learner: hclt
states: 16          # of each hidden variable; the cost grows with its square
shape: chow-liu     # or balanced: a hierarchy of clusters of columns, for a shallow circuit

epochs: 30          # at most; training stops when the validation likelihood does
batch: auto         # rows a step of online EM (auto: 256, or 1% if more); null for full EM
step_size: 0.4      # a batch's weight in the running counts; cut after an epoch without gain
patience: 2         # such epochs to bear; null runs every epoch and keeps the last model
tolerance: 0.003    # the least gain that counts, as a share of the gain so far
pseudocount: auto   # made-up rows that smooth each sum and leaf; auto follows the validation rows
