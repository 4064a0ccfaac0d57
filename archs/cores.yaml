# Many scalar cores with scratchpads and barriers, organised as in DPU-v1.
extends: tree # the same clock, format, host and memory
tree: null

cores: {}
