"""Kinds of euchre that are not played here, refused by name. One that is added moves to `house_rules`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solver.game.errors import UnreadableError
from solver.notation.text import quote


class Variant(NamedTuple):
    name: str
    spellings: str  # as for a house rule
    egn: str = ""  # its switch in an EGN ruleset
    trickster: str = ""  # and in Trickster's options
    is_optional: bool = False  # a hand can go by without it


JOKER = Variant("a joker", "jokers?|benny|best bower|25 cards?", "joker", "withJoker", is_optional=True)
LARGE_DECK = Variant("28 or 32 cards", "(28|32|33) cards?")
NO_TRUMP = Variant("no trump", "no trumps?|nt", "allow_no_trump", "allowNotrump", is_optional=True)
PARTNERS_BEST = Variant("partner's best", "(partner'?s?|call for) best", "partners_best", "callForBest", True)
BID_EUCHRE = Variant("Bid Euchre", "bid euchre")
VARIANTS = (
    JOKER,
    LARGE_DECK,
    NO_TRUMP,
    PARTNERS_BEST,
    BID_EUCHRE,
    Variant("no ace, no face", "no ace,? no face"),
    Variant("fast break", "fast break", egn="fast_break"),
    Variant("four-trick tokens", "(four|4) trick tokens?", egn="four_trick_tokens"),
    Variant("four tricks to score", "take (four|4) for (one|1)", trickster="take4for1"),
    Variant("the maker leads first", "makers? leads?( first)?", trickster="makerLeadsFirst"),
)


def loosely(spellings: str) -> str:
    """The pattern, with any gap between words or none."""
    return re.sub("[ -]", "[ _-]?", spellings)


_ANY = re.compile(r"\b(?:{})\b".format("|".join(f"(?P<v{n}>{loosely(v.spellings)})" for n, v in enumerate(VARIANTS))))


def refusal(variant: Variant | str, evidence: str = "This hand") -> UnreadableError:
    name = variant if isinstance(variant, str) else variant.name
    return UnreadableError(
        f"{evidence} belongs to a variant that is not supported: {name}.",
        "Only four-handed euchre with 24 cards and the listed house rules can be analysed.",
    )


def refuse_named(words: str) -> None:
    """Raise if lower-case `words` name a variant."""
    if found := _ANY.search(words):
        raise refusal(VARIANTS[int((found.lastgroup or "")[1:])], f"'{found[0]}'")


def check_options(switched_on: Iterable[tuple[Variant, str]]) -> list[str]:
    """Refuse a variant that changes every hand, given with its option's name. The others get a note."""
    unused = []
    for variant, option in switched_on:
        if not variant.is_optional:
            raise refusal(variant, f"The option '{option}'")
        unused.append(variant.name)
    if not unused:
        return []
    them = "them" if len(unused) > 1 else "it"
    return [
        f"This table allowed {' and '.join(unused)}. That is not supported, so the bids were valued without {them}."
    ]


def unknown_options(names: Sequence[str]) -> list[str]:
    listed = ", ".join(map(quote, names[:8]))
    return [f"Options that are not known here were left out of account: {listed}."] if names else []
