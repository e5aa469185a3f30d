"""Named bit tricks on sets of cards, and random numbers that need no state."""

from llvmlite import ir

from solver.kernels.built import EVERY_SUIT, IN_SUITS, IS_WIDE, LANE, TRUMPS, WIDTH
from solver.native.compiler import inline, instruction

_DOUBLINGS = 4 if IS_WIDE else 3  # of a step, to cross a lane
_WORD = ir.IntType(64)
_NEVER_ZERO = ir.IntType(1)(1)


@instruction(lambda builder, cards: builder.ctpop(cards))
def count(cards: int) -> int:
    return cards.bit_count()


@instruction(lambda builder, cards: builder.cttz(cards, _NEVER_ZERO))
def lowest_index(cards: int) -> int:
    """The bit number of the lowest card in a set that is not empty."""
    return (cards & -cards).bit_length() - 1


@instruction(lambda builder, cards: builder.xor(builder.ctlz(cards, _NEVER_ZERO), _WORD(63)))
def highest_index(cards: int) -> int:
    """The bit number of the highest card in a set that is not empty."""
    return cards.bit_length() - 1


def _select(builder: ir.IRBuilder, condition: ir.Value, yes: ir.Value, no: ir.Value) -> ir.Value:
    chosen = builder.select(builder.icmp_signed("!=", condition, _WORD(0)), yes, no)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


@instruction(_select)
def if_any(cards: int, yes: int, no: int) -> int:
    """With no branch, which the processor would often guess wrongly."""
    return yes if cards else no


@inline
def lane_of(index: int) -> int:
    """That of a bit number. The product divides by 12."""
    return index * 43 >> 9 if IS_WIDE else index >> 3


@inline
def in_lane(cards: int, lane: int) -> int:
    return cards >> WIDTH * lane & LANE


@inline
def whole_suit(card: int) -> int:
    return LANE << WIDTH * lane_of(lowest_index(card))


@inline
def beaters(card: int) -> int:
    """Every card that takes a trick from `card`."""
    return (~IN_SUITS - (card << 1)) & IN_SUITS | if_any(card & TRUMPS, 0, TRUMPS)


@inline
def playable(hand: int, led_suit: int) -> int:
    following = hand & led_suit
    return if_any(following, following, hand)


@inline
def lowest_of_runs(cards: int, live: int) -> int:
    """One of each run of cards that touch, and so play alike."""
    # The carry jumps the gaps left by dead cards, and lands on the next live card up.
    return cards & ~((cards << 1) + (~live & IN_SUITS))


@inline
def highest_of_runs(cards: int, live: int) -> int:
    """The other end of each."""
    below, dead = (cards >> 1) & IN_SUITS, ~live & IN_SUITS
    for power in range(_DOUBLINGS):
        below |= (below & dead) >> (1 << power)
        dead &= dead << (1 << power)
    return cards & ~below


@inline
def up_to_top(cards: int) -> int:
    """In each suit, the highest of `cards` and every card below it."""
    for power in range(_DOUBLINGS):
        cards |= (cards >> (1 << power)) & (LANE >> (1 << power)) * EVERY_SUIT
    return cards


@inline
def top_cards(cards: int) -> int:
    """The highest card of each suit."""
    return cards & ~(up_to_top(cards) >> 1)


def _splitmix(builder: ir.IRBuilder, seed: ir.Value, index: ir.Value) -> ir.Value:
    value = builder.add(seed, builder.mul(builder.add(index, _WORD(1)), _WORD(0x9E3779B97F4A7C15)))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        value = builder.mul(builder.xor(value, builder.lshr(value, _WORD(shift))), _WORD(factor))
    return value


@instruction(_splitmix)
def stream(seed: int, index: int) -> int:
    """Number `index` of the SplitMix64 sequence from `seed`: itself a seed for an independent stream."""
    raise NotImplementedError


@inline
def uniform(seed: int, index: int) -> float:
    """In [0, 1)."""
    return (stream(seed, index) & (2**52 - 1)) * 2.0**-52
