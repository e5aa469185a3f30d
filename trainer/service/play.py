"""The Play screen. Until a hand is over, only the player's own cards go out."""

from solver.game.actions import action_code
from solver.notation.rules import parse_rules
from trainer.service.context import Context, Json
from trainer.service.fields import Fields
from trainer.service.limits import MAX_LINE
from trainer.service.views import table_view, verdict_view
from trainer.training import game
from trainer.training.game import GameState, PastGame, Status
from trainer.training.settings import Settings, Strength
from trainer.wording.hands import choice_label
from trainer.wording.training import SEATING, game_over, game_terms
from trainer.wording.verdicts import doubt

LISTED_AT_ONCE = 10
MOVED_ON = "The game had moved on in another window, so your choice was not played."


def start(context: Context, given: Json) -> Json:
    fields = Fields(given, "strength", "rules", "table", "tutor", "seed")
    settings = Settings(
        strength=fields.option("strength", Strength) or Settings.strength,
        rules=parse_rules(fields.text("rules", MAX_LINE, "")),
        tutor=fields.flag("tutor", Settings.tutor),
        seed=fields.optional_number("seed"),
        table=fields.text("table", MAX_LINE, ""),
    )
    return _view(game.start(context.progress, settings))


def history(context: Context, given: Json) -> Json:
    games = game.history(context.progress, LISTED_AT_ONCE + 1, Fields(given, "skip").number("skip", default=0))
    listed = [_past_view(past) for past in games[:LISTED_AT_ONCE]]
    return {"games": listed, "more": len(games) > LISTED_AT_ONCE, "seating": SEATING}


def latest(context: Context, _given: Json) -> Json | None:
    state = game.latest(context.progress)
    return _view(state) if state else None


def current(context: Context, given: Json) -> Json:
    return _view(game.current(context.progress, Fields(given, "game").number("game")))


def act(context: Context, given: Json) -> Json:
    fields = Fields(given, "game", "step", "action", "warned")
    move = (context.progress, fields.number("game"), fields.number("step"), fields.action("action"))
    context.await_engine()
    state = game.act(*move, context.engine, is_warned=fields.flag("warned", True))
    return _view(state) | {"note": MOVED_ON if game.went_otherwise(*move) else None}


def advance(context: Context, given: Json) -> Json:
    fields = Fields(given, "game", "step")
    context.await_engine()
    return _view(game.advance(context.progress, fields.number("game"), fields.number("step"), context.engine))


def hint(context: Context, given: Json) -> Json:
    game_id = Fields(given, "game").number("game")
    context.await_engine()
    position = game.current(context.progress, game_id).position
    return {"verdict": verdict_view(position, game.hint(context.progress, game_id, context.engine))}


def hand_file(context: Context, given: Json) -> Json:
    return {"hand_file": game.hand_file(context.progress, Fields(given, "game").number("game"))}


def _past_view(past: PastGame) -> Json:
    view = {"id": past.id, "day": past.day}
    if (state := past.state) is None:
        return view | {"problem": past.problem}
    ours, theirs = state.score
    unfinished = f"Unfinished: {ours}-{theirs} in hand {state.hand_number}."
    words = game_over(ours, theirs) if state.status is Status.GAME_OVER else unfinished
    return view | {"status": state.status.value, "score": list(state.score), "words": words}


def _view(state: GameState) -> Json:
    position, settings = state.position, state.settings
    table = table_view(position, game.PLAYER)
    for side, points in zip(table["sides"], state.score, strict=True):
        side["score"] = points
    return {
        "id": state.id,
        "step": state.step,
        "status": state.status.value,
        "strength": settings.strength.value,
        "terms": game_terms(settings.rules, settings.strength, game.HANDS_FOR_POINTS),
        "hand_number": state.hand_number,
        "target": None if position.rules.points else position.rules.target,
        "score": list(state.score),
        "result": game_over(*state.score) if state.status is Status.GAME_OVER else None,
        "table": table,
        "rethink": _rethink_view(state),
    }


def _rethink_view(state: GameState) -> Json | None:
    if state.rethink is None:
        return None
    action, grade, loss = state.rethink
    label = choice_label(state.position, action)
    return {"action": action_code(action), "label": label, "grade": grade.value, "doubt": doubt(label, grade, loss)}
