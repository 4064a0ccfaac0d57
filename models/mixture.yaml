# Mixture by EM: each member learns the rows that it explains best. By default, a mixture of trees.
# Takes the columns that its base takes.
learner: mixture
base: chow-liu           # any recipe of a joint model, by name or path
settings: {}             # changes to that recipe, such as --set settings.smoothing=5
members: 8
shared_structure: false  # true: learn one structure, and only its parameters for each member
rounds: 5                # at most; each draws the rows to the members and learns these again
epochs: 4                # at most; of EM on all parameters together, at the end
