"""What every reader returns: games, made of hands that may be sound, reneged on or broken."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from solver.game.errors import InputError
from solver.game.game import points_gained
from solver.game.legality import RenegeError
from solver.game.position import Phase, Position
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_NAMES, Seat, side_of
from solver.game.told import Blank


class Remark(NamedTuple):
    """Somebody's note on an action, which `at` finds in `Position.actions`."""

    at: int
    text: str


class Gap(NamedTuple):
    """The first trick whose winner the record leaves open. The hand is kept up to its last card."""

    trick: int
    line: int | None
    won: tuple[frozenset[Seat], ...] = ()  # what is said of the winners, from that trick on

    def fault(self) -> InputError:
        return InputError(
            f"The cards leave open who took trick {self.trick}.",
            "Give the winner of each trick, as in 'won: me, left'.",
            line=self.line,
        )


class Alert(NamedTuple):
    kind: Literal["renege", "unknown card", "final score"]
    text: str  # in whole sentences, with the place
    hand: int | None = None  # from 1
    line: int | None = None
    trick: int | None = None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


@dataclass(frozen=True)
class Hand:
    position: Position | None  # everything recorded, even past a renege; None when `error` says why not
    error: InputError | None = None
    renege: RenegeError | None = None  # the first one
    notes: tuple[str, ...] = ()  # what the reader had to assume
    remarks: tuple[Remark, ...] = ()
    line: int | None = None  # where the hand starts
    conceded: int = 0  # the makers' net points, where the record stops short but leaves no doubt of them
    gap: Gap | None = None
    rest: tuple[Blank, ...] = ()  # cards of the play beyond those kept, for writing the record out again
    slip: str = ""  # the typo that would explain the renege, or all that would
    is_typo: bool = False  # the rest of the record shows that the renege was one, so the hand scores `conceded`

    @cached_property
    def sound(self) -> Position | None:
        """With the hands rebuilt from the play, and stopped just before a renege."""
        if self.position is None:
            return None
        position = self.position.completed()
        return position.rewind(position.actions.index(self.renege.played)).cut() if self.renege else position

    def checked(self) -> Position:
        """The position, for uses in which a renege is a fault like any other."""
        if fault := self.error or self.renege:
            raise fault
        assert self.position is not None
        return self.position

    @property
    def is_left_open(self) -> bool:
        """Whether the record stops in mid-play, at a turn that it does not say whose."""
        if self.position is None or self.gap is None or self.is_finished:
            return False
        return len(self.position.plays) + len(self.rest) < TRICKS * len(self.position.tricks[0].seats)

    def score_after(self, before: tuple[int, int]) -> tuple[int, int]:
        """North-South first. A broken hand adds nothing, nor does one whose result is open."""
        if self.position is None:
            return before
        if self.position.contract and (self.is_typo or (self.conceded and not self.renege)):
            side = side_of(self.position.contract.maker) ^ (self.conceded < 0)
            return before[0] + abs(self.conceded) * (side == 0), before[1] + abs(self.conceded) * (side == 1)
        gained = points_gained(self.position, self.renege.seat if self.renege else None)
        return before[0] + gained[0], before[1] + gained[1]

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

    def with_result(self) -> "Hand":
        """Scored by the tricks that the makers are said to have taken."""
        position = self.position
        if position is None or position.contract is None or position.told.tricks is None or self.is_finished:
            return self
        return replace(self, conceded=position.maker_points(position.told.tricks))

    def noted(self, *notes: str) -> "Hand":
        return replace(self, notes=(*self.notes, *notes)) if notes else self

    def changed(self, **fields: Any) -> "Hand":
        """With these fields of the position replaced."""
        return replace(self, position=replace(self.position, **fields)) if self.position else self

    def alerts(self, number: int) -> Iterator[Alert]:
        def place(line: int | None) -> str:
            return f"Hand {number}, line {line}:" if line else f"Hand {number}:"

        if renege := self.renege:
            scored = "It is scored as a renege; if it is a typo, correct the record."
            if self.is_typo:
                scored = "The rest of the record fits a typo, so no penalty is scored."
            parts = [place(renege.line), renege.cause, self.slip, scored, "The rest of the hand is not graded."]
            yield Alert("renege", " ".join(filter(None, parts)), number, renege.line, renege.trick)
        if (gap := self.gap) and (gap.trick < TRICKS or not self.conceded):
            lost = ["the rest of the hand is not graded"] * (gap.trick < TRICKS)
            lost += ["the hand's points are not counted"] * (not self.conceded and not self.is_left_open)
            text = (
                f"The cards leave open who took trick {gap.trick}, so {' and '.join(lost)}."
                " In a hand file, 'won:' with the winner of each trick would settle it."
            )
            yield Alert("unknown card", f"{place(gap.line)} {text}", number, gap.line, gap.trick)


class Query(NamedTuple):
    """A question of odds, in words that have yet to be set against a hand."""

    kind: str  # 'that', 'who', 'many', 'out' or 'dealt'
    said: str
    text: str  # the statement, or the cards; for 'dealt', nothing means the hand told
    who: str = ""
    is_past: bool = False


@dataclass(frozen=True)
class Game:
    hands: tuple[Hand, ...]
    players: tuple[str, ...] = SEAT_NAMES  # North to West; free of control codes, but not of markup
    title: str = ""
    file: str | None = None
    egn: dict[str, Any] | None = field(default=None, compare=False, repr=False)  # the document it was read from
    notes: tuple[str, ...] = ()  # on the whole record: what was passed over, or could not be taken into account
    final_score: tuple[int, int] | None = None  # as the record states it
    is_question: bool = False  # it was told in a player's own words
    asked: tuple[int, ...] = ()  # the decisions asked about, by their places among the last hand's actions
    odds: tuple[Query, ...] = ()  # the questions of odds that came with it
    only_odds: bool = False  # it was told in a player's own words, which ask nothing else

    @classmethod
    def from_positions(cls, positions: Iterable[Position], players: tuple[str, ...] = SEAT_NAMES) -> "Game":
        return cls(tuple(Hand(position).with_result() for position in positions), players)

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
        """Each once, though one may spoil several hands."""
        return list(dict.fromkeys(hand.error for hand in self.hands if hand.error))

    @property
    def alerts(self) -> list[Alert]:
        """What casts doubt on the whole record, and so is shown before any verdict."""
        found = [alert for number, hand in enumerate(self.hands, 1) for alert in hand.alerts(number)]
        if self.final_score not in (None, self.scores[-1]):
            stated, counted = ("{}-{}".format(*score) for score in (self.final_score, self.scores[-1]))
            text = f"The record gives the final score as {stated}, but its hands add up to {counted}."
            found.append(Alert("final score", f"{text} Check for a missing hand or house rule."))
        return found
