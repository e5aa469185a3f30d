"""Numba source. Importing one of these modules compiles it, so only `solver.search.build` does."""
