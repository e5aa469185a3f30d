"""What a player might remember, or be asked, about the cards that were left out."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.analysis.partial.completions import Completion
from solver.analysis.partial.roles import kinds
from solver.game.cards import (
    ACE,
    CARDS,
    JOKER,
    NO_TRUMP,
    SUIT_NAMES,
    SUITS,
    UNKNOWN,
    Card,
    Deck,
    Suit,
    card_label,
    printed_suit,
    rank_name,
    rank_of,
    sort_cards,
    strength,
    suit_of,
)
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES
from solver.support.words import NUMBER_WORDS, the_card

_NOT = {"is": "is not", "are": "are not", "was": "was not", "has": "does not have", "had been": "had not been"}


class Fact(NamedTuple):
    subject: str
    verb: str
    rest: str
    opposite: str = ""  # in place of the verb and the rest, where 'not' would read badly

    def words(self, is_true: bool = True) -> str:
        if self.opposite and not is_true:
            return f"{self.subject} {self.opposite}"
        return f"{self.subject} {self.verb if is_true else _NOT[self.verb]} {self.rest}"


def _a_suit(card: Card, trump: Suit | None) -> str:
    suit = suit_of(card, trump)
    return "a trump" if suit == trump or card == JOKER else f"a {SUIT_NAMES[suit][:-1]}"


def _of_card(subject: str, verb: str, card: Card, trump: Suit | None, deck: Deck) -> Iterator[Fact]:
    yield Fact(subject, verb, _a_suit(card, trump))
    if trump is not None and suit_of(card, trump) == trump:
        for lower in deck.trumps(trump)[1:-1]:
            if strength(card, trump) >= strength(lower, trump):
                yield Fact(subject, verb, f"{card_label(lower)} or a higher trump")
    yield Fact(subject, verb, the_card(card))


def _of_hand(view: Position, completion: Completion, trump: Suit | None) -> Iterator[Fact]:
    hand, told = completion.position.hand(view.turn), kinds(view, completion)
    for words, cards in told.items():
        if len(cards) == 1:
            yield from _of_card(f"the {words}", "is", cards[0], trump, view.rules.deck)
        elif len({suit_of(card, trump) for card in cards}) == 1 and words.endswith(("card", "ace", "king")):
            yield Fact(f"the {NUMBER_WORDS[len(cards)]} {words}s", "are", "of one suit", "are of different suits")
    suits = [suit_of(card, trump) for card in hand if card != JOKER or trump is not None]
    for suit in SUITS:
        name = "trumps" if suit == trump else SUIT_NAMES[suit]
        for count in range(1, suits.count(suit) + 1):
            fewer = f"has at most one {name[:-1]}" if count == 2 else f"has fewer than {NUMBER_WORDS[count]} {name}"
            some = f"{NUMBER_WORDS[count]} or more {name}"
            yield Fact("the hand", "has", *((some, fewer) if count > 1 else (f"a {name[:-1]}", f"has no {name}")))
    if len(set(suits)) > 2:
        yield Fact("the hand", "has", "three suits or more", "has at most two suits")
    if len(set(suits)) == len(SUITS):
        yield Fact("the hand", "has", "all four suits", "has a void")
    aces = sum(rank_of(card) == ACE and printed_suit(card) != trump for card in hand)
    counts = ("an ace", "two aces", "three aces") if trump == NO_TRUMP else ("an off-suit ace", "two off-suit aces")
    yield from (Fact("the hand", "has", words) for words in counts[:aces])
    yield from (Fact("the hand", "has", the_card(card)) for cards in told.values() for card in cards)


def _forgotten(view: Position, position: Position) -> Iterator[tuple[str, Card]]:
    """Each card laid down that the record lacks."""
    if view.discard == UNKNOWN and position.discard not in (None, UNKNOWN):
        yield "the discard", position.discard
    for giver, blank, card in zip(view.passers, view.passed, position.passed, strict=False):
        if blank != card:
            yield f"the card that {SEAT_NAMES[giver]} passed", card
    for number, (told, trick) in enumerate(zip(view.tricks, position.tricks, strict=True), 1):
        for seat, blank, card in zip(trick.seats, told.cards, trick.cards, strict=False):
            if blank == UNKNOWN:
                yield f"{SEAT_NAMES[seat]}'s card in trick {number}", card


def facts(view: Position, completion: Completion, trump: Suit | None) -> Iterator[Fact]:
    """Those true of one completion, the plainest first. `trump` may be a suit that is only in question."""
    position = completion.position
    if view.upcard not in CARDS:
        yield Fact("the up-card", "is", f"the {rank_name(position.upcard)}")
        yield from _of_card("the up-card", "is", position.upcard, trump, view.rules.deck)
    if position.hand(view.turn) != view.hand(view.turn):
        yield from _of_hand(view, completion, trump)
    for subject, card in _forgotten(view, position):
        yield from _of_card(subject, "was", card, trump, view.rules.deck)
    yield from (Fact(the_card(card), "had been", "played") for card in position.plays if card not in view.plays)


def told_in_full(view: Position, position: Position) -> str:
    """What a completion adds to the record, to follow 'is best'."""
    seat, trump = view.turn, view.turned if position.trump is None else position.trump
    held = []
    if position.held(seat) - view.held(seat) - {position.upcard, *position.passed}:
        held.append(" ".join(map(card_label, sort_cards(position.held(seat), trump))))
    if view.upcard not in CARDS:
        held.append(f"{card_label(position.upcard)} turned up")
    laid = list(_forgotten(view, position))
    if len(laid) > 2:
        gaps = "the forgotten cards, in order, were " + " ".join(card_label(card) for _, card in laid)
    else:
        gaps = " and ".join(f"{subject} was {the_card(card)}" for subject, card in laid)
    return ", ".join([f"with {' and '.join(held)}"] * bool(held) + [f"if {gaps}"] * bool(gaps))
