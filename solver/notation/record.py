"""What every reader returns: games, made of hands that may be sound, reneged on or broken."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from solver.game.actions import Action
from solver.game.cards import HAND_SIZE, Card, card_label
from solver.game.errors import IllegalError, InputError
from solver.game.game import score_after
from solver.game.legality import RenegeError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_NAMES, Seat, side_of


class Remark(NamedTuple):
    """Somebody's note on an action, which `at` finds in `Position.actions`."""

    at: int
    text: str


@dataclass(frozen=True)
class Hand:
    position: Position | None  # everything recorded, even past a renege; None when `error` says why not
    error: InputError | None = None
    renege: RenegeError | None = None  # the first one
    notes: tuple[str, ...] = ()  # what the reader had to assume
    remarks: tuple[Remark, ...] = ()
    line: int | None = None  # where the hand starts
    conceded: int = 0  # the makers' net points, where the record stops short but leaves no doubt of them

    @cached_property
    def sound(self) -> Position | None:
        """With the hands rebuilt from the play, and stopped just before a renege."""
        if self.position is None:
            return None
        position = self.position.completed()
        return position.rewind(position.actions.index(self.renege.played)) if self.renege else position

    def checked(self) -> Position:
        """The position, for uses in which a renege is a fault like any other."""
        if fault := self.error or self.renege:
            raise fault
        assert self.position is not None
        return self.position

    def score_after(self, before: tuple[int, int]) -> tuple[int, int]:
        """North-South first. A broken hand adds nothing, nor does one whose result is open."""
        if self.position is None:
            return before
        if self.conceded and self.position.contract and not self.renege:
            side = side_of(self.position.contract.maker) ^ (self.conceded < 0)
            return before[0] + abs(self.conceded) * (side == 0), before[1] + abs(self.conceded) * (side == 1)
        return score_after(replace(self.position, score=before), self.renege.seat if self.renege else None)

    @property
    def is_finished(self) -> bool:
        return self.position is not None and bool(self.renege or self.conceded or self.position.phase is Phase.OVER)

    def concede(self) -> "Hand":
        """Scored as it stands, if the tricks left cannot change the points: tables often throw in the last cards."""
        if self.position is None or self.position.contract is None or self.is_finished:
            return self
        contract, won = self.position.contract, self.position.tricks_won
        fewest, most = won[side_of(contract.maker)], TRICKS - won[1 - side_of(contract.maker)]
        points = {self.position.maker_points(tricks) for tricks in (fewest, most)}
        return replace(self, conceded=points.pop()) if len(points) == 1 else self


@dataclass(frozen=True)
class Game:
    hands: tuple[Hand, ...]
    players: tuple[str, ...] = SEAT_NAMES  # North to West; free of control codes, but not of markup
    title: str = ""
    file: str | None = None
    egn: dict[str, Any] | None = field(default=None, compare=False, repr=False)  # the document it was read from

    @classmethod
    def from_positions(cls, positions: Iterable[Position], players: tuple[str, ...] = SEAT_NAMES) -> "Game":
        return cls(tuple(map(Hand, positions)), players)

    @property
    def scores(self) -> list[tuple[int, int]]:
        """The score before each hand, and last the score at the end. North-South first."""
        given = [hand.position.score if hand.position else None for hand in self.hands]
        scores = [next(filter(None, given), (0, 0))]
        for hand, before in zip(self.hands, given, strict=True):
            scores[-1] = before or scores[-1]
            scores.append(hand.score_after(scores[-1]))
        return scores

    @property
    def errors(self) -> list[InputError]:
        return [hand.error for hand in self.hands if hand.error]


def replay(position: Position, actions: Iterable[tuple[Action, int | None]]) -> Hand:
    """Apply each action, given with its line. A renege is noted and play goes on; any other fault is raised."""
    reneges: list[RenegeError] = []
    for action, line in actions:
        try:
            position = position.apply(action)
        except RenegeError as renege:
            reneges.append(renege.at(line=line))
            position = position.advance(action)
        except InputError as error:
            raise error.at(line=line) from None
    return Hand(position, renege=min(reneges, key=lambda found: position.plays.index(found.played), default=None))


def add_hand(deal: Position, seat: Seat, cards: list[Card]) -> Position:
    """The deal with one more hand, of five cards that are each known or UNKNOWN."""
    name = f"{SEAT_NAMES[seat]}'s hand" if seat != deal.seat else "the hand"
    known = [card for card in cards if card != UNKNOWN]
    for card in known:
        label = card_label(card)
        if known.count(card) > 1:
            raise IllegalError(f"{label} is in {name} twice.", "Change one of them.")
        if card == deal.upcard:
            raise IllegalError(
                f"{label} is both the up-card and in {name}.", "Give the five cards as dealt, before any pick-up."
            )
        for other, hand in enumerate(deal.hands):
            if other != seat and card in hand:
                raise IllegalError(f"{label} is both in {name} and in {SEAT_NAMES[other]}'s.", "Change one of them.")
    if len(cards) != HAND_SIZE:
        raise IllegalError(
            f"A hand has five cards, but {name} has {len(cards)}.",
            "Give all five as dealt, even those played since, with ? for any that is not known.",
        )
    return replace(deal, hands=(*deal.hands[:seat], frozenset(known), *deal.hands[seat + 1 :]))


def swap_note(seat: Seat) -> str:
    return f"{SEAT_NAMES[seat]} went under, swapping cards with the kitty. The hand after the swap is taken as dealt."


def split_games(hands: list[Hand], players: list[tuple[str, ...]], title: str = "") -> list[Game]:
    """A new game starts wherever the score goes back, or the players change."""
    games: list[Game] = []
    start, score = 0, (0, 0)
    for index, hand in enumerate(hands):
        before = (hand.position.score if hand.position else None) or score
        if index and ((before == (0, 0) and score != before) or players[index] != players[start]):
            games.append(Game(tuple(hands[start:index]), players[start], title))
            start = index
        score = hand.score_after(before)
    return [*games, Game(tuple(hands[start:]), players[start], title)]
