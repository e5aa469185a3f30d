"""The puzzle bank, its generator, and the daily choice."""
