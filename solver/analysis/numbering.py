"""Cards and actions as the kernels number them: see `solver.kernels.layout`."""

from functools import cache

from solver.game.actions import Action, Bid, Under
from solver.game.cards import DECK, NINES_AND_TENS, SUITS, UNKNOWN, Suit, next_suit, printed_suit, rank_of
from solver.kernels.layout import DEFEND, GIVEN, HIDDEN_DISCARD, PASS, REDEAL, UNDER


@cache
def suit_order(first: Suit) -> tuple[Suit, ...]:
    """The suit in each byte of a set of cards."""
    return (first, next_suit(first), *(suit for suit in SUITS if suit not in (first, next_suit(first))))


@cache
def action_numbers(turned: Suit) -> dict[Action, int]:
    """In the dealt layout, with an up-card of that suit."""
    byte = suit_order(turned).index
    numbers: dict[Action, int] = {card: 8 * byte(printed_suit(card)) + rank_of(card) for card in DECK}
    for bid in Bid:
        numbers[bid] = 1 + 2 * byte(turned if bid.suit is None else bid.suit) + bid.is_alone
    for swap in Under.choices(NINES_AND_TENS):
        numbers[swap] = UNDER | sum(1 << numbers[card] for card in swap.cards) << GIVEN
    return numbers | {Bid.PASS: PASS, Bid.DEFEND_ALONE: DEFEND, Bid.REDEAL: REDEAL, UNKNOWN: HIDDEN_DISCARD}
