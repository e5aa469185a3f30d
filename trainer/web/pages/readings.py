"""Hand readings for a review page that stands alone, and so cannot ask for one."""

from collections.abc import Iterable
from contextlib import suppress

from solver.engine import default_engine
from solver.game.errors import InputError
from trainer.api.analyse.reading import reading_of
from trainer.api.context import Json

MOST_READINGS = 20  # each takes a sixth of a second


def add_readings(games: Iterable[Json]) -> None:
    """To the steps of `game_json` that are the costliest errors."""
    steps = (step for game in games for hand in game["hands"] for step in hand["steps"])
    errors = sorted((step for step in steps if "themes" in step and step.get("setup")), key=lambda step: -step["loss"])
    for step in errors[:MOST_READINGS]:
        with suppress(InputError):  # a record with a renege may fit no deal
            step["reading"] = reading_of(default_engine(), step["setup"])
