# How much SRAM and DRAM bandwidth does a model need that outgrows the tree's own memories?
title: SRAM and bandwidth
recipe: hclt
data: digits
rows: 64
arch: tree
set: {tree.data_memory: 32 KiB, tree.instruction_memory: 32 KiB}
vary: # the memory's keys come last: they change fastest, and need no new program
  batch: [1, 4]
  memory.sram.capacity: [32 KiB, 64 KiB, 128 KiB, 256 KiB, 512 KiB, 1 MiB, 2 MiB]
  memory.dram.bandwidth: [1.6 GB/s, 3.2 GB/s, 6.4 GB/s, 12.8 GB/s, 25.6 GB/s]
objectives: [energy, throughput, area]
baseline: {batch: 1, memory.sram.capacity: 1 MiB, memory.dram.bandwidth: 12.8 GB/s}
