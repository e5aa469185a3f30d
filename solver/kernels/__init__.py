"""Numba source. Importing one of these modules compiles it, so only `solver.native.build` does."""
