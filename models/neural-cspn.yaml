# A random circuit whose parameters come from a neural network; needs --given, or images.
learner: neural-cspn
trunk: auto  # cnn where the evidence is an image, and otherwise mlp
filters: [8, 16]  # cnn: the channels of each 5 x 5 convolution of stride 2
hidden: [128]  # the widths of the dense layers
skip: true  # mlp: the head sees the evidence too, so it can always do what a GLM does
dropout: 0.3
head: cspn  # or the baselines mdn and mean-field
depth: 2  # cspn: how often a region of targets is halved
repetitions: 2  # cspn: random trees of regions
sums: 8  # cspn: gates in each inner region
inputs: 4  # cspn: distributions in each leaf region
components: 10  # mdn
channels: 1  # numbers that the dense layer gives each target; a convolution makes its leaves of them
penalty: 10  # the ridge penalty on the weights, in the units of a GLM's
training:  # by Adam
  epochs: 30
  patience: 2  # epochs without a gain on the validation rows
  learning_rate: 0.01
  batch_rows: null  # null is a fiftieth of the rows, from 64 to 1024
