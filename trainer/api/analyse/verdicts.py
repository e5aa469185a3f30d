"""The verdicts of the Analyse screen: what each choice is worth, and why."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from solver.game.cards import card_code
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES, SEATS, SOUTH
from solver.results import Decision, OnProgress
from trainer.api.analyse.replaying import position_of
from trainer.api.analyse.setups import SETUP_FIELDS
from trainer.api.context import Context, Job, Json, Report
from trainer.api.fields import Fields
from trainer.api.limits import MAX_SAMPLES, REPORT_EVERY
from trainer.api.positions import table_json
from trainer.review.grading import judge
from trainer.review.settings import Settings
from trainer.wording.hands import choice_label
from trainer.wording.typical import parting
from trainer.wording.verdicts import verdict_json


def _read_question(context: Context, given: Json) -> tuple[Position, int, Callable[[OnProgress], Decision]]:
    """The position, the seed, and the way to the same verdict as `euchre analyze` gives."""
    fields = Fields(given, *SETUP_FIELDS, "samples", "seed", "played")
    settings = Settings(
        samples=fields.optional_number("samples", 1, MAX_SAMPLES), seed=fields.number("seed", default=0)
    )
    position, played = position_of(fields), fields.action("played") if "played" in fields else None
    # In a hand told in part, the card may be one of those that are not named.
    if played is not None and played not in position.legal_actions() and position.is_told_in_full(position.turn):
        raise InputError("The choice in 'played' is not legal here.", "Give one of the table's legal actions.")

    def decide(on_progress: OnProgress) -> Decision:
        def so_far(decision: Decision, fraction: float) -> None:
            on_progress(replace(decision, played=played), fraction)

        return judge(position, played, settings, so_far, engine=context.engine)

    return position, settings.seed, decide


def analyze(context: Context, given: Json) -> Job:
    position, _, decide = _read_question(context, given)

    def job(report: Report) -> Json:
        next_report = 0.0

        def on_progress(decision: Decision, fraction: float) -> None:
            nonlocal next_report
            if monotonic() >= next_report:
                report({"verdict": verdict_json(position, decision), "progress": fraction})
                next_report = monotonic() + REPORT_EVERY

        return {"verdict": verdict_json(position, decide(on_progress))}

    return job


def explain(context: Context, given: Json) -> Job:
    """Sets the best choice against the one played, or else against the runner-up."""
    position, seed, decide = _read_question(context, given)

    def job(report: Report) -> Json:
        decision = decide(lambda _, done: report({"progress": done}))
        against = None if decision.played == decision.best.action else decision.played
        explanation = context.engine.explain(position, replace(decision, played=None), seed, against)
        seats = [seat for seat in SEATS if seat != SOUTH]
        example = explanation.example
        lines = example.lines if example else ()
        return {
            "sentences": list(explanation.sentences),
            "places": [*(SEAT_NAMES[seat] for seat in seats), "Out of play"],
            "whereabouts": [
                {"card": card_code(card), "chances": [chances.get(place, 0.0) for place in (*seats, None)]}
                for card, chances in explanation.whereabouts
            ],
            "example": example and table_json(example.position, SOUTH),
            "lines": [table_json(line, SOUTH) for line in lines],
            "parting": example and parting(*example)._asdict(),
            "compared": [choice_label(position, line.actions[len(position.actions)]) for line in lines],
        }

    return job
