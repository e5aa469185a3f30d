"""Fresh deals for self-play."""

from solver.kernels.bits import stream, uniform
from solver.kernels.layout import EVERY_SUIT, DealState
from solver.native.compiler import kernel


@kernel
def shuffle(state: DealState, seed: int) -> None:
    """Deals a state that has only its rules and needs filled in."""
    state.luck = stream(seed, -1)
    state.upcard = 1 << int(6 * uniform(seed, 0))
    taken, draw = state.upcard, 0
    for place in range(20):
        card = taken
        while card & taken:
            draw += 1
            number = int(24 * uniform(seed, draw))
            card = 1 << (8 * (number // 6) + number % 6)
        taken |= card
        state.hands[place & 3] |= card
    state.kitty = 0x3F * EVERY_SUIT & ~taken
