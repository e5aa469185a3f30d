"""Fresh deals for self-play."""

from solver.kernels.bidding import dealt_deck, must_take_joker
from solver.kernels.bits import count, lowest_index, stream, uniform
from solver.kernels.built import IS_WIDE, JOKER, LANE, WIDTH
from solver.kernels.encoding import NOTRUMP
from solver.kernels.heuristics import margins
from solver.kernels.layout import DEALER, NO_SUIT, NO_TRUMP_CALL, DealState
from solver.kernels.rules import act
from solver.native.compiler import inline, kernel

NO_TRUMP_DRILLS, ALONE_IN_THEM = 0.2, 0.3  # shares of the deals in which it may be called, and of those


@kernel
def shuffle(state: DealState, seed: int) -> None:
    """Deals a state that has only its rules and needs filled in."""
    deck = dealt_deck(state)
    size, ranks, lowest = count(deck), count(deck & LANE), lowest_index(deck)
    state.luck, turned = stream(seed, -1), int(size * uniform(seed, 0)) >> 2
    state.upcard = JOKER if IS_WIDE and turned == ranks else 1 << lowest + turned
    if must_take_joker(state):
        state.passes = state.turn = DEALER
    taken, draw = state.upcard, 0
    for place in range(20):
        card = taken
        while card & taken:
            draw += 1
            suit, rank = divmod(int(size * uniform(seed, draw)), ranks)
            card = JOKER if IS_WIDE and suit == 4 else 1 << (WIDTH * suit + lowest + rank)
        taken |= card
        state.hands[place & 3] |= card
    state.kitty = deck & ~taken


@inline
def drill_no_trump(state: DealState, seed: int) -> None:
    """Now and then has the best hand for no trump call it. The networks call it too seldom to learn its play."""
    if not IS_WIDE or not state.rules & NOTRUMP or uniform(seed, 0) >= NO_TRUMP_DRILLS:
        return
    caller, best = 0, -1e30
    for seat in range(4):
        state.turn = seat
        merit = margins(state, NO_SUIT)[0] + uniform(seed, 2 + seat)
        caller, best = (seat, merit) if merit > best else (caller, best)
    state.turn, state.passes = caller, 4 + caller
    act(state, NO_TRUMP_CALL + (uniform(seed, 1) < ALONE_IN_THEM))
