"""Cards and actions as the kernels number them: see `solver.kernels.packing`."""

from functools import cache

from solver.game.actions import Action, Bid, Under
from solver.game.cards import (
    JOKER,
    NINES_AND_TENS,
    NO_TRUMP,
    SUITS,
    UNKNOWN,
    Card,
    Deck,
    Suit,
    next_suit,
    printed_suit,
    rank_of,
)
from solver.game.rules import Rules
from solver.kernels.layout import GIVEN, NO_SUIT, PASS, PLAY_ALONE, REDEAL, UNDER
from solver.kernels.packing import Packing, packing_for


@cache
def suit_order(first: Suit, is_mirrored: bool = False) -> tuple[Suit, ...]:
    """The suit in each lane of a set of cards."""
    greens = [suit for suit in SUITS if suit not in (first, next_suit(first))]
    return (first, next_suit(first), *(greens[::-1] if is_mirrored else greens))


def action_numbers(turned: Suit, rules: Rules) -> dict[Action, int]:
    """In the dealt layout, with an up-card of that suit."""
    return _action_numbers(turned, rules.deck, packing_for(rules))


@cache
def _action_numbers(turned: Suit, deck: Deck, packing: Packing) -> dict[Action, int]:
    lane = {suit: place for place, suit in enumerate(suit_order(turned))}
    numbers: dict[Action, int] = {
        card: 4 * packing.width if card == JOKER else _side_bit(card, lane[printed_suit(card)], packing)
        for card in deck
    }
    for bid in Bid:
        numbers[bid] = 1 + 2 * lane.get(turned if bid.suit is None else bid.suit, NO_SUIT) + bid.is_alone
    for swap in Under.choices(NINES_AND_TENS):
        numbers[swap] = UNDER | sum(1 << numbers[card] for card in swap.cards) << GIVEN
    answers = dict.fromkeys((Bid.DEFEND_ALONE, Bid.TAKE_OVER), PLAY_ALONE)
    return numbers | answers | {Bid.PASS: PASS, Bid.REDEAL: REDEAL, UNKNOWN: packing.hidden}


def _side_bit(card: Card, lane: int, packing: Packing) -> int:
    return packing.width * lane + rank_of(card) - packing.lowest_rank


@cache
def play_numbers(turned: Suit, trump: Suit, deck: Deck, packing: Packing, is_mirrored: bool = False) -> dict[Card, int]:
    """Each card's bit number in the play layout."""
    dealt = suit_order(turned, is_mirrored)
    if trump == NO_TRUMP:
        suits = (NO_TRUMP, *dealt)
    else:
        suits = (trump, next_suit(trump), *(suit for suit in dealt if suit not in (trump, next_suit(trump))))
    trumps = {card: packing.most_trumps - 1 - place for place, card in enumerate(deck.trumps(trump))}
    return {
        card: _side_bit(card, suits.index(printed_suit(card)), packing) for card in deck if card not in trumps
    } | trumps
