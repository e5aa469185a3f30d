"""The kernels as Python calls them. Those that run the networks are compiled for the networks' size."""

from functools import cache
from pathlib import Path

from solver.kernels.network_layout import Sizes
from solver.native.library import Library

_HERE = Path(__file__).parent

SOLVING = Library("solver.kernels.solving", _HERE)


@cache
def sized(module: str, sizes: Sizes) -> Library:
    return Library(f"solver.kernels.{module}", _HERE, sizes._asdict())
