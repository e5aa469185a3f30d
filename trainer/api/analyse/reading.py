"""Who has what: the picture of the other hands, for any setup."""

from solver.engine import Engine
from solver.game.seats import SOUTH
from trainer.api.analyse.replaying import position_of, read_trump
from trainer.api.analyse.setups import SETUP_FIELDS
from trainer.api.context import Context, Job, Json, Report
from trainer.api.fields import Fields
from trainer.wording.reading import reading_json


def reading_of(engine: Engine, setup: Json) -> Json:
    """`suit` is what to take for trump while none is named."""
    fields = Fields(setup, *SETUP_FIELDS, "suit")
    position, suit = position_of(fields), read_trump(fields, "suit")
    return reading_json(position, engine.reading(position, SOUTH, trump=suit))


def reading(context: Context, given: Json) -> Job:
    position_of(Fields(given, *SETUP_FIELDS, "suit"))  # a fault is a refusal, and not a job that fails

    def job(_report: Report) -> Json:
        return {"reading": reading_of(context.engine, given)}

    return job
