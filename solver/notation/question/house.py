"""The house rules of a story: those that it states, those that hold anyway, and those that it shows by using them."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solver.game.errors import InputError
from solver.game.rules import STANDARD, Rules
from solver.notation.question.draft import Draft
from solver.notation.question.facts import Fact
from solver.notation.words.rules import named_rules, parse_rules, write_rules
from solver.notation.words.upcards import is_no_trump

_JOKER = r"(?:joker|benny|bennie|best bower|b)"
_HAS_JOKER = re.compile(rf"(?i)(?<!no )\b{_JOKER}\b")
_NO_JOKER = re.compile(rf"(?i)no {_JOKER}")
_JOKER_GAMES = {
    "The British league game": "british",
    "A joker that the dealer names if turned up": "joker",
    "A joker that stands for spades if turned up": "joker-spades",
}


class House(NamedTuple):
    """The rules that are known beside the text."""

    usual: str = ""  # the player's own, where the text is silent
    added: str = ""  # on top of the text's


def _stated(draft: Draft, house: House) -> Rules:
    """A story in the player's own kind of euchre is still of that kind if it names another rule."""
    usual, own = parse_rules(house.usual), draft.keys.get("rules")
    is_usual = own is None or (usual.is_variant and "standard" not in own.lower())
    return parse_rules(own or "", usual if is_usual else STANDARD)


def read_rules(draft: Draft, house: House) -> None:
    """A faulty rule is left for the hand file's reader to explain."""
    with suppress(InputError):
        draft.rules = parse_rules(house.added, _stated(draft, house))
    if draft.deck.has_joker:
        draft.unread += [fact for fact in draft.facts if (fact.kind, fact.value) == ("remark", "joker")]
    else:
        draft.facts = [fact for fact in draft.facts if not (fact.kind == "hold" and _NO_JOKER.fullmatch(fact.cards))]
        if jokers := [fact for fact in draft.facts if fact.mood == "told" and _HAS_JOKER.search(fact.cards)]:
            _ask_game(draft, jokers[0])
    calls = [fact for fact in draft.facts if is_no_trump(fact.suit)]
    if any(fact.mood in ("told", "asked") for fact in calls):
        use(draft, "notrump")
    elif calls and not (draft.rules.notrump or "rules" in draft.answered or "notrump" in draft.keys.get("rules", "")):
        readings = {"No trump may be called": "notrump", "It may not": "no-notrump"}
        draft.doubt("rules", calls[:1], readings, "does not say whether the rules allow no trump")
    for fact in draft.facts:
        if (fact.kind, fact.weak) == ("rule", "used") and not draft.rules.has_exchange:
            use(draft, fact.text)
    draft.upcards = frozenset(draft.deck)


def _ask_game(draft: Draft, joker: Fact) -> None:
    """The games with a joker differ in their bidding and their score."""
    own = draft.keys.get("rules", "")
    readings = {label: ", ".join(filter(None, [rule, own])) for label, rule in _JOKER_GAMES.items()}
    draft.doubt("rules", [joker], readings, "has a joker, but the rules do not")
    draft.rules = replace(draft.rules, joker=True)


def use(draft: Draft, rule: str) -> None:
    """The story has a deed that only this rule allows."""
    if not all(getattr(draft.rules, field) == value for field, value in named_rules(rule).items()):
        draft.used.append(rule)
        draft.rules = replace(draft.rules, **named_rules(rule))


def write_keys(draft: Draft, house: House) -> None:
    """A rule that is used, but was switched off, stays off: the hand file's reader then names the clash."""
    own = draft.keys.get("rules", "")
    with suppress(InputError):
        named = named_rules(own) | named_rules(house.added)
        used = [rule for rule in draft.used if named.get(rule.replace("-", "_"), True)]
        if used or (own and parse_rules(house.usual).is_variant):
            draft.keys["rules"] = ", ".join(filter(None, [write_rules(_stated(draft, house)), *used]))
