"""Kinds of euchre that are not played here, refused by name. One that is added moves to `house_rules`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.game.errors import UnreadableError
from solver.notation.text import quote


class Variant(NamedTuple):
    name: str
    spellings: str  # as for a house rule
    egn: str = ""  # its switch in an EGN ruleset
    trickster: str = ""  # and in Trickster's options


BID_EUCHRE = Variant("Bid Euchre", "bid euchre")
VARIANTS = (
    BID_EUCHRE,
    Variant("a 20-card deck", "(20|21) cards?( deck)?|cards ?= ?2[01]"),
    Variant("low no trump", "low no trumps?|no trumps? low|low nt|nt low"),
    Variant("three-handed euchre", "(three|3) (handed|player euchre)|cut throat euchre"),
    Variant("two-handed euchre", "(two|2) (handed|player euchre)"),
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
        "Only four-handed euchre with the listed house rules can be analysed.",
    )


def refuse_named(words: str) -> None:
    """Raise if lower-case `words` name a variant."""
    if found := _ANY.search(words):
        raise refusal(VARIANTS[int((found.lastgroup or "")[1:])], f"'{found[0]}'")


def unknown_options(names: Sequence[str]) -> list[str]:
    listed = ", ".join(map(quote, names[:8]))
    return [f"Options that are not known here were left out of account: {listed}."] if names else []
