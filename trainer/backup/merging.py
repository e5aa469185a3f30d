"""Adding another device's progress to this one's. Doing it again, or the other way round, adds nothing twice."""

import heapq
import json
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from puzzles.daily import CARD_NUMBER, PER_DAY, card_for, puzzles_for
from solver.game.actions import action_from_code
from trainer.backup.review_copies import adding_reviews
from trainer.backup.transfer import Answer, Export, Mistake, Played, stored_answers
from trainer.practice import answers, schedule
from trainer.practice.play import stored_game
from trainer.practice.play.stored_game import DamagedGameError
from trainer.storage import DAMAGE, Progress, players, readings, saved

_STORED = Answer._fields[: Answer._fields.index("puzzle_rating")]
_STARTED = len("2027-01-31-120000")  # the part of a game's file name that is the same on every device


class Merged(NamedTuple):
    """How many were new here, or further on than the copy that was here."""

    answers: int
    mistakes: int
    games: int
    reviews: int
    evenings: int
    settings: int
    players: int
    readings: int
    damaged: int  # mistakes and games that could not be read, and were left out


def merge(progress: Progress, copy: Export) -> Merged:
    """All or nothing."""
    progress.check()
    with adding_reviews(progress, copy.reviews) as reviews, progress.writing() as db:
        new = _merge_answers(db, copy.answers)
        mistakes = [_merge_mistake(db, mistake) for mistake in copy.mistakes]
        games = [_merge_game(progress, db, game) for game in copy.games]
        kept = (
            saved.add_evenings(db, copy.evenings),
            saved.add_settings(db, copy.settings),
            players.add(db, copy.players),
            readings.merge(db, copy.readings),
        )
    return Merged(new, mistakes.count(True), games.count(True), reviews, *kept, (mistakes + games).count(None))


def adds_to(copy: Export, other: Export) -> bool:
    """Whether `copy` holds anything that `other` lacks."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Progress(Path(folder))
        merge(scratch, other)
        return any(merge(scratch, copy)._replace(damaged=0))


def _identity(answer: Answer) -> tuple[float, str, str, str, str]:
    """It also puts answers in order of time."""
    return datetime.fromisoformat(answer.at).timestamp(), answer.puzzle, answer.source, answer.action, answer.hand


def _merge_answers(db: Connection, theirs: list[Answer]) -> int:
    ours = stored_answers(db)
    unmatched = Counter(map(_identity, ours.values()))
    new: list[tuple[int | None, Answer]] = []
    for answer in theirs:
        unmatched[identity := _identity(answer)] -= 1
        if unmatched[identity] < 0:
            new.append((None, answer))
    if new:
        # Not a sort: each device's own order stands, even where its clock was put back.
        _rewrite(db, list(heapq.merge(ours.items(), new, key=lambda each: _identity(each[1]))))
    return len(new)


def _rewrite(db: Connection, merged: list[tuple[int | None, Answer]]) -> None:
    """Stores the answers, each with the id that it had here, as if all had been given on this device."""
    asked = db.execute("SELECT answer, quiz, number FROM questions WHERE answer IS NOT NULL").fetchall()
    db.execute("UPDATE questions SET answer = NULL")
    db.execute("DELETE FROM daily")
    db.execute("DELETE FROM answers")
    columns = ("id", *_STORED, "is_first_try", "rating", "rating_change")
    insert = f"INSERT INTO answers ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    seen, rated, rating, moved = set[str](), 0, answers.FIRST_RATING, {}
    for number, (old_id, answer) in enumerate(merged, 1):
        is_first_try = answer.source != "mistake" and answer.puzzle not in seen
        change = None
        if is_first_try and answer.puzzle_rating is not None:
            change = answers.rating_change(rating, rated, answer.puzzle_rating, bool(answer.is_right))
            rating, rated = rating + change, rated + 1
        db.execute(insert, (number, *answer[: len(_STORED)], is_first_try, None if change is None else rating, change))
        if answer.date and (old_id or _fits_its_day(db, answer)):
            # The first answer stands, as it does between two windows.
            db.execute("INSERT OR IGNORE INTO daily VALUES (?, ?, ?)", (answer.date, answer.number, number))
        seen.add(answer.puzzle)
        moved[old_id] = number
    query = "UPDATE questions SET answer = ? WHERE quiz = ? AND number = ?"
    db.executemany(query, [(moved[old_id], *question) for old_id, *question in asked])


def _fits_its_day(db: Connection, answer: Answer) -> bool:
    """Whether the Daily screen could show it."""
    day, number = date.fromisoformat(answer.date or ""), answer.number or 0
    if number == CARD_NUMBER:
        return action_from_code(answer.action) in card_for(day).position.legal_actions()
    if not 1 <= number <= PER_DAY:
        return False
    query = "SELECT 1 FROM daily WHERE date = ? AND number = ?"
    is_in_order = number == 1 or db.execute(query, (answer.date, number - 1)).fetchone()
    puzzle = puzzles_for(day)[number - 1]
    return bool(is_in_order) and action_from_code(answer.action) in puzzle.position.legal_actions()


def _last_asked(memory: str) -> float:
    with suppress(*DAMAGE):
        return datetime.fromisoformat(json.loads(memory)["last_review"]).timestamp()
    return 0


def _merge_mistake(db: Connection, mistake: Mistake) -> bool | None:
    """The schedule of whichever device asked it last. None if it is damaged."""
    row = db.execute("SELECT puzzle, memory, returns FROM mistakes WHERE id = ?", (mistake.id,)).fetchone()
    is_older = row and (_last_asked(mistake.memory), mistake.returns) <= (_last_asked(row["memory"]), row["returns"])
    if is_older and (row["puzzle"] == mistake.puzzle or schedule.read_puzzle(row["puzzle"])):
        return False
    if (puzzle := schedule.read_puzzle(mistake.puzzle)) is None or puzzle.id != mistake.id:
        return None
    db.execute(f"REPLACE INTO mistakes ({', '.join(Mistake._fields)}) VALUES (?, ?, ?, ?, ?)", mistake)
    return True


def _merge_game(progress: Progress, db: Connection, game: Played) -> bool | None:
    """One that each device carried on in its own way is kept twice. None if it is damaged."""
    query = "SELECT id, moves FROM games WHERE substr(file, 1, ?) = ? AND settings = ?"
    same = db.execute(query, (_STARTED, game.file[:_STARTED], game.settings)).fetchall()
    if any(_begins(game.moves, moves) for _, moves in same):
        return False
    new_id = db.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()[0]
    name = f"{game.file[:_STARTED]}-game-{new_id}.txt"
    query = "INSERT INTO games (id, file, settings, moves) VALUES (?, ?, ?, ?)"
    db.execute(query, (new_id, name, game.settings, game.moves))
    try:
        played = stored_game.load(progress, db, new_id)
    except DamagedGameError:
        db.execute("DELETE FROM games WHERE id = ?", (new_id,))
        return None
    if behind := [game_id for game_id, moves in same if _begins(moves, game.moves)]:
        db.execute("DELETE FROM games WHERE id = ?", (new_id,))
        played = replace(
            stored_game.load(progress, db, behind[0]), moves=played.moves, hands=played.hands, rethink=None
        )
    stored_game.save(db, played)
    return True


def _begins(moves: str, longer: str) -> bool:
    with suppress(*DAMAGE):
        return bool(json.loads(longer)[: len(first := json.loads(moves))] == first)
    return False
