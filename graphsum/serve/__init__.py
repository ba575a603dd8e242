"""The HTTP service. Only `formats`, which the command shares, works without the `serve` extra."""
