"""`review --html`: one page, with nothing to load, to send to a partner."""

from collections.abc import Iterator, Sequence

from solver.game.seats import SIDE_NAMES
from trainer.review.report import GameReview
from trainer.review.summary import player_summaries
from trainer.web.review_view import game_view
from trainer.web.standalone import page


def render_report(reviews: Sequence[GameReview]) -> str:
    title = (reviews[0].game.title if len(reviews) == 1 else "") or "Euchre review"
    fallback = [paragraph for review in reviews for paragraph in _in_words(review)]
    fallback.append("Open this file in a web browser for the graph and the card table.")
    return page(title, "js/pages/report.js", {"games": [game_view(review) for review in reviews]}, fallback)


def _in_words(review: GameReview) -> Iterator[str]:
    """For the previews in mail and chat programs, which run no scripts."""
    yield ", ".join(f"{side} {points}" for side, points in zip(SIDE_NAMES, review.score, strict=True)) + "."
    for player in player_summaries(review):
        yield f"{player.name} lost {player.lost_bidding:.2f} points in bidding and {player.lost_play:.2f} in play."
        for move, hand, _ in player.costliest:
            yield f"Hand {hand}, {move.moment}: {move.label} cost {move.loss:.2f}. {move.why}"
