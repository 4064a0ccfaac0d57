# A baseline for neural-cspn: independent targets on the same trunk.
extends: neural-cspn
head: mean-field
