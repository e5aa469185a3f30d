"""Carrying everything that is stored between devices, in one file."""
