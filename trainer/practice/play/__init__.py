"""Games against the engine."""
