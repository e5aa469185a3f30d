"""Which deck a Trickster export was dealt from, and its joker: `JH`, where the jack of hearts is `HJ`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from solver.game.cards import DECK_SIZES, HAND_SIZE, JOKER, RANK_LETTERS, STANDARD_DECK, Card, Deck
from solver.game.errors import InputError
from solver.game.seats import SEATS
from solver.notation import variants
from solver.notation.handfile.keys import Entry
from solver.notation.trickster.tags import Export
from solver.notation.words.cards import parse_cards

_LISTS = ("undealt", "cardsadded", "cardsremoved", "cardspassed", "play")
_CARD = re.compile(rf"[CDHS](?:10|[{RANK_LETTERS}?X])|(?P<turned>(?:10|[{RANK_LETTERS}])[CDHS])")
_DEALT = len(SEATS) * HAND_SIZE


def _entries(export: Export) -> Iterator[Entry]:
    return (entry for name in _LISTS for entry in export.tags.get(name, []))


def spell_joker(export: Export) -> None:
    """As `B`, unless the export was retyped with every rank first."""
    turned = {found["turned"] for entry in _entries(export) for found in _CARD.finditer(entry.text)} - {None}
    for entry in _entries(export) if turned == {"JH"} else ():
        entry.pieces[:] = [
            (_CARD.sub(lambda found: " B " if found["turned"] else found[0], text), line) for text, line in entry.pieces
        ]


def deck_dealt(export: Export, named: Deck, hands: list[list[Card]], kitty: list[Card]) -> Deck:
    """The one `named` in the options, unless the cards show another."""
    seen = {*kitty}.union(*hands)
    for text in (text for entry in _entries(export) for text, _ in entry.pieces):
        with suppress(InputError):
            seen.update(parse_cards(text.rpartition(":")[2], unknown=True))
    count, has_joker = _DEALT + len(kitty), JOKER in seen
    if seen >= {*STANDARD_DECK} and count == len(STANDARD_DECK) and not has_joker:
        return STANDARD_DECK
    if count > len(named):
        size = count - count % len(SEATS)
        if size not in DECK_SIZES or count - size > 1:
            raise variants.refusal(f"a {count}-card deck", "A kitty of that size")
        return Deck(size, has_joker or count > size)
    return Deck(named.size, named.has_joker or has_joker)
