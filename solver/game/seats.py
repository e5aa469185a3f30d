"""The four seats, clockwise, and their two sides."""

from typing import TypeAlias

Seat: TypeAlias = int

NORTH, EAST, SOUTH, WEST = SEATS = range(4)
SEAT_LETTERS = "NESW"
SEAT_NAMES = ("North", "East", "South", "West")
SIDE_NAMES = ("North-South", "East-West")


def left_of(seat: Seat, steps: int = 1) -> Seat:
    return (seat + steps) % 4


def partner_of(seat: Seat) -> Seat:
    return left_of(seat, 2)


def side_of(seat: Seat) -> int:
    """0 for North-South, 1 for East-West."""
    return seat % 2


def seat_number(seat: Seat, dealer: Seat) -> int:
    """1 for the dealer's left, up to 4 for the dealer."""
    return (seat - dealer - 1) % 4 + 1
