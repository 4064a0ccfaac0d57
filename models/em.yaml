# Refit the parameters of any circuit by EM: pcsim train em --from MODEL. Takes empty cells.
learner: em
epochs: 50          # at most; training stops when the validation likelihood does
batch: null         # full EM; or the rows a step of online EM
step_size: 0.1      # online only: a batch's weight in the running counts
patience: 1         # epochs without gain to bear; null runs every epoch and keeps the last model
tolerance: 0.003    # the least gain that counts, as a share of the gain so far
pseudocount: 1.0    # made-up rows that smooth each sum and leaf
