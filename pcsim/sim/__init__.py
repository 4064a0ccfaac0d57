"""SimPy processes for units, DMA and memories."""
