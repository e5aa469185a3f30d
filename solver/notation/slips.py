"""A typo is not a renege: the slip that would explain a faulty card, and whether the rest of a record bears it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from solver.game.cards import DECK, Card, card_label, printed_suit, rank_of
from solver.game.errors import InputError
from solver.game.position import Position
from solver.notation.record import Hand
from solver.notation.replay import MisplayError

MAX_FAULTS = 12  # that are looked into, in one game

Score = tuple[int, int]


@dataclass
class Patience:
    """How many more readings of faulty hands may be tried. It keeps a file that is full of faults quick to read."""

    tries: int = 1_000
    tricks: int = 2_000  # the same for the tricks tried in working out who took one with a forgotten card

    def allows(self, tries: int) -> bool:
        if tries > self.tries:
            return False
        self.tries -= tries
        return True


class Slip(NamedTuple):
    text: str
    mended: Position


def find_slip(start: Position, cards: Sequence[Card], suspects: Sequence[int], patience: Patience) -> Slip | None:
    """The likeliest single change, at one of the `suspects`, that makes all of `cards` legal."""
    if start.contract is None:
        return None
    size = len(start.tricks[0].seats)
    for index, other in _changes(cards, suspects, size):
        if not patience.allows(1):
            break
        mended, was = list(cards), f"{card_label(cards[index])} in trick {index // size + 1}"
        if other < len(cards):
            mended[index], mended[other] = cards[other], cards[index]
            text = f"{was} and {card_label(cards[other])} in trick {other // size + 1} have changed places"
        else:
            mended[index] = other - len(cards)
            text = f"{was} should be {card_label(mended[index])}"
        try:
            position = reduce(Position.apply, mended, start)
        except InputError:
            continue
        return Slip(f"The likely slip: {text}.", position)
    return None


def _changes(cards: Sequence[Card], suspects: Sequence[int], size: int) -> Iterator[tuple[int, int]]:
    """A suspect's place, and the place of the card that it may stand for. Unplayed cards come after the played."""
    pool = [*cards, *DECK]

    def unlikeliness(change: tuple[int, int]) -> tuple[int, bool, int]:
        one, other = (pool[place] for place in change)
        is_played = change[1] < len(cards)
        is_neighbour = is_played and abs(change[0] - change[1]) == 1 and change[0] // size == change[1] // size
        alike = 0 if rank_of(one) == rank_of(other) else 1 if is_neighbour else 2
        return alike + (alike == 2 and printed_suit(one) != printed_suit(other)), not is_played, change[1]

    others = [place for place, card in enumerate(pool) if place < len(cards) or card not in cards]
    changes = [(index, other) for index in suspects for other in others if pool[other] != cards[index]]
    yield from sorted(changes, key=unlikeliness)


def explain(
    hands: Sequence[Hand], stated: Sequence[Score | None], final: Score | None, patience: Patience
) -> list[Hand]:
    """With the likely slips named. A renege is scored as a typo if only that fits the scores and the game's end."""
    hands, as_typos = list(hands), {}
    faulty = [index for index, hand in enumerate(hands) if hand.renege or isinstance(hand.error, MisplayError)]
    for index in faulty[:MAX_FAULTS]:
        hand = hands[index]
        if isinstance(error := hand.error, MisplayError):
            same = [place for place in range(error.index, -1, -1) if error.cards[place] == error.cards[error.index]]
            if slip := find_slip(error.start, error.cards[: len(DECK)], same, patience):
                error.fix = f"{slip.text} {error.fix}"
        elif (played := hand.position) and played.contract and hand.renege:
            suspects = [
                played.plays.index(card) for card in (hand.renege.played, hand.renege.held) if card in played.plays
            ]
            if slip := find_slip(replace(played, plays=()), played.plays, suspects, patience):
                hand.renege.fix = f"{slip.text} {hand.renege.fix}"
                hand = hands[index] = replace(hand, slip=slip.text)
            if final or index + 1 < len(hands):
                points = (slip.mended if slip else played).points(played.contract.maker)
                as_typos[index] = replace(hand, is_typo=True, conceded=points)
    if not as_typos:
        return hands
    readings = [{}, *({index: hand} for index, hand in as_typos.items()), as_typos]
    return min(
        ([typos.get(index, hand) for index, hand in enumerate(hands)] for typos in readings),
        key=lambda reading: _misfit(reading, stated, final),
    )


def _misfit(hands: Sequence[Hand], stated: Sequence[Score | None], final: Score | None) -> tuple[int, bool]:
    """How often the score jumps or a game ends with hands to come, and then whether the last is left unfinished."""
    score, jumps, is_over = stated[0] or (0, 0), 0, False
    for hand, given in zip(hands, stated, strict=True):
        if is_over:
            jumps += given != (0, 0)
            score = (0, 0)
        else:
            jumps += given not in (None, score)
        score = hand.score_after(given or score)
        is_over = hand.position is not None and hand.position.rules.winner(score) is not None
    return jumps + (final not in (None, score)), not is_over
