"""What an operator, memory or wire costs in energy, area and delay."""
