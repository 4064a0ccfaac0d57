"""Models as plain arrays, their structural properties and their exact queries."""
