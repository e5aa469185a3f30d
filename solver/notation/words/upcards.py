"""The up-card as people tell it: `9♥`, `a diamond`, `small heart`, or only its rank."""

import re
from contextlib import suppress

from solver.game.cards import (
    JOKER,
    NO_TRUMP,
    STANDARD_DECK,
    SUITS,
    Card,
    Deck,
    Suit,
    next_suit,
    printed_suit,
    some_card,
)
from solver.game.errors import InputError, UnreadableError
from solver.game.told import Blank
from solver.notation.text import plain, quote
from solver.notation.words import kinds
from solver.notation.words.card_words import card_words
from solver.notation.words.cards import named_suit, parse_card
from solver.notation.words.described import parse_blank


def is_no_trump(text: str) -> bool:
    return bool(re.fullmatch(r"no[ -]?trumps?|nt", plain(text).lower().strip(" .")))


def parse_trump(text: str, turned: Suit) -> Suit:
    if is_no_trump(text):
        return NO_TRUMP
    suit = next_suit(turned) if text.lower().strip(" .") == "next" else named_suit(text)
    if suit is None:
        raise UnreadableError(f"{quote(text)} is not a suit.", "Write clubs, diamonds, hearts, spades or next.")
    return suit


def parse_upcard(text: str, suit: Suit | None = None, deck: Deck = STANDARD_DECK) -> tuple[Card, Blank | None]:
    """The card or `some_card`, and what else is known of it. `suit` is for a text that names none."""
    with suppress(InputError):
        return parse_card(text), None
    words = re.sub(r"^(?:an? |any |some |the |\?(?=[cdhs♣♦♥♠]$))", "", plain(text).lower().strip(" ."))
    if (named := named_suit(words)) is not None:
        return some_card(named), None
    if suit is not None:
        if words in ("?", "??", "unknown", "card", "trump"):
            return some_card(suit), None
        sorts = "".join(word.sort for word in card_words(words))
        text = {"x": "small trump", "m": "small trump", "mk": "small trump", "b": "right"}.get(sorts, text)
        text = f"{words} of trump" if re.fullmatch(r"r(\|a?r)*", sorts) else text
    for trump in SUITS if suit is None else [suit]:
        blank = parse_blank(text, trump, deck)
        if {*map(printed_suit, blank.cards)} == {trump} or blank.cards == {JOKER}:
            return upcard_of(blank, deck)
    raise UnreadableError(f"{quote(text)} does not say which suit was turned up.", "Write as in QD or 'a diamond'.")


def upcard_of(blank: Blank, deck: Deck = STANDARD_DECK) -> tuple[Card, Blank | None]:
    """For a blank whose cards are all of one suit."""
    card = min(blank.cards)
    if len(blank.cards) == 1:
        return card, None
    is_any = blank.cards == kinds.cards_of(kinds.any_printed(printed_suit(card), deck))
    return some_card(printed_suit(card)), None if is_any else blank
