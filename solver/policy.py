"""`python -m solver.policy`: another name for `python -m solver.training`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("solver.training", run_name="__main__")
