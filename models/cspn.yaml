# LearnCSPN: a conditional sum-product network of GLM leaves and softmax gates; needs --given.
learner: cspn
min_rows: 0.333  # eta: fewer rows become a product of leaves; below 1, a share of the training rows
alpha: 0.001  # RCoT joins two targets where p < alpha
split: k-means  # of the rows, on the evidence; or random, by a random projection
gates: softmax  # or constant
penalty: null  # the ridge penalty of a GLM on all rows; null chooses it on the validation rows
stiffness: 4  # a leaf is drawn to that GLM with this many times the penalty
tuning:  # all parameters together, by Adam
  epochs: 30  # 0 leaves tuning out
  patience: 2  # epochs without a gain on the validation rows
  learning_rate: 0.02
  batch_rows: null  # null is a fiftieth of the rows, from 64 to 1024
