"""The page's evenings and settings, on their way to the stored progress and back."""

import json

from solver.game.errors import InputError
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.storage import DAMAGE, saved
from trainer.storage.rows import read_rows


def stored(context: Context, _given: Json) -> Json:
    with context.progress.reading() as db:
        return {
            "evenings": [evening._asdict() for evening in saved.evenings(db)],
            "settings": [setting._asdict() for setting in saved.settings(db)],
        }


def store(context: Context, given: Json) -> Json:
    """It comes as a file, since a few evenings are more than a request may hold."""
    content = Fields(given, "content").content("content")
    try:
        sent = json.loads(content)
        evenings, settings = read_rows(sent["evenings"], saved.Evening), read_rows(sent["settings"], saved.Setting)
    except (*DAMAGE, RecursionError):
        raise InputError("The evenings and settings that this browser keeps cannot be read.") from None
    with context.progress.writing() as db:
        return {"new": saved.add_evenings(db, evenings) + saved.add_settings(db, settings)}
