"""Whether a text can be the value of a key, and what it comes to."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from solver.game.cards import FULL_DECK, RANK_NAMES, SUIT_NAMES
from solver.game.errors import InputError
from solver.notation.handfile.hand_bids import parse_alone
from solver.notation.handfile.hand_play import parse_won
from solver.notation.handfile.keys import COMPASS_KEYS, NOTHING_YET
from solver.notation.text import closest, plain
from solver.notation.words.actions import BID_WORDS, parse_bids
from solver.notation.words.cards import parse_cards
from solver.notation.words.described import parse_blanks, parse_hand
from solver.notation.words.results import is_result
from solver.notation.words.rules import named_rules
from solver.notation.words.scores import parse_score
from solver.notation.words.seats import Seating, parse_compass, parse_round, parse_seat
from solver.notation.words.table import parse_table
from solver.notation.words.upcards import parse_trump, parse_upcard

_CARDS = "taken"  # a key whose value is cards by name, since everyday words can describe one
MAX_PHRASE = 200  # characters; a longer line is not tried as a value

_READERS: dict[str, Callable[[str], object]] = {
    "seat": parse_seat,
    "dealer": parse_compass,
    "round": parse_round,
    "score": parse_score,
    "rules": named_rules,
    "table": lambda text: parse_table(text).parts,
    "bids": partial(parse_bids, turned=0),
    "upcard": partial(parse_upcard, deck=FULL_DECK),
    "trump": lambda text: [parse_trump(text, 0)],
    "maker": Seating(0, 0).one,
    "alone": lambda text: [parse_alone(text)],
    "play": partial(parse_blanks, trump=0, deck=FULL_DECK),
    "passed": lambda text: cards if len(cards := parse_cards(text, unknown=True)) <= 2 else None,
    "won": partial(parse_won, seating=Seating(0, 0)),
    "tricks": lambda text: text if is_result(text) else None,
    "suppose": lambda text: None,
    **dict.fromkeys(("hand", *COMPASS_KEYS), lambda text: parse_hand(text, 0, 0, deck=FULL_DECK).parts),
    "players": lambda text: text if text.count(",") == 3 else None,
    "title": lambda text: None,
}
_CARD_LIKE = re.compile(
    r"(?i)(?:10|[2-9tjqka])+\w?|[cdhs](?:10|[2-9tjqka])|[x?][cdhs]?|.*[♣♦♥♠].*|"
    + "|".join(["of", "b", "joker", "benny", *RANK_NAMES, *SUIT_NAMES])
)


@lru_cache(1024)
def meaning(key: str, value: str) -> object:
    """What `value` comes to as that of `key`, or None if it cannot be one."""
    if len(value) > MAX_PHRASE:
        return None
    if key in ("bids", "discard", "passed", "play") and value.lower() in NOTHING_YET:
        return value.lower()
    with suppress(InputError):
        found = _READERS[key](value) if key in _READERS else parse_cards(value, unknown=True)
        return None if found in ((), [], {}) else found
    return None


def fits(key: str, value: str) -> bool:
    return meaning(key, value) is not None


def is_data(text: str) -> bool:
    return any(fits(key, text) for key in ("score", _CARDS, "bids", "rules"))


def resembles(key: str, text: str) -> bool:
    """Whether `text` is cards or bids, though it may have a typo that is better reported than passed over."""
    if fits(key if key == "bids" else _CARDS, text):
        return True
    words = re.findall(r"[^\s,;/|]+", plain(text[:MAX_PHRASE]))[:12]
    if key == "bids":
        known = [bool(closest(word.lower(), BID_WORDS, 0.75) or fits(key, word)) for word in words[:4]]
    else:
        known = [bool(_CARD_LIKE.fullmatch(word)) for word in words]
    return 2 * sum(known) >= len(known) > 0


def is_remark(text: str) -> bool:
    """A question or an exclamation, which is never a value, whatever its words."""
    return bool(re.search(r"\w[?!]|^Go ", text))
