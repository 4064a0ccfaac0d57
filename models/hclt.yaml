# Hidden Chow-Liu tree, trained by EM. Takes all column types and empty cells.
learner: hclt
states: 16          # of each hidden variable; the cost grows with its square

epochs: 30          # at most; training stops when the validation likelihood does
batch: 256          # rows a step of online EM; null for full EM
step_size: 0.5      # a batch's weight in the running counts; cut after an epoch without gain
patience: 3         # such epochs to bear; null runs every epoch and keeps the last model
tolerance: 5.0e-5   # the least gain that counts, in nats a variable
pseudocount: 1.0    # made-up rows that smooth each sum and leaf
