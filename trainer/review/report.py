"""A reviewed game, hand by hand and move by move. Importing this loads neither numpy nor the engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from solver.explain import Theme, named
from solver.game.actions import Action, Bid, action_code, is_card
from solver.game.cards import TRUMP_LETTERS, card_code
from solver.game.leanings import Evidence
from solver.game.position import UNKNOWN, Position
from solver.game.seats import SEAT_LETTERS, Seat
from solver.game.styles import Style
from solver.notation.record import Game, Hand
from solver.notation.words.rules import write_rules
from solver.notation.words.table import write_table
from solver.results import BANDS, Decision, Grade
from solver.support.words import the_card
from trainer.review.series import Label
from trainer.wording.hands import moment, spoken, told_apart
from trainer.wording.verdicts import cost

if TYPE_CHECKING:
    from trainer.practice.lessons import Lesson

ROUTINE = 0.9  # the share of strong players who would do the same


@dataclass(frozen=True)
class Move:
    """One bid, discard or card. Only those with a `decision` were graded."""

    position: Position  # just before it, with every card that the record shows
    action: Action  # UNKNOWN for a discard that the record does not show
    decision: Decision | None = None  # None if it was forced, routine, not asked for, or the hand is not known
    themes: tuple[Theme, ...] = ()  # of an error
    why: str = ""  # for an error: why the best choice is better
    problem: str = ""  # why the engine could not grade it
    likelihoods: Mapping[Style, float] = field(default_factory=dict)  # that a player of each style would do this
    evidence: Evidence = field(default_factory=Evidence, repr=False)  # of the player's leanings
    scene: tuple[str, ...] = ()  # for an error or praise in a review: the hand, trump and its maker, the tricks so far
    praise: Decision | None = None  # for each player's best decision of the game: its verdict on more deals

    @property
    def seat(self) -> Seat:
        return self.position.turn

    @property
    def grade(self) -> Grade | None:
        return self.decision.choice(self.action).grade if self.decision else None

    @property
    def is_error(self) -> bool:
        return self.grade is not None and self.grade.is_error

    @property
    def is_unclear(self) -> bool:
        """No error was shown, yet the error bars or the missing cards leave room for a mistake."""
        if self.decision is None or self.is_error:
            return False
        own = self.decision.choice(self.action)
        loss = 0.0 if own.is_style else own.loss
        # Even the choice that came first may really be behind one that is known too roughly.
        most = max(loss - rival.loss + max(own.loss_error, rival.loss_error) for rival in self.decision.choices)
        return own.is_unsettled or most >= BANDS[Grade.MISTAKE]

    @property
    def is_routine(self) -> bool:
        """A sound pass in answer to a call, where hardly anyone would play alone. In the other euchres there may be
        three of these in every hand."""
        if not (self.decision and self.position.rules.is_variant and self.position.is_answering):
            return False
        is_usual = (self.decision.choice(Bid.PASS).popularity or 0) > ROUTINE
        return self.action is Bid.PASS and is_usual and not self.is_error

    @property
    def loss(self) -> float:
        """What it cost, in points: nothing if it cannot be told apart from the best choice, or is unclear."""
        choice = self.decision.choice(self.action) if self.decision else None
        return 0.0 if choice is None or choice.is_best or self.is_unclear else choice.loss

    @property
    def cost(self) -> str:
        """Its loss in words, with any chance of winning beside it."""
        assert self.decision is not None
        return cost(self.decision, self.decision.choice(self.action))

    @property
    def better(self) -> str:
        assert self.decision is not None
        best = self.decision.best
        return named(best) if best.name else self._in_words(best.action)

    @cached_property
    def lesson(self) -> "Lesson | None":
        """For an error: the one that would have saved it."""
        from trainer.practice.lessons import lesson_for  # a verdict on one hand need not wait for the course to load

        return lesson_for(self.position.view(self.seat), self.decision) if self.decision and self.is_error else None

    @property
    def what_if(self) -> list[str]:
        """The verdict's note that it rests on something supposed, if it does."""
        return [note for note in (self.decision.notes if self.decision else ()) if "what-if" in note]

    @property
    def moment(self) -> str:
        return moment(self.position)

    @property
    def label(self) -> str:
        return "an unknown card" if self.action == UNKNOWN else self._in_words(self.action)

    def of(self, names: Sequence[str]) -> str:
        """With its player: `West's K♠`."""
        return f"{names[self.seat]}'s {self.label.removeprefix('the ')}"

    def _in_words(self, action: Action) -> str:
        return the_card(action) if is_card(action) else spoken(self.position, action)

    def to_dict(self) -> dict[str, Any]:
        """A graded move: its decision, and what the review adds."""
        assert self.decision is not None and self.grade is not None
        return self.decision.to_dict() | {
            "move": len(self.position.actions),
            "grade": self.grade.value,
            "unclear": self.is_unclear,
            "loss": self.loss,
            "themes": [theme.value for theme in self.themes],
            "why": self.why,
            "lesson": self.lesson and self.lesson.to_dict(),
        }


