"""`review --html`: one page, with nothing to load, to send to a partner."""

from collections.abc import Iterator, Sequence

from solver.notation.question.readback import read_as
from trainer.api.review.game_json import game_json, totals_json
from trainer.review.report import GameReview
from trainer.review.summary import Totals, player_summaries
from trainer.web.pages.readings import add_readings
from trainer.web.pages.standalone import page
from trainer.wording.hands import score_line
from trainer.wording.verdicts import points_lost


def render_report(reviews: Sequence[GameReview]) -> str:
    title = (reviews[0].game.title if len(reviews) == 1 else "") or "Euchre review"
    games, totals = [game_json(review) for review in reviews], Totals()
    add_readings(games)
    fallback = [fault["text"] for game in games for fault in game["faults"]]
    for player in (player for game in games for player in game["players"]):
        del player["sums"]  # they are large, and this page adds nothing up
    for review in reviews:
        totals.add(review)
        fallback += _in_words(review)
    fallback.append("Open this file in a web browser for the graph and the card table.")
    return page(title, "js/pages/report.js", {"games": games} | totals_json(totals.players), fallback)


def _in_words(review: GameReview) -> Iterator[str]:
    """For the previews in mail and chat programs, which run no scripts."""
    if reading := read_as(review.game):
        yield " ".join(["Read as:", *reading])
    yield from review.game.notes
    yield f"{score_line(review.score)}."
    for player in player_summaries(review):
        yield points_lost(player.name, player.figures, player.decisions, player.unclear)
        for move, hand, _ in player.costliest:
            yield f"Hand {hand}, {move.moment}: {move.label} cost {move.cost}."
            yield " ".join([*move.scene, move.why])
