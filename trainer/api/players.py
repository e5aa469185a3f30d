"""Saving a scouted player from the Review screen, and forgetting one."""

from solver.game.errors import InputError
from solver.game.styles import Scouted
from solver.notation.words.table import parse_manner
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE
from trainer.api.terms import styles_json
from trainer.practice import clock
from trainer.storage import players
from trainer.wording.scouting import player_saved


def listed(context: Context, _given: Json) -> Json:
    return {"players": [player.to_dict() for player in players.saved_players(context.progress)]}


def save(context: Context, given: Json) -> Json:
    """`style` and `words` are those of a review's `scouting`."""
    fields = Fields(given, "name", "style", "words")
    if not isinstance(scouted := parse_manner(fields.text("style", MAX_LINE)), Scouted):
        raise InputError("Only a scouted player can be saved.", "Choose one in a review.")
    name, words = fields.text("name", MAX_LINE), fields.text("words", players.MAX_WORDS, "")
    player, is_replaced = players.save(context.progress, name, scouted, words, clock.now().timestamp())
    return listed(context, {}) | {"words": player_saved(player.name, is_replaced), "styles": styles_json(context, ())}


def forget(context: Context, given: Json) -> Json:
    players.forget(context.progress, Fields(given, "name").text("name", MAX_LINE))
    return listed(context, {})
