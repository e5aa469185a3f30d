"""The daily puzzles as static pages, for a club to put on any web host."""

from datetime import date, timedelta
from pathlib import Path

from puzzles.daily import CARD_NUMBER, card_for, puzzles_for
from puzzles.puzzle import Puzzle
from solver.game.errors import InputError
from solver.support.outputs import FileKind, Output
from trainer.api.context import Json
from trainer.api.positions import origin, replies_json, table_json
from trainer.practice.hints import hint
from trainer.web.pages.standalone import page
from trainer.wording.practice import ANSWERED_ELSEWHERE, DAILY_MARKS, DAILY_RESULT
from trainer.wording.verdicts import verdict_json

MAX_DAYS = 366
_PAGE = FileKind("a puzzle page", lambda old: b'<script type="application/json" id="data">{"club":' in old)


def write_club_pages(folder: Path, start: date, days: int, force: bool = False) -> list[Path]:
    """Write `index.html` and a page for each day, and return their paths."""
    if not 1 <= days <= MAX_DAYS:
        raise InputError(f"Pages cannot be made for {days} days.", f"Ask for 1 to {MAX_DAYS}.")
    if (date.max - start).days < days - 1:
        raise InputError("Those days run past the end of the calendar.", "Start earlier.")
    dates = [start + timedelta(offset) for offset in range(days)]
    paths = [folder / "index.html", *(folder / f"{day}.html" for day in dates)]
    try:
        for path in paths:
            Output(path, _PAGE, force).check()
        folder.mkdir(parents=True, exist_ok=True)
        for day, path in zip(dates, paths[1:], strict=True):
            Output(path, _PAGE, force).write(_day_page(day))
        # Earlier runs' pages stay listed, so that a club can add a month at a time.
        found = folder.glob(f"{'[0-9]' * 4}-{'[0-9]' * 2}-{'[0-9]' * 2}.html")
        listed = sorted(path.stem for path in found if path.stat().st_size)
        Output(paths[0], _PAGE, force).write(_page("Daily euchre puzzles", {"days": listed}))
    except OSError as error:
        cause = f"The pages cannot be written ({error.strerror})."
        raise InputError(cause, "Check the free space, or choose another folder.", file=str(folder)) from error
    return paths


def _page(title: str, data: Json) -> str:
    return page(title, "js/pages/club.js", {"club": data}, ["The puzzles need a browser with JavaScript."])


def _day_page(day: date) -> str:
    puzzles = [puzzle_json(number, puzzle) for number, puzzle in enumerate(puzzles_for(day), 1)]
    data = {"date": day.isoformat(), "puzzles": puzzles, "card": puzzle_json(CARD_NUMBER, card_for(day))}
    words = {"answered_elsewhere": ANSWERED_ELSEWHERE, "result": DAILY_RESULT, "marks": DAILY_MARKS}
    return _page(f"Euchre daily {day}", data | words)


def puzzle_json(number: int, puzzle: Puzzle) -> Json:
    """With the reply to every answer, since there is no server to ask."""
    position, decision = puzzle.position, puzzle.decision
    return {
        "number": number,
        "origin": origin(puzzle.difficulty),
        "hint": hint(position, puzzle),
        "table": table_json(position, position.turn),
        "verdict": verdict_json(position, decision),
        "replies": replies_json(position, decision, puzzle.themes),
    }
