"""What EGN has no key for, as in a hand told in part. Notes on the first call carry it, as the keys of a hand file."""

from dataclasses import replace

from solver.game.actions import Bid
from solver.game.position import UNKNOWN
from solver.game.rules import Rules
from solver.game.told import NOTHING_TOLD
from solver.notation.egn.deal import from_position
from solver.notation.egn.jsontext import Node
from solver.notation.handfile.keys import KEYS
from solver.notation.record import Hand
from solver.notation.slips import Patience
from solver.notation.text import plain

SIGNATURE = " (euchre hand)"
_OF_THE_GAME = ("rules", "table", "score", "players", "title")
_FACTS = ("dealer", "upCard", "playerCards", "calls", "isAlone", "discard", "cardExchanges", "tricks")


def is_told_in_part(hand: Hand) -> bool:
    if (position := hand.position) is None:
        return False
    has_result = not hand.renege and hand.conceded not in (0, Hand(position).concede().conceded)
    return position.told != NOTHING_TOLD or UNKNOWN in position.plays or bool(hand.gap) or has_result


def has_no_calls(hand: Hand) -> bool:
    """Whether EGN's calls cannot tell the bidding: a take-over, or a suit named for a joker that is not yet taken."""
    if (position := hand.position) is None:
        return False
    return Bid.TAKE_OVER in position.bids or (position.must_take_joker and not position.bids)


def write_notes(hand: Hand) -> list[str]:
    from solver.notation.handfile.writer import hand_keys

    keys = hand_keys(hand, hand.position) if hand.position else {}
    return [f"{key}: {value}{SIGNATURE}" for key, value in keys.items() if key not in _OF_THE_GAME]


def is_ours(note: object) -> bool:
    return isinstance(note, str) and plain(note[-len(SIGNATURE) :]) == SIGNATURE


def noted_keys(notes: Node) -> dict[str, str]:
    texts = notes.value.get("0") if isinstance(notes.value, dict) else None
    ours = [text for text in texts if is_ours(text)] if isinstance(texts, list) else []
    pairs = (plain(text).removesuffix(SIGNATURE).partition(": ") for text in ours[: len(KEYS)])
    return {key: value for key, _, value in pairs if KEYS.get(key) == key and key not in _OF_THE_GAME}


def read_noted(keys: dict[str, str], parts: list[Node], rules: Rules, patience: Patience) -> Hand | None:
    """None unless it is the hand in the deal's `parts`, which another program may have changed since."""
    from solver.notation.handfile.parser import read_hand

    hand = read_hand(keys, rules, patience)
    if hand.position is None:
        return None
    deal = from_position(hand.position, hand.rest)
    written, found = (
        {key: part[key] for part in side if isinstance(part, dict) for key in _FACTS if key in part}
        for side in ([deal["initialState"], *deal["phases"]], [part.value for part in parts])
    )
    return replace(hand, notes=()) if written == found else None
