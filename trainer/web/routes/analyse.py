"""The Analyse screen: what is legal in a position, and what each choice is worth."""

from contextlib import suppress
from time import monotonic
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from solver.analysis.verdict import Decision
from solver.engine import default_engine
from solver.game.actions import ACTIONS_BY_CODE, action_code
from solver.game.cards import DECK, card_code
from solver.game.errors import IllegalError, InputError
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, SOUTH
from solver.notation import handfile, writer
from trainer.web.address import Setup
from trainer.web.forms import Count, Form
from trainer.web.jobs import JobResponse, Report
from trainer.web.limits import MAX_SAMPLES
from trainer.web.services import Shared
from trainer.web.views import Json, setup_view, table_view, verdict_view

REPORT_EVERY = 0.15  # seconds: any faster and the bars only flicker

router = APIRouter()


class Query(Setup):
    samples: Annotated[int, Field(ge=1, le=MAX_SAMPLES)] | None = None
    seed: Count = 0
    played: Annotated[str, Field(max_length=20)] | None = None  # a choice to compare with the best


class HandFile(Form):
    text: str


@router.post("/position")
def describe(setup: Setup) -> Json:
    position, fault = setup.replay()
    return {
        "setup": setup_view(position, SOUTH),
        "dropped": fault and fault.cause,
        "table": table_view(position, SOUTH),
        "possible": _possible_cards(position),
        "question": _question(position),
        "hand_file": writer.write(position),
    }


@router.post("/hand-file")
def open_hand_file(file: HandFile) -> Json:
    position = handfile.parse(file.text)
    seat = position.turn if position.seat is None else position.seat
    if (setup := setup_view(position.completed(), seat)) is None:
        raise InputError(
            f"{SEAT_NAMES[seat]}'s cards are not all known.", "Give the five cards, and a dealer's discard."
        )
    return {"setup": setup}


@router.post("/analyze")
def analyze(query: Query, shared: Shared) -> JobResponse:
    position = query.position()
    played = ACTIONS_BY_CODE.get(query.played or "")
    if query.played is not None and played not in position.legal_actions():
        raise InputError("The choice in 'played' is not legal here.", "Give one of the table's legal actions.")

    def view(decision: Decision) -> Json:
        return verdict_view(position, decision if played is None else decision.with_played(played))

    def work(report: Report) -> Json:
        next_report = 0.0

        def progress(decision: Decision, fraction: float) -> None:
            nonlocal next_report
            if monotonic() >= next_report:
                report({"verdict": view(decision), "progress": fraction})
                next_report = monotonic() + REPORT_EVERY

        return {"verdict": view(default_engine().analyze(position, query.samples, query.seed, progress=progress))}

    return JobResponse(shared.analyses, work)


@router.post("/explain")
def explain(setup: Setup, shared: Shared) -> JobResponse:
    position = setup.position()

    def work(report: Report) -> Json:

        explanation = default_engine().explain(
            position, default_engine().analyze(position, progress=lambda _, done: report({"progress": done}))
        )
        seats = [seat for seat in SEATS if seat != SOUTH]
        example = explanation.example
        return {
            "sentences": explanation.sentences,
            "places": [*(SEAT_NAMES[seat] for seat in seats), "Out of play"],
            "whereabouts": [
                {"card": card_code(card), "chances": [chances.get(place, 0.0) for place in (*seats, None)]}
                for card, chances in explanation.whereabouts
            ],
            "example": example and table_view(example.position, SOUTH),
            "lines": [table_view(line, SOUTH) for line in example.lines] if example else [],
        }

    return JobResponse(shared.analyses, work)


def _possible_cards(position: Position) -> list[str]:
    """The cards that another seat, whose hand is not known, could lay down."""
    possible = []
    if position.phase is Phase.PLAY and position.turn != SOUTH:
        for card in DECK:
            with suppress(IllegalError):
                position.apply(card)
                possible.append(card_code(card))
    return possible


def _question(position: Position) -> Json | None:
    """What to analyse: the player's pending decision, or else their last real choice."""
    if position.phase is not Phase.OVER and position.turn == SOUTH:
        return setup_view(position, SOUTH)
    for before, action in reversed(position.history()):
        if before.turn == SOUTH and len(before.legal_actions()) > 1:
            return {**(setup_view(before, SOUTH) or {}), "played": action_code(action)}
    return None
