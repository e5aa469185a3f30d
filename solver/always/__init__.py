"""The price of a rule of thumb: what it costs to take one action with every hand of a class."""

from solver.always.results import Amendment, Figure, Kind, Price

__all__ = ["Amendment", "Figure", "Kind", "Price"]
