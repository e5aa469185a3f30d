"""Sending a position, a puzzle or a reviewed game to someone: as a link that holds all of it, or as text to post."""

import base64
import json
import zlib
from contextlib import suppress

from puzzles import bank
from puzzles.puzzle import Puzzle
from puzzles.symmetry import SWAPS, identify
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.game.seats import SOUTH
from solver.notation.egn.writer import MAX_DEALS, write_egn
from solver.notation.handfile.writer import write_game
from solver.notation.record import Game
from solver.notation.text import MAX_BYTES
from trainer.api.analyse import verdicts
from trainer.api.analyse.replaying import position_of
from trainer.api.analyse.setups import SETUP_FIELDS, setup_json
from trainer.api.context import Context, Job, Json
from trainer.api.fields import Fields
from trainer.api.positions import origin, replies_json, table_json
from trainer.api.review import kept_reviews
from trainer.api.review.records import read_games
from trainer.storage import DAMAGE
from trainer.storage.reviews import digest
from trainer.wording import posts
from trainer.wording.verdicts import verdict_json

MAX_LINK = 60_000  # characters of a packed game


def position_post(context: Context, given: Json) -> Job:
    """Takes the fields of `analyze`."""
    analysis = verdicts.analyze(context, given)
    position = position_of(Fields(given, *SETUP_FIELDS, "samples", "seed", "played"))
    return lambda report: {"text": posts.position(position, analysis(report)["verdict"])}


def puzzle_post(_context: Context, given: Json) -> Json:
    return {"text": posts.puzzle(_asked(given))}


def open_puzzle(context: Context, given: Json) -> Json:
    """With the reply to every answer. Nothing is stored, since the sender chose it and may have given it away."""
    position = _asked(given)
    if puzzle := _in_bank(position):
        decision = puzzle.decision
    else:
        context.await_engine()
        decision = context.engine.analyze(position)
    return {
        "origin": puzzle and origin(puzzle.difficulty),
        "table": table_json(position, SOUTH),
        "verdict": verdict_json(position, decision),
        "replies": replies_json(position, decision, puzzle.themes if puzzle else ()),
        "setup": setup_json(position, SOUTH),
    }


def _asked(given: Json) -> Position:
    position = position_of(Fields(given, *SETUP_FIELDS))
    is_open = position.phase is not Phase.OVER and position.turn == SOUTH
    if not (is_open and (position.phase is Phase.BID or position.knows_hand(SOUTH))):
        raise InputError("This is no puzzle: you are not on turn, or your cards are not all known.")
    return position


def _in_bank(position: Position) -> Puzzle | None:
    """In the suits of `position`."""
    with suppress(KeyError):
        if not (puzzle := bank.find(identify(position))).is_retired:
            forms, setup = [puzzle, *map(puzzle.swapped, SWAPS)], setup_json(position, SOUTH)
            return next((form for form in forms if setup_json(form.position, form.position.turn) == setup), None)
    return None


def game_post(context: Context, given: Json) -> Json:
    """The `record` for the link, the game's `number` in it, and the `text`."""
    shown = kept_reviews.graded_game(context, given)
    fields = Fields(given, "review", "number")
    review = fields.text("review")
    game, source, number = kept_reviews.origin_of(context, review, fields.number("number"))
    index = context.review_store.index(review)
    table, note = {"table": index.table, "players": index.styles}, None
    is_egn = game.egn is not None and len(game.hands) <= MAX_DEALS
    # The shortest record that shows all that the sender sees.
    if _reads_as(content := write_game(game).encode(), game, "", {}):
        table, number = {}, 0
    elif is_egn and _reads_as(content := write_egn(game).encode(), game, index.table, index.styles):
        number = 0
    else:
        content, note = (
            context.review_store.record(review, source),
            posts.WHOLE_FILE if len(source.titles) > 1 else None,
        )
    record = base64.urlsafe_b64encode(zlib.compress(json.dumps(table).encode() + b"\n" + content, 9)).rstrip(b"=")
    if len(record) > MAX_LINK:
        raise InputError("This game's file is too long for a link.", "Send the file itself.")
    return {"record": record.decode(), "number": number, "note": note, "text": posts.game(shown)}


def _reads_as(text: bytes, game: Game, table: str, styles: dict[str, str]) -> bool:
    """Writing a game out again can lose a broken hand, what follows a renege, its comments and the reader's notes."""

    def facts(game: Game) -> list[object]:
        hands = [(hand.position, hand.conceded, hand.notes, hand.remarks, hand.error is None) for hand in game.hands]
        return [game.title, game.players, game.notes, game.alerts, hands]

    with suppress(InputError):
        return [facts(kept_reviews.with_styles(each, styles)) for each in read_games(text, "", table)] == [facts(game)]
    return False


def open_game(context: Context, given: Json) -> Json:
    """Puts a link's game among the reviews, once however often it is opened."""
    record = Fields(given, "record").text("record", MAX_LINK)
    try:
        unpacker = zlib.decompressobj()
        heading, _, content = unpacker.decompress(base64.urlsafe_b64decode(record + "=="), MAX_BYTES).partition(b"\n")
        table = dict(json.loads(heading)) if unpacker.eof else None
    except (zlib.error, RecursionError, *DAMAGE):
        table = None
    if table is None:
        raise InputError("This link is damaged, or was cut short.", "Ask for it again, and copy all of it.")
    kept_reviews.read_table(table)  # before anything is kept
    review = {"review": f"link-{digest(record.encode())}"}
    if faults := kept_reviews.add_file(context, review | {"content": content})["faults"]:
        raise InputError(faults[0])
    kept_reviews.set_table(context, table | review)
    return {"id": review["review"]}
