"""LearnSPN: products where columns are independent, sums over clusters of rows elsewhere."""
