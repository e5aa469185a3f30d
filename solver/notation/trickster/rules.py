"""The options of a Trickster Cards table. Each is applied, refused by name, or noted as left out."""

import re

from solver.game.rules import Rules
from solver.notation import variants
from solver.notation.house_rules import HOUSE_RULES
from solver.notation.text import plain
from solver.notation.words.rules import parse_rules

_KEYED = [rule for rule in HOUSE_RULES if rule.trickster]
_VARIANTS = [variant for variant in variants.VARIANTS if variant.trickster]
_NOT_RULES = ("nowatching", "nosuggestions")
_KNOWN = {"gameoverscore", "variation", *_NOT_RULES}
_KNOWN |= {one.trickster.lower() for some in (_KEYED, _VARIANTS) for one in some}


def read_options(options: str, event: str, is_thrown_in: bool) -> tuple[Rules, list[str]]:
    """The rules, and notes. The event's title stands in where the options were trimmed off."""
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
    words = [rule.name for rule in _KEYED if is_on(rule.trickster, f"{rule.spellings}|{rule.name}")]
    target = re.search(r'(?i)"gameoverscore":(\d{1,3})', options) or re.search(r"play to (\d{1,3})", event)
    base = Rules(stick=not (options or event or is_thrown_in))
    rules = parse_rules(", ".join([*words, f"to={target[1]}" if target else ""]), base)
    return rules, variants.unknown_options([key for name, key in switched_on.items() if name not in _KNOWN])
