"""The Charts screen. The page asks for one turn at a time, so that each shows as soon as it is ready."""

from typing import TYPE_CHECKING

from solver.game.errors import InputError
from solver.notation.words.cards import parse_card
from solver.notation.words.rules import parse_rules
from solver.notation.words.scores import check_score
from solver.notation.words.table import parse_table
from trainer.api.context import Context, Job, Json, Report
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE, MAX_SAMPLES

if TYPE_CHECKING:
    from solver.charts import Spot

_TERMS = ("upcard", "score", "rules", "table")


def _spots(fields: Fields) -> list["Spot"]:
    from trainer.reports.charts import every_turn

    rules = parse_rules(fields.text("rules", MAX_LINE, ""))
    if score := fields.pair("score", 999) if "score" in fields else None:
        check_score(score, rules)
    spots = every_turn(
        parse_card(fields.text("upcard", 20)), score, rules, parse_table(fields.text("table", MAX_LINE, ""))
    )
    return [spot for spot in spots if spot.can_come]


def turns(context: Context, given: Json) -> Json:
    """What the sheet has before any chart is made. A chart that the page keeps holds while `engine` is the same."""
    from trainer.reports import charts

    spots = _spots(Fields(given, *_TERMS))
    return {
        "title": charts.title(spots),
        "key": f"{charts.key(spots)} {charts.SHADING}",
        "turns": [{"seat": spot.seat, "round": spot.round, "label": charts.turn(spot)} for spot in spots],
        "engine": context.engine.identity_for(spots[0].rules),
    }


def chart(context: Context, given: Json) -> Job:
    fields = Fields(given, *_TERMS, "seat", "round", "samples", "sketch")
    turn = (fields.number("seat", 1, 4), fields.number("round", 1, 2, default=1))
    if not (spot := next((spot for spot in _spots(fields) if (spot.seat, spot.round) == turn), None)):
        raise InputError("Under the rule 'joker' only the dealer has a turn on a joker.", "Ask for seat 4, round 1.")
    samples, is_sketch = fields.optional_number("samples", 1, MAX_SAMPLES), fields.flag("sketch", False)

    def job(report: Report) -> Json:
        from solver.charts import UnreachedError
        from trainer.reports import charts

        if is_sketch:
            heat = charts.heat_of(spot, context.engine.sketch(spot))
            return {"heat": heat.to_dict(), "rule": charts.SKETCHED, "basis": ""}
        try:
            made = context.engine.chart(spot, samples, progress=lambda done: report({"progress": done}))
        except UnreachedError as error:
            return {"heat": None, "rule": error.cause, "basis": ""}
        return {"heat": charts.heat(made).to_dict(), "rule": made.rule.text, "basis": charts.remarks(made)}

    return job
