"""The work of `euchre review`: games pass through one at a time, to the screen and to any files asked for."""

import json
import re
import shutil
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from solver.game.errors import InputError
from solver.notation.record import Game
from solver.results import SCHEMA
from solver.support.outputs import Output
from trainer.cli.commands.review_screen import game_line, review_page, totals_page
from trainer.cli.inputs import Faults
from trainer.cli.render.remarks import Remarks
from trainer.cli.render.terminal import console, progress_bar, warm_engine
from trainer.cli.streams import warn
from trainer.review.grading import review_game
from trainer.review.report import GameReview
from trainer.review.settings import Settings
from trainer.review.summary import Totals, game_document
from trainer.wording.practice import mistakes_saved


class Outputs(NamedTuple):
    as_json: bool
    everything: bool
    is_many: bool
    html: Output | None
    egn: Output | None
    save: bool


def review_all(games: deque[Game], settings: Settings, faults: Faults) -> Iterator[GameReview]:
    """Empties `games`, since a game takes up more memory once it has been reviewed."""
    warm_engine()
    count = len(games)
    with progress_bar("Reviewing") as update:

        def show(games_done: int, game_done: float) -> None:
            update((games_done + game_done) / count)

        for index in range(count):
            game = games.popleft()
            with faults.confined_to(game.file):
                yield review_game(game, settings, partial(show, index))


def report_all(reviews: Iterator[GameReview], outputs: Outputs, faults: Faults) -> None:
    keep = _saver() if outputs.save else None
    totals, remarks, saved = Totals(), Remarks(), Counter[str]()
    kept: list[GameReview] = []
    # The games wait on disk, so that the totals can come first however many games there are.
    with tempfile.SpooledTemporaryFile(2**20, "w+", encoding="utf-8") as waiting:
        for reviewed in reviews:
            waiting.write(_entry(reviewed, outputs, is_first=not totals.games))
            totals.add(reviewed)
            remarks.add(reviewed.game)
            kept += [reviewed] * bool(outputs.html or outputs.egn)
            saved.update(keep(reviewed) if keep else {})
        written = _write_files(kept, outputs, faults)
        _print(waiting, totals, remarks, outputs, faults)
    for path in written:
        warn(f"Wrote {path}")
    if outputs.save:
        warn(f"{mistakes_saved(saved['new'], saved['left out'])} Practise with: euchre quiz --mistakes")


def _saver() -> Callable[[GameReview], dict[str, int]]:
    from trainer.practice.quiz.schedule import can_ask, save_mistakes
    from trainer.storage import Progress

    progress = Progress()
    progress.check()

    def keep(reviewed: GameReview) -> dict[str, int]:
        moves = [move for hand in reviewed.hands for move in hand.moves]
        # A record that names a seat is that player's: the others' mistakes are not theirs to drill.
        own = [move for move in moves if reviewed.is_narrowed or move.position.seat in (None, move.seat)]
        new = save_mistakes(progress, [(move.position, move.decision) for move in own if move.decision])
        serious = (move for move in own if move.grade and move.grade.is_serious)
        return {"new": new, "left out": sum(not can_ask(move.position, move.action) for move in serious)}

    return keep


def _entry(reviewed: GameReview, outputs: Outputs, is_first: bool) -> str:
    if outputs.as_json:
        return ("" if is_first else ", ") + json.dumps(game_document(reviewed))
    is_brief = outputs.is_many and not outputs.everything
    screen = console()
    with screen.capture() as captured:
        screen.print(game_line(reviewed) if is_brief else review_page(reviewed, outputs.everything))
    return ("" if is_first or is_brief else "\n") + re.sub(" +\n", "\n", captured.get())


def _write_files(reviews: list[GameReview], outputs: Outputs, faults: Faults) -> list[Path]:
    """The files that were written. One that cannot be does not cost the review on the screen."""
    texts = {}
    if outputs.html and reviews:
        from trainer.web.pages.report import render_report

        texts[outputs.html] = render_report(reviews)
    if outputs.egn and reviews:
        from trainer.review.annotate import annotated_egn

        texts[outputs.egn] = annotated_egn(reviews[0])
    written = []
    for output, text in texts.items():
        try:
            output.write(text)
            written.append(output.path)
        except InputError as error:
            faults.report(error)
    return written


def _print(waiting: IO[str], totals: Totals, remarks: Remarks, outputs: Outputs, faults: Faults) -> None:
    if outputs.as_json:
        head = {"schema": SCHEMA, "players": [player.to_dict() for player in totals.players], "errors": faults.messages}
        print(json.dumps(head | remarks.to_dict())[:-1], '"games": [', sep=", ", end="")
    else:
        remarks.show()
        if outputs.is_many:
            console().print(totals_page(totals))
    waiting.seek(0)
    shutil.copyfileobj(waiting, sys.stdout)
    print(end="]}\n" * outputs.as_json, flush=True)
