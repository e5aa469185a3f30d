"""The house rules and the others' styles, as the controls of Analyse and Play show them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from solver.game.errors import InputError
from solver.game.seats import SOUTH, Seat, left_of
from solver.game.styles import Manner, Style
from solver.notation.house_rules import HOUSE_RULES
from solver.notation.text import quote
from solver.notation.words.rules import parse_rules, write_rules
from solver.notation.words.table import parse_table
from trainer.api.context import Context, Json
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
        "switches": [
            {
                "word": rule.usage,
                "label": rule.label,
                "meaning": rule.meaning,
                "is_on": rule.value(rules) != rule.value(),
            }
            for rule in HOUSE_RULES
            if not rule.numbers
        ],
        "numbers": [
            {
                "word": rule.name,
                "label": rule.label,
                "value": rule.value(rules),
                "values": sorted({*(rule.usual or rule.numbers), rule.value(rules)}),
            }
            for rule in HOUSE_RULES
            if rule.numbers
        ],
        "seats": [
            {"who": who, "label": label, "style": styles[left_of(SOUTH, step)].written}
            for step, (who, label) in enumerate(_OTHERS.items(), 1)
        ],
        "styles": styles_json(context, styles),
    }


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
