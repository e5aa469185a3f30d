"""Euchre Game Notation: `parser` reads it and `writer` writes it."""
