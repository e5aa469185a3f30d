"""Fresh deals for self-play."""

from solver.kernels.bits import uniform
from solver.kernels.layout import Table
from solver.native.compiler import kernel


@kernel
def shuffle(table: Table, seed: int) -> None:
    """Deals a table that has only its rules and needs filled in."""
    table.upcard = 1 << int(6 * uniform(seed, 0))
    taken, draw = table.upcard, 0
    for place in range(20):
        card = taken
        while card & taken:
            draw += 1
            number = int(24 * uniform(seed, draw))
            card = 1 << (8 * (number // 6) + number % 6)
        taken |= card
        table.hands[place & 3] |= card
