"""The house rules and the others' styles, as the controls of Analyse and Play show them."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from solver.game.cards import RANK_NAMES, Deck
from solver.game.errors import IllegalError, InputError
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SOUTH, Seat, left_of
from solver.game.styles import Manner, Style
from solver.notation.house_rules import HOUSE_RULES, PRESETS, HouseRule, Preset
from solver.notation.text import quote
from solver.notation.words.rules import parse_rules, rule_names, write_rules
from solver.notation.words.table import parse_table
from trainer.api.context import Context, Json
from trainer.api.decks import deck_json
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE
from trainer.storage.database import ProgressError
from trainer.storage.players import saved_players, spelt_out

MOST_POINTS = 40  # the highest score on offer where there is no target
_OTHERS = {"left": "On your left", "partner": "Your partner", "right": "On your right"}  # clockwise


def describe(context: Context, given: Json) -> Json:
    """Whatever cannot be read is left out with its reason, so that a broken link spoils nothing else."""
    fields = Fields(given, "rules", "table", "seat")
    dealer = left_of(SOUTH, -fields.number("seat", 1, 4, default=1))
    dropped: list[str] = []
    rules = parse_rules(_readable(fields.text("rules", default=""), parse_rules, dropped))

    def seated(table: str) -> tuple[Manner, ...]:
        return parse_table(spelt_out(table, context.progress)).styles(dealer, SOUTH)

    styles = seated(_readable(fields.text("table", default=""), seated, dropped))
    return {
        "rules": write_rules(rules),
        "table": relative_table(styles, SOUTH),
        "dropped": dropped,
        "most_score": MOST_POINTS if rules.points else rules.target - 1,
        "deck": deck_json(rules.deck),
        "is_joker_named": rules.joker,
        **_controls(rules),
        "seats": [
            {"who": who, "label": label, "style": styles[left_of(SOUTH, step)].written}
            for step, (who, label) in enumerate(_OTHERS.items(), 1)
        ],
        "styles": styles_json(context, styles),
    }


def _controls(rules: Rules) -> Json:
    """Each that cannot be switched on beside the rest has the reason, as its `clash`."""
    preset = next((each for each in PRESETS if each.name in write_rules(rules).split(", ")), None)
    base = preset.rules if preset else STANDARD
    return {
        "presets": [_preset_json(each, rules, each is preset) for each in PRESETS],
        "switches": [_switch_json(rule, rules, base) for rule in HOUSE_RULES if not rule.numbers],
        "numbers": [_number_json(rule, rules) for rule in HOUSE_RULES if rule.numbers],
        "has_other": any(_is_other(rule) and rule.value(rules) != rule.value(base) for rule in HOUSE_RULES),
    }


def _is_other(rule: HouseRule) -> bool:
    """Whether it makes one of the other euchres, which the page lists apart."""
    changes: dict[str, Any] = {rule.field: rule.numbers[-1] if rule.numbers else not rule.value()}
    return replace(STANDARD, **changes).is_variant


def _clash(rules: Rules, changes: dict[str, Any]) -> str | None:
    """With the rules named as the page labels them."""
    try:
        replace(rules, **changes).check()
    except IllegalError as error:
        return re.sub(r"'([\w=-]+)'", lambda name: f"“{rule_names(parse_rules(name[1]))}”", error.cause)
    return None


def _preset_json(preset: Preset, rules: Rules, is_on: bool) -> Json:
    parts = (f"{rule.label} {rule.value(preset.rules)}" if rule.numbers else rule.label for rule in preset.changed)
    words = [rule.name if rule.numbers else rule.usage for rule in preset.changed]
    return {
        "word": preset.name,
        "off": None,
        "replaces": [preset.name, *words],
        "label": preset.label,
        "meaning": f"All of these: {'; '.join(parts)}.",
        "is_on": is_on,
        "clash": _clash(rules, {rule.field: getattr(preset.rules, rule.field) for rule in preset.changed}),
    }


def _switch_json(rule: HouseRule, rules: Rules, base: Rules) -> Json:
    off = rule.written(rule.value())
    return {
        "word": rule.usage,
        "off": off if rule.value(base) != rule.value() else None,
        "replaces": [rule.usage, off],
        "label": rule.label,
        "meaning": rule.meaning,
        "is_on": rule.value(rules) != rule.value(),
        "is_other": _is_other(rule),
        "clash": _clash(rules, {rule.field: not rule.value()}),
    }


def _number_json(rule: HouseRule, rules: Rules) -> Json:
    values = sorted({*(rule.usual or rule.numbers or ()), rule.value(rules)})
    clashes = {value: _clash(rules, {rule.field: value}) for value in values}
    return {
        "word": rule.name,
        "label": rule.label,
        "value": rule.value(rules),
        "values": [[value, _number_label(rule, value)] for value in values if not clashes[value]],
        "is_other": _is_other(rule),
        "clash": next(filter(None, clashes.values()), None),
    }


def _number_label(rule: HouseRule, value: int) -> str:
    return f"{value}: {RANK_NAMES[Deck(value).ranks[0]]} to ace" if rule.field == "cards" else str(value)


def _readable(line: str, parse: Callable[[str], object], dropped: list[str]) -> str:
    """The parts of `line` that `parse` accepts together. Of two that clash, the later one stays."""
    kept: list[str] = []
    earlier = len(dropped)
    for part in reversed([part.strip() for part in line[:MAX_LINE].split(",") if part.strip()]):
        try:
            parse(", ".join([part, *kept]))
            kept.insert(0, part)
        except InputError as error:
            dropped.insert(earlier, f"{quote(part)} was left out. {error.cause}")
    return ", ".join(kept)


def relative_table(styles: Sequence[Manner], seat: Seat) -> str:
    """A `table:` line as `seat` would write it, which holds wherever that player sits."""
    others = ((who, styles[left_of(seat, step)]) for step, who in enumerate(_OTHERS, 1))
    return ", ".join(f"{who} {style.written}" for who, style in others if style is not Style.EXPERT)


def styles_json(context: Context, in_use: Iterable[Manner]) -> list[Json]:
    """The styles, the saved players, and any others who are at the table, as those of a friend's link are."""
    offered: dict[Manner, tuple[str, str]] = {style: (style.label, style.meaning) for style in Style}
    with suppress(ProgressError):  # a hand can be analysed without it
        for player in saved_players(context.progress):
            offered[player.scouted] = player.name, player.words or player.scouted.meaning
    for each in in_use:
        offered.setdefault(each, (f"{each.label} (not saved)", each.meaning))
    return [{"id": each.written, "label": label, "meaning": meaning} for each, (label, meaning) in offered.items()]
