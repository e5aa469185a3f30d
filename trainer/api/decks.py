"""The cards, as the pages are told of them. They have no list of their own."""

from solver.game.cards import FULL_DECK, JOKER, RANK_LABELS, RANK_LETTERS, RANK_NAMES, STANDARD_DECK, Deck, card_code
from trainer.api.context import Json


def deck_json(deck: Deck) -> Json:
    return {"ranks": [RANK_LETTERS[rank] for rank in deck.ranks], "joker": deck.has_joker}


def known_cards() -> Json:
    """What a page needs before any rules are known, by the names under which its scripts import them."""
    ranks = {RANK_LETTERS[rank]: {"label": RANK_LABELS[rank], "name": RANK_NAMES[rank]} for rank in FULL_DECK.ranks}
    return {"RANKS": ranks, "JOKER": card_code(JOKER), "STANDARD_DECK": deck_json(STANDARD_DECK)}
