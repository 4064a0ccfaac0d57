# Bagging: the mean of several models, each learned from a bootstrap sample of the rows.
# Takes the columns that its base takes.
learner: bagging
base: learnspn           # any recipe of a joint model, by name or path
settings: {}             # changes to that recipe, such as --set settings.g_factor=5
members: 8
shared_structure: false  # true: learn one structure, and only its parameters for each member