@dataclass(frozen=True)
class Hindsight:
    """What the solver sees with all the cards face up. It never affects a grade."""

    text: str
    move: int | None = None  # the index of the card on which the hand turned; None if no card changed the result
    better: Action | None = None
    cost: int = 0  # in points, to the side that played it
    bad_luck: bool = False  # the card was sound, given what its player could see

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"better": None if self.better is None else action_code(self.better)}


@dataclass(frozen=True)
class HandReview:
    number: int  # from 1
    hand: Hand  # `.sound` is the last position (None when `.error` says why not); `.renege`; `.remarks`
    moves: tuple[Move, ...]  # one for each of `hand.sound.actions`
    score_before: tuple[int, int]  # North-South first
    score_after: tuple[int, int]
    win_before: float | None  # North-South's chance of winning the game; None when that is not what it is played for
    win_after: float | None
    result: str  # such as "North called hearts. A march: 2 points to North-South."
    hindsight: Hindsight | None = None  # None unless all the cards in play are known
    notes: tuple[str, ...] = ()  # its alerts, what the reader assumed, and what could not be graded
    discard_note: str = ""  # the one of `notes`, common to most hands of an EGN game, on a discard that is not recorded

    @property
    def graded(self) -> list[Move]:
        return [move for move in self.moves if move.decision]

    def to_dict(self) -> dict[str, Any]:
        position, renege = self.hand.sound, self.hand.renege
        contract = position.contract if position else None
        return {
            "number": self.number,
            "dealer": SEAT_LETTERS[position.dealer] if position else None,
            "upcard": card_code(position.upcard) if position else None,
            "maker": SEAT_LETTERS[contract.maker] if contract else None,
            "trump": TRUMP_LETTERS[contract.trump] if contract else None,
            "alone": contract.alone if contract else False,
            **({"caller": SEAT_LETTERS[contract.caller]} if contract and contract.is_taken_over else {}),
            **({"passed": [*map(card_code, position.passed)]} if position and position.passed else {}),
            "lone_defender": _letter(contract.lone_defender if contract else None),
            "went_under": _letter(position.went_under if position else None),
            "redealt": position is not None and position.is_redealt,
            "rules": write_rules(position.rules) if position else None,
            "table": write_table(position.styles) if position else None,
            "maker_tricks": position.maker_tricks if position else None,
            "score_before": list(self.score_before),
            "score_after": list(self.score_after),
            "win_before": self.win_before,
            "win_after": self.win_after,
            "result": self.result,
            "renege": renege
            and {
                "seat": SEAT_LETTERS[renege.seat],
                "trick": renege.trick,
                "played": card_code(renege.played),
                "held": card_code(renege.held),
                "line": renege.line,
                "slip": self.hand.slip,
                "is_typo": self.hand.is_typo,
            },
            "error": str(self.hand.error) if self.hand.error else None,
            "notes": list(self.notes),
            "hindsight": self.hindsight.to_dict() if self.hindsight else None,
            "decisions": [move.to_dict() for move in self.graded],
        }


def _letter(seat: Seat | None) -> str | None:
    return None if seat is None else SEAT_LETTERS[seat]


@dataclass(frozen=True)
class GameReview:
    game: Game  # `.players`, `.title`, `.file`, `.errors`; and `.alerts` and `.notes`, to show first
    hands: tuple[HandReview, ...]
    is_narrowed: bool = False  # only some of the players were graded
    label: Label = field(default_factory=Label)

    @property
    def own_seat(self) -> Seat | None:
        """That of the player whose record it is, as a game from Play is South's."""
        seats = {hand.position.seat for hand in self.game.hands if hand.position}
        return seats.pop() if len(seats) == 1 else None

    @property
    def names(self) -> tuple[str, ...]:
        """The players as a review calls them, no two alike."""
        return told_apart(self.game.players)

    @property
    def score(self) -> tuple[int, int]:
        """At the end, North-South first."""
        return self.hands[-1].score_after if self.hands else (0, 0)
