"""The keys of a hand file that tell the play and its result: `play`, `won` and `tricks`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solver.game.cards import CARDS, Deck, Suit
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.position import Position
from solver.game.rules import TRICKS
from solver.game.seats import Seat, side_of
from solver.notation.forgotten import ANYONE, Laid
from solver.notation.handfile.blocks import Block
from solver.notation.handfile.keys import Entry
from solver.notation.record import Hand
from solver.notation.replay import in_trick
from solver.notation.text import plain, quote
from solver.notation.words.described import parse_blanks
from solver.notation.words.results import parse_result
from solver.notation.words.seats import Seating

_WHO_PLAYS = {
    2: "two play when both sides go alone",
    3: "three play when one goes alone",
    4: "four play when nobody goes alone",
}
_COMPASS = "(?:[nesw]|north|east|south|west)"
_BY = re.compile(r"(?i)\s*(.+?) (?:led|leads?|play(?:s|ed)?) (.+)")


def read_play(entry: Entry, position: Position, seating: Seating) -> Iterator[Laid]:
    size = len(position.tricks[0].seats) if position.contract else 0
    trump = position.turned if position.trump is None else position.trump
    deck = position.rules.deck
    groups: list[list[Laid]] = []
    for text, line in entry.pieces:
        for part in re.split("[/;|]", text):
            between_commas: list[list[Laid]] = []
            for piece in filter(str.strip, part.split(",")):
                if len(between_commas) + len(groups) > len(CARDS):
                    raise UnreadableError("There are more cards here than in the deck.", "Check the play.", line=line)
                try:
                    between_commas.append(_read_cards(piece, line, trump, deck, seating))
                except InputError as error:
                    before = sum(map(len, [*between_commas, *groups])) + _readable(piece, trump, deck)
                    error.cause += in_trick(position, before)
                    raise error.at(line=line) from None
            if all(len(cards) <= 1 for cards in between_commas):
                between_commas = [[card for cards in between_commas for card in cards]]
            groups += filter(None, between_commas)
    count = 0
    for cards in groups:
        # A card left out of a trick would shift every later card to the wrong player.
        if size and count % size == 0 and len(cards) in {3, 4, 5} - {size} and cards is not groups[-1]:
            cause = f"Trick {count // size + 1} has {len(cards)} cards, but {_WHO_PLAYS[size]}."
            fix = "Check the trick, and the bids." + " Write ? for a card that is forgotten." * (len(cards) < size)
            raise IllegalError(cause, fix, line=cards[0].line)
        count += len(cards)
        yield from cards


def _read_cards(text: str, line: int | None, trump: Suit, deck: Deck, seating: Seating) -> list[Laid]:
    """`partner led AS` also says who played the first of them."""
    by = _BY.fullmatch(text) if " l" in text.lower() or " p" in text.lower() else None
    cards = [Laid(blank, line) for blank in parse_blanks(by[2] if by else text, trump, deck)]
    return [cards[0]._replace(seat=seating.one(by[1])), *cards[1:]] if by and cards else cards


def _readable(text: str, trump: Suit, deck: Deck) -> int:
    """How many cards come before the first word that is not one."""
    count = 0
    with suppress(InputError):
        for word in text.split()[: len(CARDS)]:
            count += len(parse_blanks(word, trump, deck))
    return count


def parse_won(text: str, seating: Seating) -> list[frozenset[Seat]]:
    """For each trick, who may have taken it: a player, a side, or anyone."""
    text = plain(text).strip(" .")
    names = [name.strip() for name in re.split("[,;/|]", text)]
    if re.fullmatch(rf"(?i){_COMPASS}(?: +{_COMPASS})+", text):  # so `W E` is not 'we', nor `N S` a side
        names = text.split()
    elif len(names) == 1:
        with suppress(InputError):
            return [seating.some(text)]
        names = list(text) if re.fullmatch("[NESW?]{3,5}|[1-4?]{2,5}", text) else text.split()
    if len(names) > TRICKS:
        raise UnreadableError(f"A hand has five tricks, but 'won' lists {len(names)}.", "Name one winner for each.")
    won = [ANYONE if name in ("?", "") else seating.some(name) for name in names]
    while won and won[-1] == ANYONE:
        won.pop()
    return won


def with_result(block: Block, hand: Hand, won: list[frozenset[Seat]]) -> Hand:
    """Scored by `tricks`, or by `won` where the play could not be followed to its end."""
    position, entry = hand.position, block.given("tricks")
    if position is None or not (entry or won):
        return hand
    if (contract := position.contract) is None:
        raise IllegalError("The makers' tricks are given, but nobody has made trump.", "Give 'maker', or the bids.")
    side = side_of(contract.maker)
    takers = [{side_of(trick.winner)} for trick in position.tricks if trick.is_complete]
    takers += [{*map(side_of, seats)} for seats in won[len(takers) :]]
    able = range(takers.count({side}), TRICKS + 1 - takers.count({1 - side}))
    if entry is None:
        is_told = len(able) == 1 and not hand.is_finished
        return hand.changed(told=replace(position.told, tricks=able[0])).with_result() if is_told else hand
    with entry.blamed() as text:
        said = parse_result(text, position)
        counts = [count for count in said if count in able]
        if not counts and not hand.renege:
            shown = " to ".join(map(str, dict.fromkeys([able[0], able[-1]])))
            raise IllegalError(
                f"{quote(f'tricks: {text}')} and {quote('won' if won else 'play')} cannot both be true:"
                f" by that, the makers took {shown}.",
                "Change one of them. 'tricks' counts those of the side that made trump.",
            )
    if position.maker_tricks is not None or hand.renege:
        return hand
    if len(said) > 1:
        return replace(hand, conceded=position.maker_points(counts[0]))
    return replace(hand, conceded=0).changed(told=replace(position.told, tricks=counts[0])).with_result()
