"""The Analyse screen: what is legal in a position, and what each choice is worth."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from solver.analysis.verdict import Decision
from solver.engine import Progress
from solver.game.actions import Action, action_code
from solver.game.cards import DECK, card_code
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, SOUTH
from solver.notation import handfile, writer
from trainer.review.grading import judge
from trainer.review.settings import Settings
from trainer.service.context import Context, Job, Json, Report
from trainer.service.fields import Fields
from trainer.service.limits import MAX_SAMPLES, REPORT_EVERY
from trainer.service.possible import possible_actions, unseen_cards
from trainer.service.setups import SETUP_FIELDS, is_taking, position_of, replay, setup_view
from trainer.service.views import legal_view, table_view, verdict_view
from trainer.wording.hands import choice_label, unseen_hands


def describe(_context: Context, given: Json) -> Json:
    position, fault = replay(Fields(given, *SETUP_FIELDS))
    table, cards = table_view(position, SOUTH), list[Action]()
    if is_taking(position):
        table["legal"], cards = [], [*sorted(unseen_cards(position))]
    elif position.turn != SOUTH and position.phase is Phase.BID:
        table["legal"] = legal_view(position, possible_actions(position, position.legal_actions()))
    elif position.turn != SOUTH and position.phase is Phase.PLAY:
        cards = possible_actions(position, DECK)
    return {
        "setup": setup_view(position, SOUTH),
        "dropped": fault and fault.cause,
        "table": table,
        "possible": [action_code(card) for card in cards],
        "taking": is_taking(position),
        "question": _question(position),
        "hand_file": writer.write(position),
    }


def _question(position: Position) -> Json | None:
    """What to analyse: the player's pending decision, or else their last real choice."""
    if position.phase is not Phase.OVER and position.turn == SOUTH and not is_taking(position):
        return setup_view(position, SOUTH)
    for before, action in reversed(position.history()):
        if before.turn == SOUTH and len(before.legal_actions()) > 1:
            return {**(setup_view(before, SOUTH) or {}), "played": action_code(action)}
    return None


def open_hand_file(_context: Context, given: Json) -> Json:
    game = handfile.read_games(Fields(given, "text").text("text"))[-1]
    position = game.hands[-1].checked()
    seat = position.turn if position.seat is None else position.seat
    if (setup := setup_view(position.completed(), seat)) is None:
        raise InputError(
            f"{SEAT_NAMES[seat]}'s cards are not all known.", "Give the five cards, and a dealer's discard."
        )
    notes = [*game.notes, *game.hands[-1].notes, unseen_hands(position, seat)]
    return {"setup": setup, "notes": [note for note in notes if note]}


def _read_question(context: Context, given: Json) -> tuple[Position, int, Callable[[Progress], Decision]]:
    """The position, the seed, and the way to the same verdict as `euchre analyze` gives."""
    fields = Fields(given, *SETUP_FIELDS, "samples", "seed", "played")
    settings = Settings(
        samples=fields.optional_number("samples", 1, MAX_SAMPLES), seed=fields.number("seed", default=0)
    )
    position, played = position_of(fields), fields.action("played") if "played" in fields else None
    if played is not None and played not in position.legal_actions():
        raise InputError("The choice in 'played' is not legal here.", "Give one of the table's legal actions.")

    def decide(progress: Progress) -> Decision:
        def so_far(decision: Decision, fraction: float) -> None:
            progress(replace(decision, played=played), fraction)

        return judge(position, played, settings, so_far, engine=context.engine)

    return position, settings.seed, decide


def analyze(context: Context, given: Json) -> Job:
    position, _, decide = _read_question(context, given)

    def job(report: Report) -> Json:
        next_report = 0.0

        def progress(decision: Decision, fraction: float) -> None:
            nonlocal next_report
            if monotonic() >= next_report:
                report({"verdict": verdict_view(position, decision), "progress": fraction})
                next_report = monotonic() + REPORT_EVERY

        return {"verdict": verdict_view(position, decide(progress))}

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
            "example": example and table_view(example.position, SOUTH),
            "lines": [table_view(line, SOUTH) for line in lines],
            "compared": [choice_label(position, line.actions[len(position.actions)]) for line in lines],
        }

    return job
