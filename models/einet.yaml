# Einsum network on random region trees, trained by EM. Takes all column types and empty cells.
learner: einet
depth: 2            # D: how often the variables are halved
repetitions: 4      # R: region trees, each with its own random splits
inputs: 12          # I: input distributions in a leaf region
sums: 10            # K: sums in an inner region

epochs: 50          # at most; training stops when the validation likelihood does
batch: 256          # rows a step of online EM; null for full EM
step_size: 0.5      # a batch's weight in the running counts; cut after an epoch without gain
patience: 3         # such epochs to bear; null runs every epoch and keeps the last model
tolerance: 5.0e-5   # the least gain that counts, in nats a variable
pseudocount: 1.0    # made-up rows that smooth each sum and leaf
