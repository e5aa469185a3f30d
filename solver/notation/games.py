"""From a run of hands to games: carrying the score, and finding where one game ends."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from solver.game.rules import Rules
from solver.game.seats import SEAT_NAMES
from solver.notation.record import Game, Hand


class Listed(NamedTuple):
    """A hand, with what its part of the file says of the game."""

    hand: Hand
    players: tuple[str, ...] = SEAT_NAMES
    title: str = ""
    notes: tuple[str, ...] = ()


def carry_scores(
    hands: Sequence[Hand], stated: Sequence[tuple[int, int] | None], rules: Sequence[Rules]
) -> Iterator[Hand]:
    """Each hand at the score stated for it, or else at the one reached. A game that is won starts again."""
    score = (0, 0)
    for hand, given, own_rules in zip(hands, stated, rules, strict=True):
        score = given or (score if own_rules.winner(score) is None else (0, 0))
        after = hand.score_after(score)
        yield hand if given else hand.changed(score=score)
        score = after if own_rules.winner(after) is None else (0, 0)


def split_games(listed: Sequence[Listed]) -> list[Game]:
    """A new game starts wherever the score goes back, or the players change."""
    starts, score = [0], (0, 0)
    for index, (hand, players, _, _) in enumerate(listed):
        before = (hand.position.score if hand.position else None) or score
        if index and ((before == (0, 0) and score != before) or players != listed[index - 1].players):
            starts.append(index)
        score = hand.score_after(before)
    return [_game(listed[start:end]) for start, end in pairwise([*starts, len(listed)])]


def _game(listed: Sequence[Listed]) -> Game:
    notes = dict.fromkeys(note for part in listed for note in part.notes)
    for number, part in enumerate(listed, 1):
        if part.title not in ("", listed[0].title) and not part.notes:
            notes[f"The title of hand {number} was not used, since no game starts there."] = None
    return Game(tuple(part.hand for part in listed), listed[0].players, listed[0].title, notes=tuple(notes))
