"""Answers to the questions of odds that are typed on the Analyse screen."""

from solver.game.errors import InputError
from solver.game.seats import SOUTH, left_of
from solver.notation.question.draft import Draft, DraftError
from solver.notation.question.odds import split_odds
from solver.notation.question.parser import read_asked
from solver.notation.question.posts import MAX_QUESTION
from solver.notation.words.rules import write_rules
from solver.notation.words.seats import Seating, parse_compass
from trainer.api.analyse.replaying import position_of
from trainer.api.analyse.setups import SETUP_FIELDS
from trainer.api.context import Context, Job, Json, Report
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE
from trainer.reports.odds import answers, needs_no_hand, without_hand


def asked_without_hand(draft: Draft, shown: Json) -> Json | None:
    """What to send to `odds` for a text that tells no hand, if it needs none or can be of the one `shown`."""
    if needs_no_hand(draft):
        return {"text": draft.text} | ({"rules": write_rules(draft.rules)} if draft.rules.is_variant else {})
    if not (draft.odds and shown) or draft.unread or draft.doubts or draft.asks or draft.keys.keys() - {"suppose"}:
        return None
    before = Fields(shown, *SETUP_FIELDS).text("suppose", None, "")
    supposed = ", ".join(filter(None, [before, draft.keys.get("suppose")]))
    return {"text": draft.text, "setup": shown | ({"suppose": supposed, "since": None} if draft.keys else {})}


def odds(context: Context, given: Json) -> Job:
    """Of the questions in `text`, at `setup`. `viewer` is where the text has its player sit, who is South there.

    With no setup, the `rules` hold where the text is silent.
    """
    fields = Fields(given, "text", "setup", "viewer", "rules")
    text, viewer = fields.text("text", MAX_QUESTION), parse_compass(fields.text("viewer", 5, "S"))
    if not (queries := split_odds(text)[1]):
        raise InputError("There is no question of odds here.", "Write one as in 'who has the left?'.")
    if "setup" not in fields:
        draft = _draft(text, fields.text("rules", MAX_LINE, ""))
        return lambda _: {"odds": without_hand(context.engine, draft)}
    position = position_of(Fields(fields.mapping("setup"), *SETUP_FIELDS))
    seating = Seating(left_of(position.dealer, viewer - SOUTH), viewer)

    def job(_report: Report) -> Json:
        return {"odds": answers(context.engine, queries, position, SOUTH, seating)}

    return job


def _draft(text: str, rules: str) -> Draft:
    try:
        read_asked(text, {"usual rules": rules})
    except DraftError as error:
        if needs_no_hand(error.draft):
            return error.draft
    raise InputError("Check setup: it is missing.")
