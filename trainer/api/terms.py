"""The house rules and the others' styles, as the controls of Analyse and Play show them."""

from collections.abc import Callable, Sequence

from solver.game.errors import InputError
from solver.game.seats import SOUTH, Seat, left_of
from solver.game.styles import Style
from solver.notation.house_rules import HOUSE_RULES
from solver.notation.text import quote
from solver.notation.words.rules import parse_rules, write_rules
from solver.notation.words.table import parse_table
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE

MOST_POINTS = 40  # the highest score on offer where there is no target
_OTHERS = {"left": "On your left", "partner": "Your partner", "right": "On your right"}  # clockwise


def describe(_context: Context, given: Json) -> Json:
    """Whatever cannot be read is left out with its reason, so that a broken link spoils nothing else."""
    fields = Fields(given, "rules", "table", "seat")
    dealer = left_of(SOUTH, -fields.number("seat", 1, 4, default=1))
    dropped: list[str] = []
    rules = parse_rules(_readable(fields.text("rules", default=""), parse_rules, dropped))
    table = _readable(fields.text("table", default=""), lambda text: parse_table(text).styles(dealer, SOUTH), dropped)
    styles = parse_table(table).styles(dealer, SOUTH)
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
            {"who": who, "label": label, "style": styles[left_of(SOUTH, step)].value}
            for step, (who, label) in enumerate(_OTHERS.items(), 1)
        ],
        "styles": styles_json(),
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


def relative_table(styles: Sequence[Style], seat: Seat) -> str:
    """A `table:` line as `seat` would write it, which holds wherever that player sits."""
    others = ((who, styles[left_of(seat, step)]) for step, who in enumerate(_OTHERS, 1))
    return ", ".join(f"{who} {style}" for who, style in others if style is not Style.EXPERT)


def styles_json() -> list[Json]:
    return [{"id": style.value, "label": style.capitalize(), "meaning": style.meaning} for style in Style]
