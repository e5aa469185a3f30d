"""Euchre Game Notation: `parser` reads it, as JSON or binary, and `writer` writes it."""
