"""Replies worked out when the site is built, so that puzzles and lessons open before Python has been downloaded."""

import gzip
import json
import re
import tempfile
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

from puzzles.daily import FIRST_DAY, calendar, puzzles_for
from solver.engine import Engine
from trainer.api.analyse.setups import setup_json
from trainer.api.calls import CALLS, Reply
from trainer.api.context import Context, Json
from trainer.api.practice import daily_puzzles
from trainer.storage import Progress
from trainer.web.pages.club_pages import puzzle_json
from trainer.web.site.runtime import Files
from trainer.wording.practice import ANSWERED_ELSEWHERE, DAILY_MARKS, DAILY_RESULT

DAYS_A_FILE = 16


def precomputed_files(engine: Engine) -> tuple[Files, Json]:
    """The files, and what the page needs to find its way among them."""
    with tempfile.TemporaryDirectory() as folder:
        context = Context(Progress(Path(folder)), engine)
        replies = dict(_for_a_newcomer(context))
        blank = daily_puzzles(context, {"date": FIRST_DAY.isoformat()}) | {"question": None}
    days = [_day(number) for number in range(len(calendar()))]
    contents = {f"daily-{at // DAYS_A_FILE}": days[at : at + DAYS_A_FILE] for at in range(0, len(days), DAYS_A_FILE)}
    files = {
        f"{name}.bin": gzip.compress(json.dumps(content, separators=(",", ":")).encode(), mtime=0)
        for name, content in (contents | {"newcomer": replies}).items()
    }
    words = {"answered_elsewhere": ANSWERED_ELSEWHERE, "result": DAILY_RESULT, "marks": DAILY_MARKS}
    daily = {"blank": blank, "days": len(days), "days_a_file": DAYS_A_FILE} | words
    return files, {"newcomer": list(replies), "daily": daily}


def _day(number: int) -> list[Json]:
    return [
        puzzle_json(place, puzzle) | {"setup": setup_json(puzzle.position, puzzle.position.turn)}
        for place, puzzle in enumerate(puzzles_for(FIRST_DAY + timedelta(number)), 1)
    ]


def _for_a_newcomer(context: Context) -> Iterator[tuple[str, Any]]:
    """Every plain GET, and one such as `lessons/{lesson}` for each `id` that `lessons` lists."""
    gets = [call for call in CALLS if call.method == "GET" and call.reply is Reply.DATA]
    plain = {call.route: call.run(context, {}) for call in gets if "{" not in call.route}
    yield from plain.items()
    for call in gets:
        if (found := re.fullmatch(r"(\w+)/\{(\w+)\}", call.route)) and found[1] in plain:
            for each in plain[found[1]].get(found[1], []):
                yield f"{found[1]}/{each['id']}", call.run(context, {found[2]: each["id"]})
