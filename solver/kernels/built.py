"""The `packing` that this build was asked for, as constants. Code under `if IS_WIDE` costs the narrow one nothing."""

from solver.game.cards import ACE, JACK
from solver.kernels.packing import NARROW, PACKINGS, WIDE
from solver.native.compiler import CONSTANTS

PACKING = PACKINGS[CONSTANTS.get("slots", NARROW.slots)]
SLOTS, LANES, WIDTH, MOST_TRUMPS, _LOWEST_RANK = PACKING
IS_WIDE, HIDDEN = PACKING is WIDE, PACKING.hidden

LANE, TRUMPS = (1 << WIDTH) - 1, (1 << MOST_TRUMPS) - 1
EVERY_SUIT = sum(1 << WIDTH * lane for lane in range(LANES))  # times a rank's bit: that rank in every lane
IN_SUITS = TRUMPS * EVERY_SUIT  # all but the bits that stop carries
JACK_BIT, ACE_BIT = JACK - _LOWEST_RANK, ACE - _LOWEST_RANK
SECOND_BIT, TOP_BIT = MOST_TRUMPS - 2, MOST_TRUMPS - 1  # of trump: the bowers, or with a joker the right and it
FOUR_SUITS = (1 << 4 * WIDTH) - 1
LOW_CARDS = ((1 << JACK_BIT) - 1) * EVERY_SUIT & FOUR_SUITS  # as dealt: those below the jack
JOKER = 1 << 4 * WIDTH  # as dealt

LED = 4 * SLOTS  # in a history, the mark of a lead
