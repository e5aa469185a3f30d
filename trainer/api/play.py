"""The Play screen. Until a hand is over, only the player's own cards go out."""

from solver.explain import reason
from solver.game.actions import action_code
from solver.game.cards import card_code
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_LETTERS, SEATS
from solver.notation.words.rules import parse_rules
from trainer.api.analyse.setups import setup_json
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE
from trainer.api.positions import table_json
from trainer.practice.play import game, replay
from trainer.practice.play.game import GameState, PastGame
from trainer.practice.play.settings import Settings, Strength
from trainer.practice.play.stored_game import PLAYER, Status
from trainer.storage.players import spelt_out
from trainer.wording import after_hand
from trainer.wording.hands import choice_label
from trainer.wording.practice import SEATING, anyway, game_over
from trainer.wording.verdicts import tutor_warning, verdict_json

LISTED_AT_ONCE = 10
MOST_MOVES = 40  # more than any hand has
MOVED_ON = "The game had moved on in another window, so your choice was not played."


def start(context: Context, given: Json) -> Json:
    fields = Fields(given, "strength", "rules", "table", "tutor", "seed")
    settings = Settings(
        strength=fields.option("strength", Strength) or Settings.strength,
        rules=parse_rules(fields.text("rules", MAX_LINE, "")),
        tutor=fields.flag("tutor", Settings.tutor),
        seed=fields.optional_number("seed"),
        table=spelt_out(fields.text("table", MAX_LINE, ""), context.progress),
    )
    return _game_json(game.start(context.progress, settings))


def history(context: Context, given: Json) -> Json:
    games = game.history(context.progress, LISTED_AT_ONCE + 1, Fields(given, "skip").number("skip", default=0))
    listed = [_past_json(past) for past in games[:LISTED_AT_ONCE]]
    return {"games": listed, "more": len(games) > LISTED_AT_ONCE, "seating": SEATING}


def latest(context: Context, _given: Json) -> Json | None:
    state = game.latest(context.progress)
    return _game_json(state) if state else None


def current(context: Context, given: Json) -> Json:
    return _game_json(game.current(context.progress, Fields(given, "game").number("game")))


def act(context: Context, given: Json) -> Json:
    fields = Fields(given, "game", "step", "action", "warned")
    move = (context.progress, fields.number("game"), fields.number("step"), fields.action("action"))
    context.await_engine()
    before = game.current(context.progress, fields.number("game"))
    state = game.act(*move, context.engine, is_warned=fields.flag("warned", True))
    doubted = before.rethink if state.step == before.step + 1 else None
    return _game_json(state) | {
        "note": MOVED_ON if game.went_otherwise(*move) else _notice(state),
        "overruled": doubted.reason if doubted and doubted.action == fields.action("action") else None,
    }


def advance(context: Context, given: Json) -> Json:
    fields = Fields(given, "game", "step")
    context.await_engine()
    return _game_json(game.advance(context.progress, fields.number("game"), fields.number("step"), context.engine))


def hint(context: Context, given: Json) -> Json:
    game_id = Fields(given, "game").number("game")
    context.await_engine()
    state = game.current(context.progress, game_id)
    decision = game.hint(context.progress, state, context.engine)
    against = {"reason": reason(decision, state.rethink.action)} if state.rethink else {}
    return {"verdict": verdict_json(state.position, decision) | against}


def replayed(context: Context, given: Json) -> Json:
    """A finished hand from the decision `at`, after `moves`, and with `advance` after one more by another player."""
    fields = Fields(given, "game", "hand", "at", "moves", "advance")
    again = _replay(context, fields)
    if fields.flag("advance", False):
        context.await_engine()
        again = again.advanced(context.engine)
    seen, then = again.seen, again.original.points(PLAYER)
    is_over = again.status is Status.HAND_OVER
    return {
        "id": fields.number("game"),
        "hand_number": fields.number("hand"),
        "moves": [action_code(action) for action in again.position.actions[fields.number("at") :]],
        "status": again.status.value,
        "terms": after_hand.UNRATED,
        "table": table_json(seen, PLAYER),
        "setup": _setup(seen),
        "compared": after_hand.compared(seen.points(PLAYER), then) if is_over else None,
        "deal": _deal_json(seen, again.original),
    }


def replay_hint(context: Context, given: Json) -> Json:
    again = _replay(context, Fields(given, "game", "hand", "at", "moves"))
    context.await_engine()
    return {"verdict": verdict_json(again.seen, game.advice(again.status, again.seen, context.engine))}


def _replay(context: Context, fields: Fields) -> replay.Replay:
    again = replay.start(context.progress, fields.number("game"), fields.number("hand"), fields.number("at"))
    moves = fields.items("moves", MOST_MOVES) if "moves" in fields else []
    return again.after(Fields({"moves": move}, "moves").action("moves") for move in moves)


def hand_file(context: Context, given: Json) -> Json:
    return {"hand_file": game.hand_file(context.progress, Fields(given, "game").number("game"))}


def _past_json(past: PastGame) -> Json:
    shown = {"id": past.id, "day": past.day}
    if (state := past.state) is None:
        return shown | {"problem": past.problem}
    ours, theirs = state.score
    unfinished = f"Unfinished: {ours}-{theirs} in hand {state.hand_number}."
    words = game_over(ours, theirs) if state.status is Status.GAME_OVER else unfinished
    return shown | {"status": state.status.value, "score": list(state.score), "words": words}


def _game_json(state: GameState) -> Json:
    position, settings = state.position, state.settings
    table = table_json(position, PLAYER)
    for side, points in zip(table["sides"], state.score, strict=True):
        side["score"] = points
    return {
        "id": state.id,
        "step": state.step,
        "status": state.status.value,
        "strength": settings.strength.value,
        "terms": state.terms,
        "note": _notice(state),
        "hand_number": state.hand_number,
        "target": None if position.rules.points else position.rules.target,
        "score": list(state.score),
        "result": game_over(*state.score) if state.status is Status.GAME_OVER else None,
        "table": table,
        "setup": _setup(position),
        "rethink": _rethink_json(state),
        "deal": _deal_json(position, position),
    }


def _notice(state: GameState) -> str | None:
    """It stays until the player has had a turn in the play, however fast the others move. There is room for one."""
    is_early = len(state.position.tricks) <= 1 and not state.position.played[PLAYER]
    return next(iter(state.notices), None) if is_early else None


def _setup(position: Position) -> Json | None:
    """For "Who has what?", while there are cards to read."""
    return None if position.phase is Phase.OVER else setup_json(position, PLAYER)


def _deal_json(hand: Position, original: Position) -> Json | None:
    """Once the hand is over: every card, and the decisions from which `original` can be played again."""
    if hand.phase is not Phase.OVER:
        return None
    return {
        "hands": {SEAT_LETTERS[seat]: [*map(card_code, after_hand.cards_played_with(hand, seat))] for seat in SEATS},
        "kitty": after_hand.kitty(hand),
        "decisions": [
            {"at": len(position.actions), "label": after_hand.decision(position, action)}
            for position, action in replay.decisions(original)
        ],
        "unrated": after_hand.UNRATED,
    }


def _rethink_json(state: GameState) -> Json | None:
    if state.rethink is None:
        return None
    action, grade, loss, words, _ = state.rethink
    label = choice_label(state.position, action)
    return {
        "action": action_code(action),
        "label": label,
        "anyway": anyway(state.position, action),
        "grade": grade.value,
        "doubt": tutor_warning(label, grade, loss, words),
    }
