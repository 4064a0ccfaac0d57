# How deep and wide should the trees be, and how many registers do they need?
# Try your own model: pcsim sweep tree-shape --model MODEL -o DIR
title: Tree depth, banks and registers
recipe: learnspn
data: digits
arch: tree
vary:
  tree.depth: [1, 2, 3, 4]
  tree.banks: [16, 32, 64, 128]
  tree.registers: [16, 32, 64]
objectives: [energy, latency, area]
baseline: {tree.depth: 3, tree.banks: 64, tree.registers: 32} # DPU-v2's shape
