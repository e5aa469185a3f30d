"""Bidding charts: which hands pass, call or go alone from one seat, and a rule to remember it by."""

from solver.charts.chart import LEAST_IN_GROUP, LEAST_SUITS, MOVES, NO_TRUMP_FIELDS, Cell, Chart, Group, UnreachedError
from solver.charts.spot import Spot

__all__ = [
    "LEAST_IN_GROUP",
    "LEAST_SUITS",
    "MOVES",
    "NO_TRUMP_FIELDS",
    "Cell",
    "Chart",
    "Group",
    "Spot",
    "UnreachedError",
]
