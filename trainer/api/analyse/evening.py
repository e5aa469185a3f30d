"""An evening that is entered hand by hand in Analyse: its score sheet, and its record. The page keeps the hands."""

import json
from functools import lru_cache

from solver.game.errors import InputError
from solver.game.rules import Rules
from solver.game.seats import SIDE_NAMES, SOUTH, left_of, seat_number
from solver.notation.games import Listed, split_games
from solver.notation.handfile import writer
from solver.notation.record import Hand
from solver.notation.words.rules import parse_rules
from trainer.api.analyse.replaying import replay
from trainer.api.analyse.setups import SETUP_FIELDS
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.api.limits import MAX_EVENING_HANDS, MAX_LINE
from trainer.wording.hands import told_result
from trainer.wording.numbers import counted

Score = tuple[int, int]


def describe(_context: Context, given: Json) -> Json:
    """Each hand is at its own `score`, or else at the one reached. A game that is won starts again."""
    fields = Fields(given, "hands", "rules", "table")
    terms = {name: fields.text(name, MAX_LINE, "") for name in ("rules", "table")}
    rules, score = parse_rules(terms["rules"]), (0, 0)
    rows, hands = [], []
    for setup in fields.items("hands", MAX_EVENING_HANDS):
        own = Fields(setup, *SETUP_FIELDS)
        if "score" in own and rules.winner(stated := own.pair("score", 999)) is None:
            score = stated
        hand = _hand(json.dumps(setup | terms | {"score": None})) if "upcard" in own else Hand(None)
        hand = hand.changed(score=score)
        after = hand.score_after(score)
        rows.append(_row(hand, own.number("seat", 1, 4, default=1), score, after, rules))
        hands += [hand] * (hand.position is not None)
        score = after if rules.winner(after) is None else (0, 0)
    games = split_games([Listed(hand) for hand in hands]) if hands else []
    return {
        "hands": rows,
        "is_full": len(rows) == MAX_EVENING_HANDS,
        "words": f"{counted(len(games), 'game')}, {counted(len(hands), 'hand')}" if hands else "No hands yet",
        "hand_file": writer.write_games(games) if hands else None,
    }


@lru_cache(2 * MAX_EVENING_HANDS)  # each tap sends them all
def _hand(setup: str) -> Hand:
    """What was only supposed is no part of the record."""
    try:
        return replay(Fields(json.loads(setup) | {"suppose": None}, *SETUP_FIELDS)).hand.concede()
    except InputError as error:
        return Hand(None, error)


def _row(hand: Hand, seat: int, score: Score, after: Score, rules: Rules) -> Json:
    if hand.position:
        words, dealer = told_result(hand), hand.position.next_dealer
    else:
        words, dealer = hand.error.cause if hand.error else "Not entered yet.", left_of(SOUTH, 1 - seat)
    if (winner := rules.winner(after)) is not None:
        words += f" {SIDE_NAMES[winner]} win the game."
    return {
        "score": list(score),
        "after": list(after),
        "words": words,
        "is_finished": hand.is_finished,
        "next_seat": seat_number(SOUTH, dealer),
    }
