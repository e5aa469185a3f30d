"""Seats, scores and house rules as people write them."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from solver.game.errors import IllegalError, UnreadableError
from solver.game.rules import STANDARD, TARGETS, Rules
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, Seat, left_of
from solver.notation import variants
from solver.notation.text import closest, plain, quote

_COMPASS = {word.lower(): seat for words in (SEAT_NAMES, SEAT_LETTERS) for seat, word in enumerate(words)}
_ORDINALS = {
    **{"first": 1, "second": 2, "third": 3, "fourth": 4, "one": 1, "two": 2, "three": 3, "four": 4},
    **{"eldest": 1, "leftofdealer": 1, "dealersleft": 1, "dealerspartner": 2, "dealersright": 3, "dealer": 4},
}
_SWITCHES = {
    "no-stick": ("stick", False),
    "stick": ("stick", True),
    "canadian": ("canadian", True),
    "loner-lead-left": ("loner_lead_left", True),
    "points": ("points", True),
}
_NUMBERS = {
    "to": ("target", TARGETS),
    "renege": ("renege", range(11)),
    "loner-march": ("loner_march", range(1, 11)),
    "loner-euchred": ("loner_euchred", range(1, 11)),
}
_RULE_ALIASES = {
    r"no[ -]?(stick([ -]the[ -]dealer)?|std)": "no-stick",
    r"(stick|screw)[ -]the[ -]dealer|std": "stick",
    r"canadian[ -]loners?": "canadian",
    r"loner[ -]leads?[ -]left": "loner-lead-left",
    r"loner (march|euchred)": r"loner-\2",
    r"(game|play)[ -]to|target": "to",
    r"standard|none|default|and": "",
}


class SeatName(NamedTuple):
    """A seat given by the compass, or else by its number from the dealer's left."""

    compass: Seat | None = None
    number: int = 0
    round: int | None = None  # as in R2S1

    def resolve(self, dealer: Seat) -> Seat:
        return left_of(dealer, self.number) if self.compass is None else self.compass


def _squeeze(text: str) -> str:
    return re.sub(r"""[\s,;.'"()_-]+""", "", plain(text).lower())


def parse_seat(text: str) -> SeatName:
    word = _squeeze(text)
    if word in _COMPASS:
        return SeatName(_COMPASS[word])
    if number := _ORDINALS.get(word.removesuffix("seat")):
        return SeatName(number=number)
    found = re.fullmatch(
        r"(?:r(?:ound)?(?P<round>[12])(?=s))?(?:s|seat)?(?P<seat>[1-4])(?:st|nd|rd|th)?(?:seat)?", word
    )
    found = found or re.fullmatch(r"(?:s|seat)(?P<seat>[1-4])r(?:ound)?(?P<round>[12])", word)
    if not found:
        raise UnreadableError(
            f"{quote(text)} is not a seat.", "Write 1 to 4, counted from the dealer's left, or N, E, S or W."
        )
    return SeatName(number=int(found["seat"]), round=int(found["round"]) if found["round"] else None)


def parse_compass(text: str) -> Seat:
    if (seat := _COMPASS.get(_squeeze(text))) is None:
        raise UnreadableError(f"{quote(text)} is not a point of the compass.", "Write N, E, S or W.")
    return seat


def parse_round(text: str) -> int:
    word = _squeeze(text).replace("round", "")
    number = {"1": 1, "1st": 1, "r1": 1, "2": 2, "2nd": 2, "r2": 2, **_ORDINALS}.get(word)
    if number not in (1, 2):
        raise UnreadableError(f"{quote(text)} is not a round of bidding.", "Write 1 or 2.")
    return number


