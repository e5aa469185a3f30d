"""The two ways in which the kernels pack a set of cards into an integer. Each is compiled by itself.

Every suit has a lane of bits, a higher bit beating a lower one, with room above to stop a carry. Hands change from the
dealt layout to the play layout when trump is named.

    narrow: the 24 cards, a byte to a suit
      dealt   up-card's suit, next, green, green           9 T J Q K A
      play    trump, next, green, green                    trump: 9 T Q K A left right

    wide: any deck and all the other euchres, 12 bits to a suit
      dealt   up-card's suit, next, green, green, joker    7 8 9 T J Q K A
      play    trump, next, green, green                    trump: 7 8 9 T Q K A left right joker, up against the top
              or with no trump: none, then the four suits as dealt
"""

from typing import NamedTuple

from solver.game.cards import NINE, SEVEN
from solver.game.rules import Rules


class Packing(NamedTuple):
    slots: int  # bit numbers that a card can have
    lanes: int
    width: int  # of a lane
    most_trumps: int
    lowest_rank: int  # that of a lane's first bit

    @property
    def hidden(self) -> int:
        """The action of discarding or passing a card unseen: a bit that is no card."""
        return self.lanes * self.width - 1


NARROW, WIDE = Packing(32, 4, 8, 7, NINE), Packing(64, 5, 12, 10, SEVEN)
PACKINGS = {each.slots: each for each in (NARROW, WIDE)}


def packing_for(rules: Rules) -> Packing:
    return WIDE if rules.is_variant else NARROW
