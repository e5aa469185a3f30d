"""Measurements: `speed` has those of `euchre bench`, and `strength` those of how well the engine plays."""
