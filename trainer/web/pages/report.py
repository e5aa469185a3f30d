"""`review --html`: one page, with nothing to load, to send to a partner."""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress

from solver.engine import default_engine
from solver.game.errors import InputError
from solver.notation.question.readback import read_as
from trainer.api.analyse.reading import reading_of
from trainer.api.context import Json
from trainer.api.review.game_json import game_json, heading_json, totals_json
from trainer.review.report import GameReview
from trainer.review.summary import PlayerSummary, Totals, player_summaries
from trainer.web.pages.drills import drills
from trainer.web.pages.standalone import page
from trainer.wording.coaching import where
from trainer.wording.hands import score_line
from trainer.wording.verdicts import points_lost

MOST_READINGS = 20  # each takes a sixth of a second


class Report:
    """Takes the games one at a time and keeps each packed, so that neither this nor a browser holds them all."""

    def __init__(self) -> None:
        self._totals = Totals()
        self._headings, self._packed = list[Json](), list[str]()
        self._remarks, self._words = list[str](), list[str]()
        self._errors: list[tuple[float, tuple[int, int, int], Json]] = []  # the costliest, with places and setups

    def add(self, review: GameReview) -> None:
        game: Json = game_json(review) | {"name": review.label.name, "number": review.label.number}
        for player in game["players"]:
            del player["sums"], player["coaching_sums"]  # they are large, and this page adds nothing up
        self._errors += [
            (-step["loss"], (len(self._packed), number, at), step["setup"])
            for number, hand in enumerate(game["hands"])
            for at, step in enumerate(hand["steps"])
            if "themes" in step and step.get("setup")
        ]
        self._errors = sorted(self._errors)[:MOST_READINGS]
        self._headings.append(heading_json(game, review.label))
        self._packed.append(base64.b64encode(zlib.compress(json.dumps(game).encode())).decode())
        self._totals.add(review)
        self._remarks += _remarks(review)
        self._words += _in_words(review)

    def _readings(self) -> Iterator[tuple[int, int, int, Json]]:
        """The page stands alone, and so cannot ask for one."""
        for _, place, setup in self._errors:
            with suppress(InputError):  # a record with a renege may fit no deal
                yield *place, reading_of(default_engine(), setup)

    def render(self) -> str:
        games, totals = self._headings, self._totals
        title = (games[0]["title"] if len(games) == 1 else "") or "Euchre review"
        fallback = [*(fault["text"] for game in games for fault in game["faults"]), *self._remarks]
        for summary in [totals.chosen] if totals.chosen else totals.players:
            fallback += _coaching(summary)
        fallback += [*self._words, "Open this file in a web browser for the graph, the card table and the drills."]
        data: Json = {"games": games, "packed": self._packed, "readings": [*self._readings()]} | totals_json(totals)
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
