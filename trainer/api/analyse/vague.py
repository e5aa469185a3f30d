"""Cards told in part, as a setup spells them: a short code for each kind on the page's deck, and words for the rest."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from solver.game.cards import SUIT_LETTERS, SUIT_NAMES, SUITS, Card, Deck, Suit, card_code
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.told import ANY_CARD, Blank, Part
from solver.notation.words import kinds
from solver.notation.words.described import parse_blank, parse_hand
from solver.notation.words.upcards import parse_upcard, upcard_of

FORGOTTEN = "?"
MORE = "+"  # in a hand: one more card of the kind before it, such as a doubleton
KEPT = "upcard"  # in a dealer's hand: the other four are those kept with the up-card


@cache
def _short_parts(trump: Suit, deck: Deck) -> dict[str, Part]:
    parts = {"x": kinds.unranked("small", "", trump, deck), FORGOTTEN: kinds.ANY_PART}
    for letter, name, suit in zip(SUIT_LETTERS, SUIT_NAMES, SUITS, strict=True):
        parts |= {f"x{letter}": kinds.unranked("small", name, trump, deck), f"?{letter}": kinds.any_printed(suit, deck)}
    return parts


@cache
def short_blanks(trump: Suit, deck: Deck) -> dict[str, Blank]:
    """For a card laid down. Here `?H` is any card that follows hearts, since that is what a player recalls."""
    following = {f"?{SUIT_LETTERS[suit]}": kinds.unranked("any", SUIT_NAMES[suit], trump, deck) for suit in SUITS}
    blanks = {code: kinds.as_blank(part, trump, deck) for code, part in (_short_parts(trump, deck) | following).items()}
    return blanks | {FORGOTTEN: ANY_CARD}


def read_parts(codes: Sequence[str], trump: Suit, deck: Deck) -> list[Part]:
    short = _short_parts(trump, deck)
    found = (
        [short[code]] if code in short else parse_hand(code, trump, trump, deck=deck).parts
        for code in codes
        if code != MORE
    )
    return [part for parts in found for part in parts]


def part_codes(parts: Sequence[Part], likely: Suit, deck: Deck) -> tuple[list[str], Suit | None]:
    """A code or `MORE` for each card, then any words on the hand's shape; and the trump that they are told by."""
    parts = sorted(parts, key=lambda part: part.size == 0)
    for trump in dict.fromkeys([likely, *SUITS]) if parts else ():
        short = {part: code for code, part in _short_parts(trump, deck).items()}
        codes = [code for part in parts for code in (short.get(part, part.words), *[MORE] * (part.size - 1))]
        with suppress(InputError):
            if read_parts(codes, trump, deck) == parts:
                return codes, trump
    return [kinds.either(kinds.cards_of(part)).words for part in parts for _ in range(part.size)], None


def read_blank(code: str, trump: Suit, deck: Deck) -> Blank:
    return short_blanks(trump, deck).get(code) or parse_blank(code, trump, deck)


def blank_code(blank: Blank, trump: Suit, deck: Deck) -> str:
    for code, short in short_blanks(trump, deck).items():
        if short.words == blank.words:
            return code
    return kinds.either(blank.cards).words if blank.words in short_blanks(trump, deck) else blank.words


def read_upcard(code: str, deck: Deck) -> tuple[Card, Blank | None]:
    if len(code) == 2 and code[0] == "x" and code[1] in SUIT_LETTERS:
        return upcard_of(short_blanks(SUIT_LETTERS.index(code[1]), deck)[code], deck)
    return parse_upcard(code, deck=deck)


def upcard_code(position: Position) -> str:
    if not (blank := position.told.upcard):
        return card_code(position.upcard)
    suit = position.turned
    small = f"x{SUIT_LETTERS[suit]}"
    return (
        small
        if blank.cards == short_blanks(suit, position.rules.deck)[small].cards
        else kinds.either(blank.cards).words
    )
