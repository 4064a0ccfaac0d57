"""Tables, column types and named data sets."""
