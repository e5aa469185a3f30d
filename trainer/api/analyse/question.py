"""A hand that is typed or pasted into the Analyse screen: a question, a post, or a hand file."""

from contextlib import suppress
from itertools import pairwise

from solver.game.cards import HAND_SIZE, card_code, sort_cards
from solver.game.errors import InputError
from solver.game.rules import STANDARD
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, seat_number
from solver.notation.handfile.keys import KEYS, MAX_VALUE
from solver.notation.handfile.lines import split_blocks
from solver.notation.question.draft import Draft, DraftError
from solver.notation.question.hands import held
from solver.notation.question.parser import read_asked
from solver.notation.question.posts import read_games
from solver.notation.question.readback import read_back
from solver.notation.record import Game
from solver.notation.words import kinds
from solver.notation.words.scores import parse_score
from solver.notation.words.upcards import parse_upcard
from trainer.api.analyse import vague
from trainer.api.analyse.odds import asked_without_hand
from trainer.api.analyse.replaying import replay
from trainer.api.analyse.setups import SETUP_FIELDS, result_of, setup_json
from trainer.api.context import Context, Json
from trainer.api.decks import deck_json
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE
from trainer.wording.drafts import questions, understood
from trainer.wording.hands import unseen_hands


def open_hand_file(_context: Context, given: Json) -> Json:
    """The player's `rules` and `table` hold unless the file gives its own."""
    fields = Fields(given, "text", "rules", "table")
    text = fields.text("text")
    rules, table = (fields.text(key, MAX_LINE, "") for key in ("rules", "table"))
    game = read_games(text, {})[-1]
    said = set() if game.is_question else {key for block in split_blocks(text) for key in block.entries}
    opened, table = _opened(game), table * ("table" not in said)
    if rules and "rules" not in said and game.hands[-1].checked().rules == STANDARD:
        try:
            opened = _opened(read_games(text, {"rules": rules})[-1])
        except InputError as error:
            note = f"This hand does not fit your house rules, so it has the standard ones. {error.cause}"
            opened["notes"].append(note)
    opened["setup"]["table"] = opened["setup"]["table"] or table
    return opened


def read_question(fields: Fields) -> Game:
    """The `text`, with the `answers` to its draft. The usual `rules`, `table` and `seat` hold where it is silent."""
    if not (text := fields.text("text").strip()):
        raise InputError("There is no question yet.", "Write one as in 'S3, 9h up, R+1 and a green ace, down 6-8'.")
    answers = Fields(fields.mapping("answers"), *KEYS.values())
    flags = {key: answers.text(key, MAX_VALUE) for key in KEYS.values() if key in answers}
    flags |= {f"usual {key}": fields.text(key, MAX_LINE, "") for key in ("rules", "table")}
    return read_asked(text, flags | {"usual seat": str(fields.optional_number("seat", 1, 4) or "")})[-1]


def ask(_context: Context, given: Json) -> Json:
    """The other fields hold wherever the text is silent. The reading is of the very position that will be analysed.

    A caller that gives `answers`, even none, gets a draft in place of a refusal. `odds` in the reply is to be sent on
    to that call; a question of odds that tells no hand is about the setup `shown`.
    """
    fields = Fields(given, "text", "rules", "table", "seat", "answers", "shown")
    try:
        game = read_question(fields)
    except DraftError as error:
        if odds := asked_without_hand(error.draft, fields.mapping("shown")):
            return {"odds": odds}
        if "answers" not in fields:
            raise
        return {"draft": draft_json(error.draft)}
    opened = _opened(game)
    position, fault, _, unused, _ = replay(Fields(opened["setup"], *SETUP_FIELDS))
    if refusal := fault or unused:
        raise refusal
    about = (
        {"about": game.asked[0]}
        if game.asked and (game.asked[0] < len(position.actions) or game.hands[-1].conceded)
        else {}
    )
    reply = {"setup": opened["setup"] | about, "reading": [*read_back(position), *opened["notes"]]}
    told = game.hands[-1].checked()
    viewer = SEAT_LETTERS[told.turn if told.seat is None else told.seat]
    request = {"text": fields.text("text").strip(), "setup": opened["setup"], "viewer": viewer}
    return reply | ({"odds": request} if game.odds else {})


def draft_json(draft: Draft) -> Json:
    cuts = sorted({0, len(draft.text), *(at for fact in draft.unread for at in (fact.start, fact.end))})
    pieces = []
    for start, end in pairwise(cuts):
        fact = next((fact for fact in draft.unread if fact.start <= start < fact.end), None)
        pieces.append({"text": draft.text[start:end], "is_unread": bool(fact), "guess": fact and fact.text})
    asked = [
        question._asdict() | {"readings": [*map(list, question.readings.items())]} for question in questions(draft)
    ]
    return draft.to_dict() | {
        "pieces": pieces,
        "understood": understood(draft),
        "questions": asked,
        "setup": _so_far(draft),
        "deck": deck_json(draft.deck),
    }


def _so_far(draft: Draft) -> Json:
    """What the editor can show of a draft."""
    keys, hand = draft.keys, held(draft.keys.get("hand", "").removesuffix(", after the pick-up"), draft)
    named = hand.named - draft.upcards if hand.size > HAND_SIZE and len(draft.upcards) == 1 else hand.named
    parts = [part for part in hand.parts if part.size and kinds.certain_card(part) is None]
    if hand.is_class and "upcard" in draft.missing:  # which cards those are depends on trump
        named, parts, hand = frozenset(), [], hand._replace(is_class=False)
    codes = [*map(card_code, sort_cards(named, None)), *vague.part_codes(parts, draft.trump, draft.deck)[0]]
    codes += ["x"] * (HAND_SIZE - len(codes)) * (hand.is_class and "hand" not in draft.missing)
    setup: Json = {"hand": codes[:HAND_SIZE], "upcard": None, "score": None, "round": 1 + (keys.get("round") == "2")}
    setup["seat"] = (
        seat_number(draft.table.seat, draft.table.dealer) if "seat" in keys and draft.table.seat is not None else None
    )
    with suppress(InputError, KeyError):
        setup["upcard"] = card_code(parse_upcard(keys["upcard"], deck=draft.deck)[0])
    with suppress(InputError, KeyError):
        setup["score"] = [*parse_score(keys["score"])]
    return setup


def _opened(game: Game) -> Json:
    hand = game.hands[-1]
    position = hand.checked()
    seat = position.turn if position.seat is None else position.seat
    if (setup := setup_json(position.completed(), seat)) is None:
        raise InputError(f"{SEAT_NAMES[seat]}'s cards are not known.", "Give the hand, and any three put under.")
    alerts = [alert.text for alert in hand.alerts(len(game.hands))]
    notes = [*game.notes, *hand.notes, *alerts, unseen_hands(position, seat)]
    return {"setup": setup | result_of(hand), "notes": [note for note in notes if note]}
