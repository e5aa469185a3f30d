"""Builds, loads and calls compiled code. It knows no euchre."""
