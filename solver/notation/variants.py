"""Kinds of euchre that are not played here, refused by name."""

import re

from solver.game.errors import UnreadableError

JOKER = "a joker"
LARGE_DECK = "28 or 32 cards"
NO_TRUMP = "no trump"
DEFEND_ALONE = "defend alone"
PARTNERS_BEST = "partner's best"
BID_EUCHRE = "Bid Euchre"

_SPELLINGS = {
    JOKER: r"jokers?|benny|best bower|25[ -]?cards?",
    LARGE_DECK: r"(28|32|33)[ -]?cards?",
    NO_TRUMP: r"no[ _-]?trumps?|nt",
    DEFEND_ALONE: r"defend(s|ing|er)?[ _-]?alone|(lone|alone) defen[dcs]\w*",
    PARTNERS_BEST: r"(partner'?s?|call for)[ _-]?best",
    BID_EUCHRE: r"bid[ _-]?euchre",
}


def refusal(variant: str, evidence: str = "This hand") -> UnreadableError:
    return UnreadableError(
        f"{evidence} belongs to a variant that is not supported: {variant}.",
        "Only four-handed euchre with 24 cards, nine to ace, can be analysed.",
    )


def refuse_named(words: str) -> None:
    """Raise if lower-case `words` name a variant."""
    for variant, spelling in _SPELLINGS.items():
        if found := re.search(rf"\b({spelling})\b", words):
            raise refusal(variant, f"'{found[0]}'")
