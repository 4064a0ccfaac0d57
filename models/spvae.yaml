# A variational autoencoder whose posterior is a neural CSPN. It reports its ELBO.
learner: spvae
latents: 10
layers: 4  # of the posterior: 1 (mean field), 2, 4 or 6; gates and products alternate
sums: 3  # the children of each gate
prior: gaussian  # or ring: eight normals around a circle, with latents: 2
hidden: [256]  # the widths of the encoder's layers, and the decoder's in reverse
binarise: true  # model a grey pixel as being at least 0.5 or not
temperature: 0.5  # of the Gumbel-softmax weights that blend a gate's samples in training
straight_through: true  # take one child's sample, with the gradient of the blend; false takes the blend
training:  # by Adam
  epochs: 20
  patience: 3  # epochs without a gain on the validation rows
  learning_rate: 0.002
  batch_rows: 128
