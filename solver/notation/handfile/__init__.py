"""The hand file: `parser` reads it and `writer` writes it."""
