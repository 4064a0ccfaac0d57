"""The vector Einsum unit: a systolic array and element-wise lanes around one banked buffer."""
