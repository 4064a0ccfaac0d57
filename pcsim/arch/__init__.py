"""The description of a whole accelerator, and the placing of work on it."""
