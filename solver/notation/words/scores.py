"""Scores as people write them."""

import re

from solver.game.errors import IllegalError, UnreadableError
from solver.game.rules import Rules
from solver.notation.text import plain, quote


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
    if favoured := re.fullmatch(f"{number}{gap}{number},? (?:for |to )?(us|them)", words):
        high, low = int(favoured[1]), int(favoured[2])
        if high < low:
            raise UnreadableError(f"The score {quote(text)} could be read both ways.", "Write it as 'us 6, them 9'.")
        return (high, low) if (favoured[3] == "us") == (side == 0) else (low, high)
    lead = "up|ahead|leading|winning|down|behind|trailing|losing|tied"
    found = re.fullmatch(
        f"(?:(?:we are |we re |(?:the )?score is )?({lead}) ?)?{number}{gap}{number}(?: ({lead}))?", words
    )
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
