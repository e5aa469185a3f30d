"""The options of a Trickster Cards table. Each is applied, refused by name, or noted as left out."""

import re
from dataclasses import replace

from solver.game.cards import DECK_SIZES, STANDARD_DECK, Deck
from solver.game.rules import Rules
from solver.notation import variants
from solver.notation.house_rules import HOUSE_RULES
from solver.notation.text import plain
from solver.notation.words.rules import parse_rules

_KEYED = [rule for rule in HOUSE_RULES if rule.trickster]
_VARIANTS = [variant for variant in variants.VARIANTS if variant.trickster]
_NOT_RULES = ("nowatching", "nosuggestions")
_KNOWN = {"gameoverscore", "variation", "decksize", *_NOT_RULES}
_KNOWN |= {one.trickster.lower() for some in (_KEYED, _VARIANTS) for one in some}
_IN_TITLE = {"joker_spades": "jokers?"}  # where an event's title has other words than a player's
_MISDEAL = "noacenoface"


def read_options(options: str, event: str, is_thrown_in: bool) -> tuple[Rules, list[str]]:
    """The rules, which may yet clash, and notes. The event's title stands in where the options were trimmed off."""
    options, event = plain(options).replace("\\", "").replace(" ", ""), plain(event[:300]).lower()
    values = dict(re.findall(r'"(\w+)":"?(\w+)', options)[:200])
    switched_on = {key.lower(): key for key, value in values.items() if value.lower() not in ("false", "null", "0")}
    if re.search(r'(?i)"variation":1\b', options):
        raise variants.refusal(variants.BID_EUCHRE)

    def is_on(key: str, spellings: str) -> bool:
        if options:
            return key.lower() in switched_on
        return bool(re.search(rf"(?<!no )(?<!no-)\b({variants.loosely(spellings)})\b", event))

    for one in _VARIANTS:
        if is_on(one.trickster, one.spellings):
            raise variants.refusal(one, f"The option '{one.trickster}'")
    size = re.search(r'(?i)"decksize":"?([1-9]\d)', options) if options else re.search(r"\b(\d\d)[ -]card", event)
    if size and int(size[1]) not in DECK_SIZES:
        raise variants.refusal(f"a {size[1]}-card deck", "This table")
    target = re.search(r'(?i)"gameoverscore":(\d{1,3})', options) or re.search(r"play to (\d{1,3})", event)
    base = Rules(stick=not (options or event or is_thrown_in), cards=int(size[1]) if size else STANDARD_DECK.size)
    spellings = {rule: _IN_TITLE.get(rule.field, f"{rule.spellings}|{rule.name}") for rule in _KEYED}
    switches = {rule.field: True for rule in _KEYED if is_on(rule.trickster, spellings[rule])}
    known = _KNOWN | {key.lower() for key, value in values.items() if _MISDEAL in (key.lower(), value.lower())}
    if is_on("allowMisdeal", "no ace,? no face") and (_MISDEAL in options.lower() or not options):
        switches["no_ace_no_face"], known = True, known | {"allowmisdeal"}
    rules = replace(parse_rules(f"to={target[1]}" if target else "", base), **switches)
    return rules, variants.unknown_options([key for name, key in switched_on.items() if name not in known])


def with_deck(rules: Rules, dealt: Deck, is_no_trump: bool) -> tuple[Rules, list[str]]:
    """With the deck that was dealt. An option that cannot go with it is left out, unless the hand uses it."""
    is_lacking = rules.cards > dealt.size or rules.joker_spades > dealt.has_joker
    notes = [f"The options name a larger deck, but {len(dealt)} cards were dealt, so those count."] * is_lacking
    rules = replace(rules, cards=dealt.size, joker_spades=dealt.has_joker, notrump=rules.notrump or is_no_trump)
    left_out = "This table allowed {}. That is not supported, so the bids were valued without {}."
    if rules.notrump and dealt.has_joker and not is_no_trump:
        rules = replace(rules, notrump=False)
        notes.append(left_out.format("no trump with a joker", "no trump"))
    if rules.go_under and dealt != STANDARD_DECK:
        rules = replace(rules, go_under=False)
        notes.append(left_out.format(f"going under with {len(dealt)} cards", "going under"))
    if rules.notrump and dealt.has_joker:
        raise variants.refusal("a joker with no trump")
    return rules, notes
