"""`review --html`: one page, with nothing to load, to send to a partner."""

from collections.abc import Iterator, Sequence

from solver.notation.question.readback import read_as
from trainer.api.context import Json
from trainer.api.review.game_json import game_json, totals_json
from trainer.review.report import GameReview
from trainer.review.summary import PlayerSummary, Totals, player_summaries
from trainer.web.pages.drills import drills
from trainer.web.pages.readings import add_readings
from trainer.web.pages.standalone import page
from trainer.wording.coaching import where
from trainer.wording.hands import score_line
from trainer.wording.verdicts import points_lost


def render_report(reviews: Sequence[GameReview]) -> str:
    title = (reviews[0].game.title if len(reviews) == 1 else "") or "Euchre review"
    games, totals = list[Json](), Totals()
    for review in reviews:
        games.append(game_json(review) | {"name": review.label.name, "number": review.label.number})
        totals.add(review)
    add_readings(games)
    for player in (player for game in games for player in game["players"]):
        del player["sums"], player["coaching_sums"]  # they are large, and this page adds nothing up
    fallback = [fault["text"] for game in games for fault in game["faults"]]
    for review in reviews:
        fallback += _remarks(review)
    for summary in [totals.chosen] if totals.chosen else totals.players:
        fallback += _coaching(summary)
    for review in reviews:
        fallback += _in_words(review)
    fallback.append("Open this file in a web browser for the graph, the card table and the drills.")
    data: Json = {"games": games} | totals_json(totals)
    return page(title, "js/pages/report.js", data | {"drills": drills(data["totals"])}, fallback)


def _remarks(review: GameReview) -> Iterator[str]:
    """This and the rest are for the previews in mail and chat programs, which run no scripts."""
    if reading := read_as(review.game):
        yield " ".join(["Read as:", *reading])
    yield from review.game.notes


def _coaching(player: PlayerSummary) -> Iterator[str]:
    coaching = player.coaching.to_dict()
    yield f"What to work on: {player.name}. {coaching['words']}"
    if praise := coaching["praise"]:
        yield f"Well done: {praise['title'].lower()}. {praise['where']}. {praise['text']}"
    for leak in coaching["leaks"]:
        places = "; ".join(spot["where"] for spot in leak["hands"])
        yield f"{leak['title']}: {leak['words']} {leak['advice']} {places}. {(leak['trend'] or {}).get('words', '')}"


def _in_words(review: GameReview) -> Iterator[str]:
    yield ": ".join(filter(None, [review.label.name, f"{score_line(review.score)}."]))
    for player in player_summaries(review):
        yield points_lost(player.name, player.figures, player.decisions, player.unclear)
        for move, hand, *_ in player.costliest:
            yield f"{where(review.label.name, hand, move.moment)}: {move.label} cost {move.cost}."
            yield " ".join([*move.scene, move.why])
