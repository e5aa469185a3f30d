"""House rules as people write them: `no-stick, to=11`, `screw the dealer off`, `Canadian loner: yes`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from solver.game.cards import DECK_SIZES
from solver.game.errors import UnreadableError
from solver.game.rules import STANDARD, Rules
from solver.notation.house_rules import HOUSE_RULES, PRESETS, HouseRule, Preset
from solver.notation.text import closest, plain, quote
from solver.notation.variants import VARIANTS, Variant, loosely, refusal

_GAP = re.compile(r"""(?:[\s,;.+/&"'()\[\]]|\b(?:standard|none|default|and|with|rules?)(?![\w=-]))*+""")
_NOT = r"(?:no|not|non|without|don'?t|never)[ -]?"
_OFF = r"off|false|disabled|not[ -]allowed"
# A bare `no` belongs to the rule after it, if there is one.
_SETTING = (
    rf"(?:\s*+[=:(-]?\s*+(?:is )?(?:(?P<off>{_OFF}|no(?![ -]*[a-z]))|on|yes|true|allowed|enabled|(?P<number>[0-9]+)))?"
)
_SWITCH = _SETTING.replace("[0-9]+", "[01]")
_NEGATION = re.compile(rf"^{_NOT}(?=.)|[=-](?:{_OFF}|no)$")
# `32 cards`. With the joker there are 25, 29 or 33.
_DECK = re.compile(
    rf"\b(?P<no>{_NOT})?(?<!=)(?:an? )?(?P<size>2[4589]|3[23])[ -]?cards?(?:[ -](?:deck|pack))?{_SWITCH}(?![\w=:-])"
)
# A rule, set so, overrules an earlier word on another: that of a preset, or of the file under a flag.
_OVERRULED = {
    ("joker", True): "joker_spades",
    ("joker", False): "joker_spades",
    ("joker_spades", True): "joker",
    ("partners_best", True): "call_for_best",
    ("call_for_best", True): "partners_best",
    ("defend_alone", False): "defend_alone_any",
}


def parse_rules(text: str, base: Rules = STANDARD) -> Rules:
    """`base`, changed by the house rules in `text`."""
    rules, unused = read_rules(text, base)
    if unused:
        raise UnreadableError(unused, "Remove one, or write 'point-race' if totals count and the game has a target.")
    return rules


@lru_cache(64)
def read_rules(text: str, base: Rules = STANDARD) -> tuple[Rules, str]:
    """The same for a saved file, which must go on opening: a target that does nothing gets a note, not an error."""
    changes = named_rules(text)
    if not changes:
        return base, ""
    replace(base, **changes).check()
    if not changes.get("points"):
        has_target = "target" in changes or changes.get("point_race")
        return replace(base, **({"points": False} if has_target else {}) | changes), ""
    if changes.get("point_race"):
        raise UnreadableError(
            "The rule 'points' has no target, but 'point-race' ends at one.", "Keep the one that your table plays."
        )
    unused = (
        f"The rule 'points' has no target, so 'to={changes['target']}' does nothing." if "target" in changes else ""
    )
    return replace(replace(base, **changes), target=STANDARD.target, point_race=False), unused


def named_rules(text: str) -> dict[str, Any]:
    """The fields of `Rules` that `text` sets."""
    changes: dict[str, Any] = {}
    implied: dict[str, Any] = {}
    for count, (rule, value, written) in enumerate(_settings(plain(text).lower().replace("_", "-"))):
        if count > 2 * len(HOUSE_RULES):
            raise UnreadableError("There are more rules here than exist.", "Name each once.")
        if isinstance(rule, Preset):
            implied |= {one.field: getattr(rule.rules if value else STANDARD, one.field) for one in rule.changed}
        elif changes.setdefault(rule.field, value) != value:
            raise UnreadableError(f"The rule {quote(written)} contradicts an earlier one.", "Remove one of them.")
    if changes.get("points"):
        implied.pop("target", None)
    return implied | {_OVERRULED[setting]: False for setting in changes.items() if setting in _OVERRULED} | changes


@cache
def _patterns() -> list[tuple[HouseRule | Preset | Variant, re.Pattern[str]]]:
    names: list[tuple[HouseRule | Preset | Variant, str]] = [(one, one.spellings) for one in VARIANTS]
    names += [(preset, preset.spellings) for preset in PRESETS]
    names += [(rule, f"{rule.spellings}|{rule.name}".strip("|")) for rule in HOUSE_RULES]
    return [(rule, re.compile(rf"(?P<no>{_NOT})??(?:{loosely(name)}){_SETTING}(?![\w=:-])")) for rule, name in names]


def _is_off(found: re.Match[str]) -> bool:
    return bool(found["no"]) != bool(found["off"] or found["number"] == "0")


def _deck_rules(found: re.Match[str]) -> str:
    size = int(found["size"])
    if _is_off(found):
        return ""
    return f"cards={size}" if size in DECK_SIZES else f"cards={size - 1}, joker"


def _settings(words: str) -> Iterator[tuple[HouseRule | Preset, int, str]]:
    """Each rule that is named, with its value and its spelling."""
    words, at = _DECK.sub(_deck_rules, words), 0
    while (gap := _GAP.match(words, at)) and (at := gap.end()) < len(words):
        matches = [(rule, found) for rule, pattern in _patterns() if (found := pattern.match(words, at))]
        if not matches:
            raise _unknown(re.split(r"[\s,;]", words[at:], maxsplit=1)[0])
        # `no ace no face` is a rule of its own, and not the end of the farmer's `ace no face`.
        rule, found = max(matches, key=lambda match: (match[1].end(), not match[1]["no"]))
        is_off = _is_off(found)
        if isinstance(rule, Variant):
            if not is_off:
                raise refusal(rule, quote(found[0]))
        elif isinstance(rule, HouseRule) and rule.numbers:
            if found["no"] or len(found["number"] or "") not in (1, 2) or int(found["number"]) not in rule.numbers:
                raise _needs_number(rule, found[0])
            yield rule, int(found["number"]), found[0]
        elif found["number"] not in (None, "0", "1"):
            raise UnreadableError(f"The rule {quote(found[0])} takes no number.", f"Write it as '{rule.name}'.")
        else:
            yield rule, not is_off, found[0]
        at = found.end()


def _needs_number(rule: HouseRule, written: str) -> UnreadableError:
    assert rule.numbers
    if rule.numbers == DECK_SIZES:
        return UnreadableError(
            f"The rule {quote(written)} needs one of the numbers {', '.join(map(str, DECK_SIZES))}.",
            "A joker is not counted: write as in 'cards=32, joker'.",
        )
    return UnreadableError(
        f"The rule {quote(written)} needs a number from {rule.numbers[0]} to {rule.numbers[-1]}.",
        f"Write it as '{rule.written(rule.value())}'.",
    )


def _unknown(word: str) -> UnreadableError:
    """A guess keeps the sense of what was written: a rule that is switched off is never offered switched on."""
    rules = {rule.name: rule for rule in HOUSE_RULES} | {"stick-the-dealer": HOUSE_RULES[0]}
    rules["screw-the-dealer"] = rules["stick"]
    name = _NEGATION.sub("", word).partition("=")[0]
    presets = [preset.name for preset in PRESETS]
    known = f"The house rules are {', '.join([*(rule.usage for rule in HOUSE_RULES), *presets])}."
    if guess := closest(word, [*presets, *(own for own in rules if own.startswith("no"))], 0.75):
        known = f"Did you mean '{guess}'?"
        if guess in rules:  # whose own `no` negates nothing
            known = f"Write '{guess}' to switch it on, or '{rules[guess].written(False)}' to switch it off."
    elif guess := closest(name, rules):
        rule = rules[guess]
        if rule.numbers and guess == name:
            return _needs_number(rule, word)
        known = f"Did you mean '{rule.name if rule.numbers else rule.written(not _NEGATION.search(word))}'?"
        if not rule.numbers and not _NEGATION.search(word) and len(word) > len(guess) + 1:  # the rest may negate it
            known = f"Write '{rule.written(True)}' to switch it on, or '{rule.written(False)}' to switch it off."
    return UnreadableError(f"{quote(word)} is not a house rule.", known)


def _departures(rules: Rules) -> tuple[list[Preset], list[HouseRule]]:
    """The preset, if any, whose every switch these rules have, and the rules that differ from it."""
    fitting = [
        preset
        for preset in PRESETS
        if all(rule.numbers or rule.value(rules) == rule.value(preset.rules) for rule in preset.changed)
    ][:1]
    base = fitting[0].rules if fitting else STANDARD
    unused = ("target", "point_race") if rules.points else ()
    return fitting, [rule for rule in HOUSE_RULES if rule.value(rules) != rule.value(base) and rule.field not in unused]


def write_rules(rules: Rules) -> str:
    """The rules that differ from the standard ones, as `parse_rules` reads them."""
    presets, changed = _departures(rules)
    return ", ".join([*(preset.name for preset in presets), *(rule.written(rule.value(rules)) for rule in changed)])


def rule_names(rules: Rules) -> str:
    """The same for people to read: `No stick the dealer, Canadian loner, Game to 11`."""
    presets, changed = _departures(rules)
    names = (
        f"{rule.label}{':' * (rule.field != 'target')} {rule.value(rules)}" if rule.numbers else rule.label
        for rule in changed
    )
    return ", ".join([*(preset.label for preset in presets), *names])
