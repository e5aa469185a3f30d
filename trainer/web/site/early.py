"""Daily answers given before Python had started. The page keeps them in a file, and they are stored from there.

The file also lists the answers stored already, so that the page knows which puzzle is open.
"""

import json
from datetime import date, datetime

from puzzles.daily import PER_DAY
from solver.game.actions import action_from_code
from trainer.practice import clock, daily
from trainer.storage import Progress

FILE = "early.json"


def store_waiting(progress: Progress) -> None:
    path = progress.folder / FILE
    if not path.exists():
        return
    waiting = json.loads(path.read_bytes())["waiting"]
    for given in waiting:
        before = clock.backdated.set(datetime.fromisoformat(given["at"]))
        try:
            daily.answer(
                progress, date.fromisoformat(given["date"]), given["number"], action_from_code(given["action"])
            )
        finally:
            clock.backdated.reset(before)
    if waiting:
        note_stored(progress)


def note_stored(progress: Progress) -> None:
    query = "SELECT date, action FROM daily JOIN answers ON answers.id = answer WHERE number <= ? ORDER BY date, number"
    answered: dict[str, list[str]] = {}
    with progress.reading() as db:
        for day, action in db.execute(query, (PER_DAY,)):
            answered.setdefault(day, []).append(action)
    (progress.folder / FILE).write_text(json.dumps({"answered": answered, "waiting": []}))
