# Which shape and dataflow suit a multiply-accumulate array, one row at a time and in batches?
title: Array shape and dataflow
recipe: einet-reused
data: digits
rows: 128
arch: einsum
set: {compiler.form: blocks} # or a small model may run on the lanes, and leave the array idle
vary:
  batch: [1, 128]
  vector.rows: [4, 8, 16, 32]
  vector.columns: [4, 8, 16, 32]
  vector.dataflow: [weight, output, input]
objectives: [energy, throughput, area]
baseline: {vector.rows: 16, vector.columns: 16, vector.dataflow: weight} # at the same batch
