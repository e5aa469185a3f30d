"""Tricks in the lanes of a vector.

In a lane, a card is its bit number less 8, in seven bits: trumps are then highest, the suit is in SUIT_CODE, and the
blanks of a partner sitting out make a fourth side suit that is never led.
"""

from solver.kernels.bits import lowest_index
from solver.kernels.lanes import Cards, Flags, above, but_not, everywhere, missing, where, xor
from solver.native.compiler import inline

SUIT_CODE, RANKS = 0x18, 8
BLANK = 1 << 32


@inline
def as_byte(cards: int) -> int:
    return (lowest_index(cards | BLANK) - 8) & 0x7F


@inline
def as_word(hand: int) -> int:
    rest = hand & (hand - 1)
    return as_byte(hand) | as_byte(rest) << 8 | as_byte(rest & (rest - 1)) << 16


@inline
def power(card: Cards, lead: Cards) -> Cards:
    """The highest takes the trick: this gives the suit led the top code, below only trumps."""
    return xor(card, missing(lead, everywhere(SUIT_CODE)))


@inline
def higher(left: Cards, right: Cards) -> Cards:
    return where(above(left, right), left, right)


@inline
def follows(card: Cards, lead: Cards) -> Flags:
    return above(everywhere(RANKS), xor(card, lead))


@inline
def odd_pair_wins(lead: Cards, first: Cards, second: Cards, third: Cards, fourth: Cards) -> Flags:
    """Whether the first or third card takes a trick in which `lead` was led."""
    return above(higher(power(first, lead), power(third, lead)), higher(power(second, lead), power(fourth, lead)))


@inline
def reneges(card: Cards, kept: Cards, lead: Cards) -> Flags:
    return but_not(follows(kept, lead), follows(card, lead))
