# Einsum network on random region trees, trained by EM. Takes all column types and empty cells.
learner: einet
depth: 2            # D: how often the variables are halved
repetitions: 4      # R: region trees, each with its own random splits
inputs: 12          # I: input distributions in a leaf region
sums: 10            # K: sums in an inner region

epochs: 50          # at most; training stops when the validation likelihood does
batch: auto         # rows a step of online EM (auto: 256, or 1% if more); null for full EM
step_size: 0.4      # a batch's weight in the running counts; cut after an epoch without gain
patience: 2         # such epochs to bear; null runs every epoch and keeps the last model
tolerance: 0.003    # the least gain that counts, as a share of the gain so far
pseudocount: auto   # made-up rows that smooth each sum and leaf; auto follows the validation rows
