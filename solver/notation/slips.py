"""A typo is not a renege: the slips that would explain a faulty card, and whether the record bears one out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from solver.game.cards import CARDS, UNKNOWN, Card, Deck, card_label, printed_suit, rank_of
from solver.game.errors import InputError
from solver.game.position import Position
from solver.notation.record import Hand
from solver.notation.replay import MisplayError

MAX_FAULTS = 12  # that are looked into, in one game

Score = tuple[int, int]


@dataclass
class Patience:
    """How many more readings of faulty hands may be tried. It keeps a file that is full of faults quick to read."""

    tries: int = 3_000
    tricks: int = 2_000  # the same for the tricks tried in working out who took one with a forgotten card

    def allows(self, tries: int) -> bool:
        if tries > self.tries:
            return False
        self.tries -= tries
        return True


class Slip(NamedTuple):
    text: str
    mended: Position


def find_slips(start: Position, cards: Sequence[Card], patience: Patience) -> list[Slip]:
    """Every single change that makes all of `cards` legal, the likeliest first. Without patience for all, none."""
    if start.contract is None or UNKNOWN in cards:
        return []
    before, size, found = [start], len(start.tricks[0].seats), []
    with suppress(InputError):
        for card in cards:
            before.append(before[-1].apply(card))
    # The slip may be well before the fault: a wrong winner gives every later card to the wrong player.
    changes = _changes(cards, len(before), size, start.rules.deck)
    for index, other in changes if patience.allows(len(changes)) else ():
        mended, was = list(cards), f"{card_label(cards[index])} in trick {index // size + 1}"
        if other < len(cards):
            mended[index], mended[other] = cards[other], cards[index]
            text = f"{was} and {card_label(cards[other])} in trick {other // size + 1} have changed places"
        else:
            mended[index] = start.rules.deck.cards[other - len(cards)]
            text = f"{was} should be {card_label(mended[index])}"
        with suppress(InputError):
            found.append(Slip(text, reduce(Position.apply, mended[index:], before[index])))
    return found


def _changes(cards: Sequence[Card], reach: int, size: int, deck: Deck) -> list[tuple[int, int]]:
    """A place before `reach`, and the later one of the card that it may stand for. Unplayed cards come last."""
    pool = [*cards, *deck]

    def unlikeliness(change: tuple[int, int]) -> tuple[int, bool, int]:
        one, other = (pool[place] for place in change)
        is_played = change[1] < len(cards)
        is_neighbour = is_played and change[1] - change[0] == 1 and change[0] // size == change[1] // size
        alike = 0 if rank_of(one) == rank_of(other) else 1 if is_neighbour else 2
        return alike + (alike == 2 and printed_suit(one) != printed_suit(other)), not is_played, change[1]

    others = [place for place, card in enumerate(pool) if place < len(cards) or card not in cards]
    places = range(min(reach, len(cards)))
    changes = [(index, other) for index in places for other in others if other > index and pool[other] != cards[index]]
    return sorted(changes, key=unlikeliness)


def _told(slips: Sequence[Slip]) -> str:
    """One is named only if no other would do as well."""
    texts = "; ".join(slip.text for slip in slips)
    if len(slips) > 1:
        return f"Any one of {len(slips)} slips would explain it, and the record cannot tell which: {texts}."
    return f"The likely slip: {texts}."


def explain(
    hands: Sequence[Hand], stated: Sequence[Score | None], final: Score | None, patience: Patience
) -> list[Hand]:
    """With the possible slips named. A renege is scored as a typo if only that fits the scores and the game's end."""
    hands, as_typos = list(hands), {}
    faulty = [index for index, hand in enumerate(hands) if hand.renege or isinstance(hand.error, MisplayError)]
    for index in faulty[:MAX_FAULTS]:
        hand = hands[index]
        if isinstance(error := hand.error, MisplayError):
            if slips := find_slips(error.start, error.cards[: len(CARDS)], patience):
                error.fix = f"{_told(slips)} {error.fix}"
        elif (played := hand.position) and (contract := played.contract) and hand.renege:
            if slips := find_slips(replace(played, plays=()), played.plays, patience):
                hand.renege.fix = f"{_told(slips)} {hand.renege.fix}"
                hand = hands[index] = replace(hand, slip=_told(slips))
            if final or index + 1 < len(hands):
                # Where the repairs score differently, the later scores choose, and failing that the tricks as written.
                written = played.points(contract.maker)
                points = dict.fromkeys(slip.mended.points(contract.maker) for slip in slips) or [written]
                ordered = sorted(points, key=written.__ne__)
                as_typos[index] = [replace(hand, is_typo=True, conceded=each) for each in ordered]
    if not as_typos:
        return hands
    singly = ({index: hand} for index, options in as_typos.items() for hand in options)
    readings = [{}, *singly, {index: options[0] for index, options in as_typos.items()}]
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
