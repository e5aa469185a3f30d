"""Numba source. Importing a module of kernels compiles it, so only `solver.native.build` does.

The rest of the program imports only `libraries`, `encoding` and the two layouts.
"""
