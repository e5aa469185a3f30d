"""The rules of bidding, compiled: which bids are legal, and the cards that they depend on."""

from solver.kernels.bits import count, in_lane, lane_of, lowest_index
from solver.kernels.built import ACE_BIT, EVERY_SUIT, FOUR_SUITS, IS_WIDE, JACK_BIT, JOKER, LANE, LOW_CARDS, WIDTH
from solver.kernels.encoding import (
    CANADIAN,
    EIGHTS,
    FARMER,
    GO_UNDER,
    HAS_JOKER,
    JOKER_IS_NAMED,
    NATURAL,
    NATURAL_PICKUP,
    NO_ACE_NO_FACE,
    NO_STICK,
    NOTRUMP,
    SEVENS,
)
from solver.kernels.layout import ANSWERING, DEALER, NO_SUIT, NO_TRUMP_CALL, PASS, PLAY_ALONE, REDEAL, UNDER, DealState
from solver.native.compiler import inline, kernel

MAY_PASS, MAY_ORDER, MAY_ORDER_ALONE, MAY_NAME = 1 << PASS, 0b10, 0b100, 0b111111000
TWO_LANES, BELOW_JACK = (1 << 2 * WIDTH) - 1, (1 << JACK_BIT) - 1


@inline
def dealt_deck(state: DealState) -> int:
    left_out = (state.rules & EIGHTS == 0) + (state.rules & SEVENS == 0) if IS_WIDE else 0
    suit = (2 << ACE_BIT) - (1 << left_out)
    return suit * EVERY_SUIT & FOUR_SUITS | (JOKER if IS_WIDE and state.rules & HAS_JOKER else 0)


@inline
def must_take_joker(state: DealState) -> bool:
    """The dealer has named its suit unseen, and has only to say whether alone."""
    return bool(IS_WIDE and state.upcard == JOKER and state.rules & JOKER_IS_NAMED != 0)


@inline
def exchanged(cards: int, lane: int) -> int:
    """With a lane and the next one changing places."""
    differing = (cards ^ cards >> WIDTH) & LANE << WIDTH * lane
    return cards ^ differing ^ differing << WIDTH


@inline
def as_seen(state: DealState, cards: int) -> int:
    """With the green suits exchanged, if the member is a mirrored one. Doing it again undoes it."""
    return exchanged(cards, 2) if state.member & 1 else cards


@kernel
def relabel(state: DealState, cards: int, trump: int) -> int:
    """From the dealt layout to the play layout."""
    if IS_WIDE and trump == NO_SUIT:
        return as_seen(state, cards) << WIDTH
    joker, cards = cards & JOKER != 0 if IS_WIDE else False, cards & FOUR_SUITS
    # With a green suit as trump, the other one is next, and there is no order left to mirror.
    cards = cards >> 2 * WIDTH | (cards & TWO_LANES) << 2 * WIDTH if trump & 2 else as_seen(state, cards)
    if trump & 1:
        cards = exchanged(cards, 0)
    bowers = (cards >> JACK_BIT & 1) << ACE_BIT + 1 | (cards >> (WIDTH + JACK_BIT) & 1) << ACE_BIT
    trumps = cards & BELOW_JACK | (cards & 0b1110 << JACK_BIT) >> 1 | bowers
    if IS_WIDE:
        trumps = trumps | joker << ACE_BIT + 2 if state.rules & HAS_JOKER else trumps << 1
    return cards & ~(LANE | 1 << WIDTH + JACK_BIT) | trumps


@inline
def natural_calls(hand: int) -> int:
    """Both calls of each suit that is printed on a card in the hand."""
    calls = 0
    for suit in range(4):
        calls |= 0b110 << 2 * suit if in_lane(hand, suit) else 0
    return calls


@inline
def before_first_bid(state: DealState, hand: int) -> int:
    lows, aces = count(hand & LOW_CARDS), count(hand & EVERY_SUIT << ACE_BIT)
    may_swap = state.rules & GO_UNDER != 0 and lows >= 3 and not state.went_under
    is_poor = state.rules & FARMER != 0 and lows + min(aces, 1) == 5
    is_poor |= IS_WIDE and state.rules & NO_ACE_NO_FACE != 0 and lows == 5
    return may_swap << UNDER | (is_poor and not state.went_under >> state.turn & 1) << REDEAL


@kernel
def legal_bids(state: DealState) -> int:
    """A bit for each."""
    if state.phase == ANSWERING:
        return MAY_PASS | 1 << PLAY_ALONE
    if must_take_joker(state):
        return MAY_ORDER | MAY_ORDER_ALONE
    turn, rules, hand = state.turn, state.rules, state.hands[state.turn]
    if state.passes < 4:
        calls = MAY_ORDER_ALONE | (0 if turn == 1 and rules & CANADIAN else MAY_ORDER)
        if rules & NATURAL or (rules & NATURAL_PICKUP and turn == DEALER):
            calls &= natural_calls(hand)
        return MAY_PASS | calls | before_first_bid(state, hand)
    calls = MAY_NAME & natural_calls(hand) if rules & NATURAL else MAY_NAME
    no_trump = 0b11 << NO_TRUMP_CALL if IS_WIDE and rules & NOTRUMP else 0
    if turn != DEALER or rules & NO_STICK:
        return MAY_PASS | calls | no_trump
    return (calls if calls else MAY_NAME) | no_trump


@kernel
def usual_three(state: DealState, hand: int) -> int:
    """What to give when going under with more than three nines and tens: trumps on offer and long suits are kept."""
    hand = as_seen(state, hand)
    given = hand & LOW_CARDS
    while count(given) > 3:
        kept, best, rest = 0, -1, given
        while rest:
            index = lowest_index(rest)
            merit = 16 * (index < WIDTH) + 2 * count(in_lane(hand, lane_of(index))) + (index & 1)
            kept, best = (1 << index, merit) if merit > best else (kept, best)
            rest &= rest - 1
        given ^= kept
    return as_seen(state, given)
