"""A game that is given more than once, such as a record beside its EGN copy, is reviewed once."""

from collections.abc import Hashable, Sequence
from pathlib import PurePath

from solver.notation.record import Game


def originals(games: Sequence[Game]) -> dict[int, list[str]]:
    """The places of the games to review, in order, each with a note for every copy of it that is left out."""
    same: dict[Hashable, list[int]] = {}
    # A copy in EGN has lost the table's styles, and whose record it is.
    for place in sorted(range(len(games)), key=lambda place: games[place].egn is not None):
        same.setdefault(_identity(games[place]), []).append(place)
    return {first: [_note(games[first], games[copy]) for copy in copies] for first, *copies in sorted(same.values())}


def _identity(game: Game) -> Hashable:
    """Who played, from what score, with what cards, and what they did: only what every format keeps."""
    hands: list[Hashable] = []
    for hand in game.hands:
        if hand.position:
            whole = hand.position.completed()
            moves = whole.bids, whole.discard, whole.plays
            hands.append((whole.dealer, whole.upcard, whole.hands, whole.told.hands, moves))
        elif game.egn is not None:  # a broken hand is written to EGN only if it came from EGN
            hands.append(None)
    return tuple(name.casefold() for name in game.players), game.scores[0], tuple(hands)


def _note(first: Game, copy: Game) -> str:
    """It names no more of a path than it must, since a review may be sent to others."""
    if copy.file == first.file:
        return "This game is in the file more than once, and is counted once."
    path = PurePath(copy.file or "A pasted record")
    name = PurePath(*path.parts[-2:]) if path.name == PurePath(first.file or "").name else path.name
    return f"The same game is in {name}, and is counted once."