def parse_score(text: str, side: int = 0) -> tuple[int, int]:
    """The score with North-South first, from one written with `side` first."""
    words = re.sub(r"""[\s"'()\[\]]+""", " ", plain(text).lower()).strip(" .,;")
    words = re.sub(r"^(?:tied? (?:at )?)?(\d+)[ -]?(?:all|each)$|^tied? (?:at )?(\d+)$", r"\1\2-\1\2", words)
    number, gap = "([0-9]{1,3})", r"(?: ?[-/:,] ?| to | )"
    if named := re.fullmatch(
        f"(us|we|them|they|n-?s|e-?w):? {number}{gap}(us|we|them|they|n-?s|e-?w):? {number}", words
    ):
        first, second = ({"u": side, "w": side, "t": 1 - side, "n": 0, "e": 1}[name[0]] for name in named.group(1, 3))
        if first != second:
            return (int(named[2]), int(named[4])) if first == 0 else (int(named[4]), int(named[2]))
    lead = "up|ahead|leading|winning|down|behind|trailing|losing|tied"
    found = re.fullmatch(f"(?:(?:we are |we're )?({lead}) ?)?{number}{gap}{number}(?: ({lead}))?", words)
    if not found or (found[1] and found[4]):
        raise UnreadableError(f"{quote(text)} is not a score.", "Write two numbers, your own side first, such as 7-5.")
    ours, theirs = int(found[2]), int(found[3])
    if word := found[1] or found[4]:
        if (word == "tied") != (ours == theirs):
            raise UnreadableError(f"The score {quote(text)} contradicts itself.", f"Check it, or remove '{word}'.")
        ours, theirs = sorted((ours, theirs), reverse=word in ("up", "ahead", "leading", "winning"))
    return (ours, theirs) if side == 0 else (theirs, ours)


def check_score(score: tuple[int, int], rules: Rules) -> None:
    if rules.winner(score) is not None:
        raise IllegalError(
            f"A side with {max(score)} points has already won a game to {rules.target}.",
            "Give the score before the hand, or add a rule such as 'to=11' or 'points'.",
        )


def parse_rules(text: str, base: Rules = STANDARD) -> Rules:
    """`base`, changed by the house rules in `text`."""
    words = plain(text).lower().replace("_", "-")
    variants.refuse_named(words)
    for spelling, name in _RULE_ALIASES.items():
        words = re.sub(rf"\b({spelling})\b", name, words)
    words = re.sub(r"\s*[=:]\s*|(?<=[a-z])[ -]?(?=[0-9])", "=", words)
    changes: dict[str, Any] = {}
    for word in re.findall(r"""[^\s,;.+/"'\[\]]+""", words):
        field, value = _read_rule(word)
        if changes.setdefault(field, value) != value:
            raise UnreadableError(f"The rule {quote(word)} contradicts an earlier one.", "Remove one of them.")
    return replace(base, **changes)


def _read_rule(word: str) -> tuple[str, int]:
    if word in _SWITCHES:
        return _SWITCHES[word]
    name, _, number = word.partition("=")
    if name in _NUMBERS:
        field, allowed = _NUMBERS[name]
        if not re.fullmatch("[0-9]{1,3}", number) or int(number) not in allowed:
            raise UnreadableError(
                f"The rule {quote(word)} needs a number from {allowed[0]} to {allowed[-1]}.",
                f"Write it as '{name}={getattr(STANDARD, field)}'.",
            )
        return field, int(number)
    guess = closest(name, [*_SWITCHES, *_NUMBERS])
    known = "The house rules are no-stick, canadian, loner-lead-left, to=N, renege=N and points."
    raise UnreadableError(f"{quote(word)} is not a house rule.", f"Did you mean '{guess}'?" if guess else known)


def write_rules(rules: Rules) -> str:
    """The rules that differ from the standard ones, as `parse_rules` reads them."""
    changed = {field: value for field, value in vars(rules).items() if value != getattr(STANDARD, field)}
    words = [name for name, (field, value) in _SWITCHES.items() if changed.get(field) == value]
    return ", ".join(words + [f"{name}={changed[field]}" for name, (field, _) in _NUMBERS.items() if field in changed])
