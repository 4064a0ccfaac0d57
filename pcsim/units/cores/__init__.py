"""The many-core unit: DPU-v1's organisation at any size."""
