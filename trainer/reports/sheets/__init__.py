"""Puzzles and lessons to print."""
