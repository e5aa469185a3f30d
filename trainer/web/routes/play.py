"""The Play screen. Until a hand is over, only the player's own cards go out."""

from fastapi import APIRouter

from solver.game.actions import action_code
from solver.notation.rules import parse_rules
from trainer.training import game
from trainer.training.settings import Settings, Strength
from trainer.web.forms import Count, Form, Move, RulesText
from trainer.web.services import Shared
from trainer.web.views import Json, label, table_view, verdict_view

router = APIRouter(prefix="/games")


class NewGame(Form):
    strength: Strength = Strength.EXPERT
    rules: RulesText = ""
    tutor: bool = True
    seed: Count | None = None


class Step(Form):
    step: Count


class Turn(Move, Step):
    pass


@router.post("")
def start(form: NewGame, shared: Shared) -> Json:
    settings = Settings(form.strength, parse_rules(form.rules), form.tutor, form.seed)
    return _view(game.start(shared.progress, settings))


@router.get("/latest")
def latest(shared: Shared) -> Json | None:
    table = game.latest(shared.progress)
    return _view(table) if table else None


@router.post("/{game_id}/act")
def act(game_id: int, turn: Turn, shared: Shared) -> Json:
    shared.engine.wait()
    return _view(game.act(shared.progress, game_id, turn.step, turn.chosen))


@router.post("/{game_id}/advance")
def advance(game_id: int, form: Step, shared: Shared) -> Json:
    shared.engine.wait()
    return _view(game.advance(shared.progress, game_id, form.step))


@router.get("/{game_id}/hint")
def hint(game_id: int, shared: Shared) -> Json:
    shared.engine.wait()
    position = game.current(shared.progress, game_id).position
    return {"verdict": verdict_view(position, game.hint(shared.progress, game_id))}


@router.get("/{game_id}/record")
def record(game_id: int, shared: Shared) -> Json:
    return {"hand_file": game.hand_file(shared.progress, game_id)}


def _view(table: game.GameState) -> Json:
    position, rethink = table.position, table.rethink
    view = table_view(position, game.PLAYER)
    for side, points in zip(view["sides"], table.score, strict=True):
        side["score"] = points
    return {
        "id": table.id,
        "step": table.step,
        "status": table.status,
        "strength": table.settings.strength,
        "hand_number": table.hand_number,
        "target": None if position.rules.points else position.rules.target,
        "score": table.score,
        "table": view,
        "rethink": rethink
        and {"action": action_code(rethink.action), "label": label(position, rethink.action), "grade": rethink.grade},
    }
