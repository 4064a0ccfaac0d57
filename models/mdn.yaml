# A baseline for neural-cspn: a mixture density network on the same trunk.
extends: neural-cspn
head: mdn
