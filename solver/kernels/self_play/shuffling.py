"""Fresh deals for self-play."""

from solver.kernels.bidding import dealt_deck, must_take_joker
from solver.kernels.bits import count, lowest_index, stream, uniform
from solver.kernels.built import IS_WIDE, JOKER, LANE, WIDTH
from solver.kernels.layout import DEALER, DealState
from solver.native.compiler import kernel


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
