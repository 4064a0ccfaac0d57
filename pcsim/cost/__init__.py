"""Event counts to energy, power and area, and the architecture-free relative cost."""
