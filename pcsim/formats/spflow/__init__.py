"""The three forms in which SPFlow 0.0.x saves a circuit as text."""
