"""Scores as people write them."""

import re

from solver.game.errors import IllegalError, UnreadableError
from solver.game.rules import Rules
from solver.notation.text import plain, quote
from solver.notation.words.tokens import Token, tokenize

_MAX_LENGTH = 60
_HOW = "Write two numbers, your own side first, such as 7-5."


def parse_score(text: str, side: int = 0) -> tuple[int, int]:
    """The score with North-South first, from one written with `side` first."""
    words = " ".join(plain(text).lower().split()).strip(" .,;")
    tokens = tokenize(words, "score") if len(words) <= _MAX_LENGTH else []
    numbers = [int(token.written) for token in tokens if _kind(token) == "number"]
    sides = {"us": side, "them": 1 - side, "ns": 0, "ew": 1}
    teams = [sides[token.senses["team"]] for token in tokens if "team" in token.senses]
    standing = "".join(token.senses.get("standing", "") for token in tokens)
    match re.sub("(?<=number) gap(?= number| team)|(?<=team) gap", "", " ".join(map(_kind, tokens))):
        case "number each" | "tie number" | "tie number each":
            numbers *= 2
        case "standing number" | "standing number each" if standing == "tied":
            numbers *= 2
        case "standing number number" | "we_are standing number number" | "number number standing":
            if (standing == "tied") != (numbers[0] == numbers[1]):
                word = next(token.written for token in tokens if "standing" in token.senses)
                raise UnreadableError(f"The score {quote(text)} contradicts itself.", f"Check it, or remove '{word}'.")
            numbers.sort(reverse=standing == "ahead")
        case "team number team number" if teams[0] != teams[1]:
            side = teams[0]
        case "number number team" if "favour" in tokens[-1].senses:
            if numbers[0] < numbers[1]:
                fix = "Write it as 'us 6, them 9'."
                raise UnreadableError(f"The score {quote(text)} could be read both ways.", fix)
            side = teams[0]
        case shape if shape != "number number":
            raise UnreadableError(f"{quote(text)} is not a score.", _HOW)
    return numbers[side], numbers[1 - side]


def _kind(token: Token) -> str:
    return "number" if re.fullmatch("[0-9]{1,3}", token.written) else next(iter(token.senses), "unknown")


def check_score(score: tuple[int, int], rules: Rules) -> None:
    if rules.winner(score) is not None:
        raise IllegalError(
            f"A side with {max(score)} points has already won a game to {rules.target}.",
            "Give the score before the hand, or add a rule such as 'to=11' or 'points'.",
        )
