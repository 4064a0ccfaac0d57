"""Learning for the hardware: strong models, shrunk by likelihood lost per joule saved."""
