# Images block by block, each a LearnCSPN given the class and earlier blocks; needs an .npz.
extends: cspn
learner: abcspn
blocks: [8, 8]  # down and across
min_rows: 0.75
reach: 1  # a block sees the earlier ones within this many blocks of it; null is all of them
tuning:
  epochs: 0
