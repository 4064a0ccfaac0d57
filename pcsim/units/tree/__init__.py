"""The PE-tree unit: DPU-v2's organisation at any size."""
