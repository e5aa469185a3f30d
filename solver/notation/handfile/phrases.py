"""Lines of a hand file that are not `key: value`: which can be read, which must be refused, and which are prose."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache, partial

from solver.game.cards import RANK_NAMES
from solver.game.errors import InputError
from solver.game.seats import SEAT_LETTERS, left_of
from solver.notation.handfile.hand_bids import parse_alone
from solver.notation.handfile.hand_play import parse_won
from solver.notation.handfile.keys import COMPASS_KEYS, NOTHING_YET
from solver.notation.house_rules import HOUSE_RULES
from solver.notation.text import closest, plain
from solver.notation.variants import VARIANTS, loosely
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
    "bids": partial(parse_bids, upcard=0),
    "upcard": parse_upcard,
    "trump": lambda text: [parse_trump(text, 0)],
    "maker": Seating(0, 0).one,
    "alone": lambda text: [parse_alone(text)],
    "play": partial(parse_blanks, trump=0),
    "won": partial(parse_won, seating=Seating(0, 0)),
    "tricks": lambda text: text if is_result(text) else None,
    "suppose": lambda text: None,
    **dict.fromkeys(("hand", *COMPASS_KEYS), lambda text: parse_hand(text, 0, 0).parts),
    "players": lambda text: text if text.count(",") == 3 else None,
    "title": lambda text: None,
}
_COMPASS = "north|east|south|west"
_SUITS = "clubs|diamonds|hearts|spades"
_NUMBER = r"(?:\d{1,2}|zero|nil|one|two|three|four|five|six|seven|eight|nine)"
_ORDINAL = "first|second|third|fourth|1st|2nd|3rd|4th"
_STANDING = "up|down|ahead|behind|leading|trailing|winning|losing|tied"
HEADER = re.compile(rf"(?i)({_COMPASS}), (dealer|(?:{_ORDINAL}) seat)(?= ·|$)")  # as the terminal starts a position
HALF_SCORE = re.compile(r"(?i)(us|we|them|they|n[-/]?s|e[-/]?w)\W+(\d{1,2})\W*")
# What a phrase must look like, with the part that is the value, before it is tried as that of a key.
_SHAPES = [
    (spelling, re.compile(shape, re.IGNORECASE))
    for spelling, shape in (
        ("score", rf"(?=.*\d)(.*\b(?:{_STANDING}|us|them|we|they|all)\b.*)"),
        ("round", r"(.*\bround\b.*)"),
        ("seat", r"(.*\bseat\b.*|(?:r[12] ?)?s[1-4](?: ?r[12])?)"),
        ("dealer", rf"({_COMPASS}) (?:deal[st]|is dealing|(?:is|was) (?:the )?dealer)"),
        ("upcard", r"(.+?) (?:is |was )?(?:turned )?up"),
        ("turneddown", r"(.+?) (?:is |was )?turned down"),
        ("rules", r"(.*(?:\b(?:no|off|without|dealer)\b|\d).*)"),
    )
]
_POINTS = r"(?:1?\d|2[01])"
# How a line gives away that it states a fact of the hand. `Dealer woes` and `Round 12` do not.
_TOPICS = {
    "a score": (
        rf"(?<![\d/:.-]){_POINTS} ?(?:-|to) ?{_POINTS}(?![\d/:-]| ?[ap]m)",
        rf"\b(?:scores?|{_STANDING}|us|them|we|they)(?:'re)?(?: (?:is|was|are|were|have|had|by|at|of))*\W+{_NUMBER}\b",
        rf"\b{_NUMBER}[ -](?:all|us|them|apiece)\b|\bin the barn\b|\bat the bridge\b",
        rf"\b{_NUMBER} to {_NUMBER}\b(?! ?[ap]m)|\bneeds? {_NUMBER}\b|\bgame point\b|^\d\d?[/:]\d\W*$",
    ),
    "a round": (
        r"\br[12]\b|\b(?:round|rd)\W*(?:is )?(?:[12]|one|two)\b(?!')|\b(?:first|second|1st|2nd) (?:bidding )?round\b",
        r"\bturn(?:ed|s)? (?:it )?down\b|\b(?:everyone|everybody|all|all four) (?:has |have )?passed\b",
    ),
    "a seat": (
        rf"\b(?:seat|position)\W*(?:is )?(?:\d|one|two|three|four|{_COMPASS})\b|\b(?:r[12])?s[1-4]\b",
        rf"\b(?:{_ORDINAL}) (?:seat|chair|position)\b",
        rf"\b(?:i am|i'm|i was|sitting|i sit|i sat) (?:in )?(?:{_COMPASS}|{_ORDINAL})\b",
    ),
    "the dealer": (
        rf"\bdealer\W+(?:is|was|me|you|[nesw]|{_COMPASS})\b|\b(?:is|was|are|am|i'm|as|of|to) (?:the )?dealer\b",
        rf"\b(?:i|i'm|we|you|they|partner|{_COMPASS}) (?:am |is |are |was )?deal(?:s|t|ing)?\b",
        r"\b(?:my|our|their|partner's) deal\b|\bdealt by\b",
    ),
    "a card": (
        r"(?-i:\b[TA][CDHS]\b|\b[TA][cd]\b)|\b(?:10|[9jqk])[cdhs]\b|card_",
        r"\b(?:10|[9tjqka]) ?[♣♦♥♠]|[♣♦♥♠] ?(?:10|[9tjqka]{1,6})\b",
        rf"\b(?:{'|'.join(RANK_NAMES)}|10|[9jqka]) of (?:{_SUITS}|trumps?)\b|\bbowers?\b|\ba (?:diamond|heart|spade)\b",
        r"\b(?:ha[sd]|have|holds?|led) (?:the|an?|no|one|two|three) (?:right|left|trumps?|(?:ace|king|queen|jack)s?)\b",
        r"\b(?:up ?|up-|turn )card (?:is|was)\b",
        rf"\b(?:{_SUITS}) (?:is|are|was|were|as|trump|led)\b",
        rf"\b(?:trump(?: is| was)?|called|ordered|led|named|no|in) (?:{_SUITS})\b",
    ),
    "the bids": (r"^bid\w*\W.*\b(?:pass|order)|\bpass\W+(?:pass|order)\b",),
}
_CARD_LIKE = re.compile(
    rf"(?i)(?:10|[2-9tjqka])+\w?|[cdhs](?:10|[2-9tjqka])|[x?][cdhs]?|.*[♣♦♥♠].*|of|{'|'.join(RANK_NAMES)}|{_SUITS}"
)


@lru_cache(1024)
def meaning(key: str, value: str) -> object:
    """What `value` comes to as that of `key`, or None if it cannot be one."""
    if len(value) > MAX_PHRASE:
        return None
    if key in ("bids", "discard", "play") and value.lower() in NOTHING_YET:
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


def read_phrases(line: str) -> list[tuple[str, str]]:
    """The keys and values that `line` amounts to, if all of it can be read: `Down 6-9`, `Second round, Q♥ up`."""
    line = plain(line).rstrip(".")
    if len(line) > MAX_PHRASE or is_remark(line):
        return []
    found = []
    if place := HEADER.match(line):
        dealer = left_of(parse_compass(place[1]), -parse_seat(place[2]).number)
        found, line = [("seat", place[1]), ("dealer", SEAT_LETTERS[dealer])], line[place.end() :]
    for part in filter(None, map(str.strip, line.split("·", 8))):
        whole = _read_phrase(part) or (("rules", part) if place and fits("rules", part) else None)
        for phrase in [whole] if whole else map(_read_phrase, part.split(",", 4)):
            if phrase is None:
                return []
            found.append(phrase)
    return found


def _read_phrase(text: str) -> tuple[str, str] | None:
    for spelling, shape in _SHAPES:
        if (found := shape.fullmatch(text.strip())) and fits(spelling.replace("turneddown", "upcard"), found[1]):
            return spelling, found[1]
    return None


@cache
def _topic_patterns() -> dict[str, re.Pattern[str]]:
    # Names such as `points` and `natural` are everyday words too, so only their longer spellings count.
    names = [rule.name for rule in HOUSE_RULES if "-" in rule.name] + [
        "no stick",
        r"renege\W*\d",
        r"to=\d+",
        r"first to \d+",
    ]
    names += [rule.spellings for rule in HOUSE_RULES if rule.spellings] + [variant.spellings for variant in VARIANTS]
    topics = {"a rule": (rf"\b(?:{loosely('|'.join(names))})\b",), **_TOPICS}
    return {name: re.compile("|".join(signs), re.IGNORECASE) for name, signs in topics.items()}


def topic(line: str) -> str | None:
    """What `line` says that could change the answer, in a word or two."""
    line = plain(line)
    found = next((name for name, pattern in _topic_patterns().items() if pattern.search(line)), None)
    return found or ("a rule" if fits("rules", line) else "a card" if fits(_CARDS, line.strip("?")) else None)
