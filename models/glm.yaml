# Independent GLMs (logistic, softmax, Poisson or linear regression) of each target; needs --given.
learner: glm
penalty: null  # the ridge penalty; null chooses it on the validation rows
