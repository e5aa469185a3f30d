"""A hand that is typed into the Analyse screen: a question of one line, or a hand file."""

from contextlib import suppress

from solver.game.errors import InputError
from solver.game.seats import SEAT_NAMES
from solver.notation.handfile.keys import MAX_VALUE
from solver.notation.handfile.lines import split_blocks
from solver.notation.handfile.parser import read_games
from solver.notation.question.one_line import read_line
from solver.notation.question.parser import read_asked
from solver.notation.question.readback import read_back
from solver.notation.record import Game
from trainer.api.analyse.replaying import replay
from trainer.api.analyse.setups import SETUP_FIELDS, result_of, setup_json
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE
from trainer.wording.hands import unseen_hands


def open_hand_file(_context: Context, given: Json) -> Json:
    """The player's `rules` and `table` hold unless the file gives its own."""
    fields = Fields(given, "text", "rules", "table")
    text = fields.text("text")
    said = {key for block in split_blocks(text) for key in block.entries}
    rules, table = ("" if key in said else fields.text(key, MAX_LINE, "") for key in ("rules", "table"))
    try:
        opened = _opened(read_games(text, {"rules": rules})[-1])
    except InputError as error:
        opened = _opened(read_games(text)[-1])
        opened["notes"].append(f"This hand does not fit your house rules, so it has the standard ones. {error.cause}")
    opened["setup"]["table"] = opened["setup"]["table"] or table
    return opened


def ask(_context: Context, given: Json) -> Json:
    """The other fields hold wherever the line is silent. The reading is of the very position that will be analysed."""
    fields = Fields(given, "text", "rules", "table", "seat")
    if not (text := fields.text("text", MAX_VALUE).strip()):
        raise InputError("There is no question yet.", "Write one as in 'S3, 9h up, R+1 and a green ace, down 6-8'.")
    usual = {"rules": fields.text("rules", MAX_LINE, ""), "table": fields.text("table", MAX_LINE, "")}
    usual["seat"] = str(fields.optional_number("seat", 1, 4) or "")
    with suppress(InputError):  # the reader words the fault
        said = read_line(text)
        usual = {key: value for key, value in usual.items() if key not in said}
    opened = _opened(read_asked(text, {key: value for key, value in usual.items() if value})[-1])
    position, fault, _, unused, _ = replay(Fields(opened["setup"], *SETUP_FIELDS))
    if error := fault or unused:
        raise error
    return {"setup": opened["setup"], "reading": [*read_back(position), *opened["notes"]]}


def _opened(game: Game) -> Json:
    hand = game.hands[-1]
    position = hand.checked()
    seat = position.turn if position.seat is None else position.seat
    if (setup := setup_json(position.completed(), seat)) is None:
        raise InputError(f"{SEAT_NAMES[seat]}'s cards are not known.", "Give the hand, and any three put under.")
    alerts = [alert.text for alert in hand.alerts(len(game.hands))]
    notes = [*game.notes, *hand.notes, *alerts, unseen_hands(position, seat)]
    return {"setup": setup | result_of(hand), "notes": [note for note in notes if note]}
