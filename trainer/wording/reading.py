"""A hand reading in words. The terminal and the page both draw `reading_json`."""

from typing import Any

from solver.game.actions import Bid
from solver.game.cards import (
    ACE,
    NO_TRUMP,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUITS,
    TRUMP_LETTERS,
    Card,
    Suit,
    bowers,
    card_code,
    rank_of,
    suit_of,
)
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES
from solver.notation.words.statements import NUMBERS
from solver.results import Decision, Reading
from solver.support.words import capitalised, listed, the_card

MOST_SHOWN = 10  # cards: with the standard deck, seven trumps, and the best of each side suit
NO_CLUES = "No bid or card so far moves a chance by as much as 5 in 100."
HOW_TO_READ = "The figure after 'not' is the chance if that one choice had told you nothing."


def suit_in_question(decision: Decision) -> Suit | None:
    """In round two: that of the call which was made, or else of the best one."""
    actions = [decision.played, *(choice.action for choice in decision.choices)]
    return next((action.suit for action in actions if isinstance(action, Bid) and action.suit is not None), None)


def unseen_cards(reading: Reading) -> list[Card]:
    return [*next(iter(reading.seats.values())).cards]


def key_cards(reading: Reading) -> list[Card]:
    """The trumps and the highest of each side suit, or in no trump its top two. Late in a hand, all that are left."""
    unseen = unseen_cards(reading)
    if len(unseen) <= MOST_SHOWN:
        return unseen
    suits = ([card for card in unseen if suit_of(card, reading.trump) == suit] for suit in SUITS)
    tops = [card for cards in suits for card in cards[: 1 + (reading.trump == NO_TRUMP)]]
    return [card for card in unseen if card in tops or suit_of(card, reading.trump) == reading.trump]


def _trumps_out(position: Position, reading: Reading) -> str:
    """In no trump, the aces."""
    unseen, is_no_trump = unseen_cards(reading), reading.trump == NO_TRUMP
    noun = "ace" if is_no_trump else "trump"
    best = [
        card
        for card in unseen
        if (rank_of(card) == ACE if is_no_trump else suit_of(card, reading.trump) == reading.trump)
    ]
    if not (trumps := [card for card in best if card != position.upcard and card not in position.passed]):
        seen = ["the up-card" if card == position.upcard else "the one that you passed" for card in best]
        return f"No {noun}{f' but {listed(seen)}' if seen else ''} is unseen."
    count, is_one = NUMBERS[len(trumps)], len(trumps) == 1
    # Where some of the seat's own cards or of the play are not told, they may be among these.
    state = "unseen" if position.is_told_in_full(reading.seat) else "not accounted for"
    cards = listed([*map(the_card, trumps)])
    return f"{capitalised(count)} {noun}{' is' if is_one else 's are'} {state}: {cards}."


def _caption(position: Position, reading: Reading) -> str:
    if reading.trump == NO_TRUMP:
        return "The call was no trump." if position.contract else "In no trump."
    suit = SUIT_NAMES[reading.trump]
    if position.contract:
        return f"{suit.capitalize()} are trump."
    is_offered = position.round == 1 and reading.trump == position.turned
    return f"With {suit} as trump{', not counting the up-card' * is_offered}."


def reading_json(position: Position, reading: Reading) -> dict[str, Any]:
    """The other seats go from the left. `suits` are those that may yet be named in round two."""
    position, trump = position.view(reading.seat), reading.trump
    marks = dict.fromkeys(position.rules.deck.trumps(trump), "trump")
    marks |= zip(bowers(trump), ("right", "left"), strict=False)
    key, others = key_cards(reading), reading.seats.values()
    clues = [clue for other in others for clue in other.clues]
    supposed = ["What you supposed is taken as certain."] * bool(position.told.suppose)
    is_open = position.contract is None and position.round == 2
    calls = [*SUITS, *[NO_TRUMP] * position.rules.notrump]
    return {
        "trump": TRUMP_LETTERS[trump],
        "suits": [TRUMP_LETTERS[suit] for suit in calls if is_open and suit != position.turned],
        "caption": _caption(position, reading),
        "seats": [
            {
                "name": SEAT_NAMES[seat],
                "size": other.size,
                "sits_out": other.sits_out,
                "trumps": list(other.trumps),
                "void": {SUIT_LETTERS[suit]: other.void[suit] for suit in SUITS if suit != trump},
            }
            for seat, other in reading.seats.items()
        ],
        "cards": [
            {
                "card": card_code(card),
                "mark": marks.get(card),
                "is_key": card in key,
                "chances": [*(other.cards[card] for other in others), reading.buried(card)],
            }
            for card in unseen_cards(reading)
        ],
        "certain": [*supposed, _trumps_out(position, reading), *(fact for other in others for fact in other.certain)],
        "clues": clues or [NO_CLUES],
        "footnote": HOW_TO_READ * bool(clues),
    }
