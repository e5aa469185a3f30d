"""A reviewed game as the Review screen and the `review --html` page draw it."""

from collections.abc import Sequence
from pathlib import PurePath

from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.seats import SEAT_LETTERS, SOUTH
from solver.game.styles import ALL_EXPERT
from solver.notation.handfile import writer
from solver.notation.question.readback import read_as
from solver.notation.record import Game
from solver.results import Decision
from trainer.api.analyse.setups import setup_json
from trainer.api.context import Json
from trainer.api.positions import replies_json, table_json, theme_json
from trainer.practice.schedule import can_ask
from trainer.review.report import GameReview, HandReview, Move
from trainer.review.series import Label
from trainer.review.summary import PlayerSummary, Totals, own_name, player_summaries, side_summaries
from trainer.wording.hands import choice_label
from trainer.wording.verdicts import LOSS_SCALE, NOTHING_GRADED, unclear_note, verdict_json

JSON_VERSION = 7  # raise it when the shape or the words change: kept reviews are then made again


def game_json(review: GameReview) -> Json:
    game, players = review.game, player_summaries(review)
    styles = next((hand.position.styles for hand in game.hands if hand.position), ALL_EXPERT)
    return {
        "title": game.title,
        "file": game.file and PurePath(game.file).name,
        "names": list(review.names),
        "own": own_name(review),
        "styles": [style.written for style in styles],
        "score": list(review.score),
        "faults": _faults(review),
        "warnings": [in_file(game, note) for note in game.notes],
        "read_as": read_as(game),
        "nothing_graded": NOTHING_GRADED,
        "loss_scale": LOSS_SCALE if any(hand.win_before is not None for hand in review.hands) else None,
        "unclear": _unclear(players),
        "players": [
            player.to_dict()
            | {
                "themes": [{**theme_json(theme), "count": count} for theme, count in player.themes.most_common()],
                "figures": player.figures,
                "sums": player.scouting.sums(),
                "coaching_sums": player.coaching.sums(),
                "costliest": [[found.hand - 1, len(found.move.position.actions)] for found in player.costliest],
            }
            for player in players
        ],
        "sides": [side.to_dict() for side in side_summaries(review)],
        "hands": [_hand_json(hand, review.names) for hand in review.hands],
    }


def heading_json(game: Json, label: Label) -> Json:
    """What is shown of a `game_json` before it is opened."""
    names = ("title", "file", "names", "score", "faults", "warnings")
    return {name: game[name] for name in names} | {"name": label.name, "number": label.number}


def totals_json(totals: Totals) -> Json:
    """Without the costliest decisions, which name their files: a path can hold the sender's name."""
    shown = [player.to_dict() | {"costliest": [], "figures": player.figures} for player in totals.players]
    return {"totals": shown, "unclear": _unclear(totals.players), "chosen": totals.chosen and totals.chosen.name}


def _unclear(players: Sequence[PlayerSummary]) -> str:
    return unclear_note(sum(player.unclear for player in players), sum(player.decisions for player in players))


def _faults(review: GameReview) -> list[Json]:
    """What is shown before anything else, each with the hand and the step to look at, counted from 0."""
    game = review.game
    found = {in_file(game, alert.text): review.hands[(alert.hand or 0) - 1] for alert in game.alerts}
    for hand in review.hands:
        if hand.hand.error:
            found.setdefault(_without_folder(hand.hand.error), hand)
    return [{"text": text, "hand": hand.number - 1, "step": len(hand.moves)} for text, hand in found.items()]


def in_file(game: Game, text: str) -> str:
    return f"{PurePath(game.file).name}: {text}" if game.file else text


def _hand_json(hand: HandReview, names: tuple[str, ...]) -> Json:
    end = hand.hand.sound
    return {
        "number": hand.number,
        "result": hand.result,
        "error": hand.hand.error and _without_folder(hand.hand.error),
        "notes": hand.notes,
        "score_before": hand.score_before,
        "score_after": hand.score_after,
        "win_before": hand.win_before,
        "win_after": hand.win_after,
        "hindsight": hand.hindsight and hand.hindsight.to_dict(),
        "remarks": [remark._asdict() for remark in hand.hand.remarks],
        "steps": [_step_json(move, names) for move in hand.moves],
        "end": end and table_json(end, SOUTH, names),
    }


def _without_folder(error: InputError) -> str:
    """The page may be sent to others, and a path can hold the sender's name."""
    return str(InputError(error.cause, error.fix, line=error.line, file=error.file and PurePath(error.file).name))


def _step_json(move: Move, names: tuple[str, ...]) -> Json:
    position = move.position
    step: Json = {
        "seat": SEAT_LETTERS[move.seat],
        "name": names[move.seat],
        "moment": move.moment,
        "label": choice_label(position, move.action),
        # The hand's last table has the whole log, so the others go without.
        "table": table_json(position, SOUTH, names, has_log=False),
        "setup": setup_json(position, move.seat),
    }
    if move.decision:
        verdict = verdict_json(position, move.decision, move.is_unclear) | {"unclear": move.is_unclear}
        step |= {"grade": move.grade, "loss": move.loss, "verdict": verdict}
    if move.praise:  # so that the table has the figures that the praise quotes
        step["verdict"] = verdict_json(position, move.praise) | {"unclear": False, "reason": move.praise.reason}
    if move.is_error:
        step["themes"] = [theme_json(theme) for theme in move.themes]
        step["lesson"] = move.lesson and move.lesson.to_dict()
        step |= {"cost": move.cost, "scene": move.scene}
        if move.decision and can_ask(position, move.action):
            step["retry"] = _retry(position.view(move.seat), move.decision, names)
    return step


def _retry(view: Position, decision: Decision, names: tuple[str, ...]) -> Json:
    """The decision as its player saw it."""
    return {
        "table": table_json(view, view.turn, names),
        "hand_file": writer.write(view),
        "replies": replies_json(view, decision),
    }
