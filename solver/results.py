"""What the engine returns. Importing this loads neither numpy nor the engine."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from solver.game.actions import ACTIONS_BY_CODE, Action, Bid, Under, action_code, action_label
from solver.game.cards import SUIT_LETTERS, TRUMP_LETTERS, Card, Suit, card_code, sort_cards
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_LETTERS, SEATS, Seat
from solver.support.words import the_card

SCHEMA = 1
DIGITS = 4
MOST_COUNTED = 5000


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_error(self) -> bool:
        return self not in (Grade.BEST, Grade.GOOD)

    @property
    def is_serious(self) -> bool:
        return self in (Grade.MISTAKE, Grade.BLUNDER)


# The loss, in points, at which each grade begins.
BANDS = {Grade.BLUNDER: 0.40, Grade.MISTAKE: 0.15, Grade.INACCURACY: 0.05}


def grade_loss(loss: float, error: float) -> Grade:
    """A choice within error of the best is as good as the best."""
    if loss <= error:
        return Grade.BEST
    return next((grade for grade, start in BANDS.items() if loss >= start), Grade.GOOD)


_DEEDS = {
    Bid.PASS: "passing",
    Bid.DEFEND_ALONE: "defending alone",
    Bid.REDEAL: "calling for a redeal",
    Bid.TAKE_OVER: "taking over",
}
_LAYING_DOWN = {Phase.DISCARD: "discarding", Phase.EXCHANGE: "passing"}


def doing(action: Action | str, kind: Phase) -> str:
    """An action, or a card in words, as the subject of a sentence."""
    if isinstance(action, Under):
        return f"going under with {action_label(action).removeprefix('under ')}" if action.cards else "going under"
    if not isinstance(action, Bid):
        card = action if isinstance(action, str) else the_card(action)
        return f"{_LAYING_DOWN.get(kind, 'playing')} {card}"
    if action in _DEEDS:
        return _DEEDS[action]
    return "ordering" + " alone" * action.is_alone if action.suit is None else f"calling {action_label(action)}"


class Chances(NamedTuple):
    """The chance that one side names trump and then takes five tricks, takes three or four, or is euchred."""

    march: float
    point: float
    euchred: float


class Loners(NamedTuple):
    """The chance that one of us marches alone, that one of them does, and that one of us euchres a loner alone."""

    ours: float
    theirs: float
    defended: float


@dataclass(frozen=True)
class Choice:
    """One legal action. Points are net for the deciding side, and errors are 95% half-widths."""

    action: Action
    points: float
    points_error: float
    win: float | None  # the chance of winning the game (from 0-0 without a score); None under the rule `points`
    loss: float  # the distance from the best choice, on a scale of points
    loss_error: float
    outcomes: dict[int, float]  # the chance of each net score
    ours: Chances  # with the deciding side as makers
    theirs: Chances
    open_points: float  # with every card face up
    hidden_points: float | None  # with the cards hidden; None from the open-card engine
    total: float | None = None  # the side's expected final total, in a point race
    is_style: bool = False  # well behind for the panel as a whole, but best for one of its members
    # These are None in a decision stored without them.
    popularity: float | None = None  # the model of people's estimate of how often a strong player takes it
    loners: Loners | None = None
    reason: str = ""  # why the best choice beats this one
    principles: tuple[str, ...] = ()
    # These are for a hand told in part.
    share: float | None = None  # of the completions, in which it is best
    name: str | None = None  # of a card that is not certain; `action` is then what it is in the likeliest completion
    is_unsettled: bool = False  # an error for some completions, but not for nearly all
    open_in: float = 1.0  # the share of the completions that allow it; all but `loss` and `share` are for those alone

    @property
    def best_in(self) -> float:
        return float(self.loss == 0) if self.share is None else self.share

    @property
    def label(self) -> str:
        return self.name or action_label(self.action)

    @property
    def grade(self) -> Grade:
        grade = grade_loss(self.loss, self.loss_error)
        return Grade.GOOD if (self.is_style or self.is_unsettled) and grade.is_error else grade

    @property
    def is_best(self) -> bool:
        """True for the best choice and for any that cannot be told apart from it."""
        return self.grade is Grade.BEST

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": action_code(self.action),
            "points": self.points,
            "points_error": self.points_error,
            "win": self.win,
            "loss": self.loss,
            "loss_error": self.loss_error,
            "grade": self.grade.value,
            "outcomes": {str(points): chance for points, chance in self.outcomes.items()},
            "ours": self.ours._asdict(),
            "theirs": self.theirs._asdict(),
            "open_points": self.open_points,
            "hidden_points": self.hidden_points,
            "total": self.total,
            "partnership_style": self.is_style,
            "popularity": self.popularity,
            "loners": self.loners and self.loners._asdict(),
            "best_in": self.best_in,
            "name": self.name,
            "open_in": self.open_in,
            "unsettled": self.is_unsettled,
            "reason": self.reason,
            "principles": list(self.principles),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Choice":
        plain = ("points", "points_error", "win", "loss", "loss_error", "open_points", "hidden_points")
        return cls(
            action=ACTIONS_BY_CODE[data["action"]],
            outcomes={int(points): chance for points, chance in data["outcomes"].items()},
            ours=Chances(**data["ours"]),
            theirs=Chances(**data["theirs"]),
            total=data.get("total"),
            is_style=data.get("partnership_style", False),
            popularity=data.get("popularity"),
            loners=Loners(**data["loners"]) if data.get("loners") else None,
            share=None if data.get("best_in") == float(data["loss"] == 0) else data.get("best_in"),
            name=data.get("name"),
            open_in=data.get("open_in", 1.0),
            reason=data.get("reason", ""),
            principles=tuple(data.get("principles", ())),
            is_unsettled=data.get("unsettled", False),
            **{name: data[name] for name in plain},
        )


class Example(NamedTuple):
    """A completion in which `action` is best."""

    action: Action
    text: str  # a whole sentence


@dataclass(frozen=True)
class Decision:
    """Every choice that one seat had at one moment, best first."""

    seat: Seat
    kind: Phase
    choices: tuple[Choice, ...]
    objective: str  # "win", "points" or "total": what orders the choices
    samples: int
    effective_samples: int  # what the weighted deals are worth as independent ones
    exact: bool = False  # every possible deal was counted
    played: Action | None = None
    notes: tuple[str, ...] = ()  # warnings and remarks to show with the verdict
    depends_on: tuple[str, ...] = ()  # what would change the answer
    reason: str = ""
    principles: tuple[str, ...] = ()  # the ids of those that the reason rests on
    completions: int = 1  # how many fully told hands the question stands for; above `MOST_COUNTED`, an estimate
    examples: tuple[Example, ...] = ()

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def best_actions(self) -> list[Action]:
        """The best action and all that tie with it."""
        return [choice.action for choice in self.choices if choice.is_best]

    def choice(self, action: Action) -> Choice:
        return {choice.action: choice for choice in self.choices}[action]

    def is_like_for_like(self, choice: Choice) -> bool:
        """Whether its figures and the best one's are for the same cases. If not, only its `loss` compares them."""
        return choice.open_in == self.best.open_in == 1

    def with_played(self, action: Action) -> "Decision":
        """The reason becomes the one against that action, if there is one."""
        argued: Choice | Decision = next(
            (choice for choice in self.choices if choice.action == action and choice.reason), self
        )
        return replace(self, played=action, reason=argued.reason, principles=argued.principles)

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "seat": SEAT_LETTERS[self.seat],
            "decision": self.kind.value,
            "best": action_code(self.best.action),
            "played": None if self.played is None else action_code(self.played),
            "objective": self.objective,
            "samples": self.samples,
            "effective_samples": self.effective_samples,
            "exact": self.exact,
            "notes": list(self.notes),
            "depends_on": list(self.depends_on),
            "reason": self.reason,
            "principles": list(self.principles),
            "completions": self.completions,
            "examples": [{"action": action_code(action), "text": text} for action, text in self.examples],
            "choices": [choice.to_dict() for choice in self.choices],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Decision":
        return cls(
            seat=SEAT_LETTERS.index(data["seat"]),
            kind=Phase(data["decision"]),
            choices=tuple(map(Choice.from_dict, data["choices"])),
            objective=data["objective"],
            samples=data["samples"],
            effective_samples=data["effective_samples"],
            exact=data["exact"],
            played=None if data["played"] is None else ACTIONS_BY_CODE[data["played"]],
            notes=tuple(data["notes"]),
            depends_on=tuple(data.get("depends_on", ())),
            reason=data.get("reason", ""),
            principles=tuple(data.get("principles", ())),
            completions=data.get("completions", 1),
            examples=tuple(Example(ACTIONS_BY_CODE[each["action"]], each["text"]) for each in data.get("examples", ())),
        )


OnProgress = Callable[[Decision, float], None]  # hears the verdict so far, and the share of the work done


class Estimate(NamedTuple):
    """As in a `Choice`, but at a glance."""

    points: float
    win: float | None


class Solved(NamedTuple):
    action: Action
    maker_tricks: int | None  # None when the hand is thrown in or dealt again
    points: int  # net, for the side of the seat on turn


@dataclass(frozen=True)
class Solution:
    seat: Seat
    choices: tuple[Solved, ...]  # best first
    line: tuple[Action, ...]  # best play to the end of the hand

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "seat": SEAT_LETTERS[self.seat],
            "choices": [choice._asdict() | {"action": action_code(choice.action)} for choice in self.choices],
            "line": [action_code(action) for action in self.line],
        }


class SeatReading(NamedTuple):
    """What another seat holds now. A chance is 0 or 1 only where that is certain."""

    trumps: tuple[float, ...]  # the chances of none to five; empty in no trump
    void: tuple[float, ...]  # by suit, with the left bower as a trump
    cards: dict[Card, float]  # each unseen one, trumps first; an up-card that the dealer took is one until played
    certain: tuple[str, ...]
    clues: tuple[str, ...]  # each with a chance, and what that would be without it
    size: int  # how many cards
    sits_out: bool


@dataclass(frozen=True)
class Reading:
    """What one seat can tell of the other three hands."""

    seat: Seat
    trump: Suit  # or the suit that is taken for it, while none is named
    seats: dict[Seat, SeatReading]  # from the left
    kitty: dict[Card, float]  # the chance that each unseen card is face down there, or was discarded
    error: float  # the widest 95% half-width of any chance

    def buried(self, card: Card) -> float:
        return self.kitty[card]

    def to_dict(self) -> dict[str, Any]:
        return {
            SEAT_LETTERS[seat]: {
                "trump": TRUMP_LETTERS[self.trump],
                "trumps": list(other.trumps),
                "void": dict(zip(SUIT_LETTERS, other.void, strict=True)),
                "cards": {card_code(card): chance for card, chance in other.cards.items()},
                "certain": list(other.certain),
                "clues": list(other.clues),
                "size": other.size,
                "sits_out": other.sits_out,
                "error": self.error,
            }
            for seat, other in self.seats.items()
        }


class Odds(NamedTuple):
    """Of one statement. The chance is 0 or 1 only where that is certain."""

    chance: float  # given all that was done
    error: float
    by_deal: float  # by counting deals alone
    is_exact: bool = True  # of `by_deal`: it is not, if the ways to fill in forgotten cards were too many to count
    reason: str = ""  # why it cannot be true

    def to_dict(self) -> dict[str, Any]:
        return {
            "chance": self.chance,
            "error": self.error,
            "by_deal": self.by_deal,
            "by_deal_exact": self.is_exact,
            "reason": self.reason,
        }


class Whereabouts(NamedTuple):
    card: Card
    chances: dict[Seat | None, float]  # None: in the kitty, or discarded


class TypicalDeal(NamedTuple):
    position: Position  # at the decision, with all four hands
    lines: tuple[Position, Position]  # played to the end after the best choice, and after the other


@dataclass(frozen=True)
class Explanation:
    whereabouts: tuple[Whereabouts, ...]
    sentences: tuple[str, ...]
    example: TypicalDeal | None

    def to_dict(self) -> dict[str, Any]:
        places = [
            {"card": card_code(card)}
            | {"out" if s is None else SEAT_LETTERS[s]: chance for s, chance in chances.items()}
            for card, chances in self.whereabouts
        ]
        return {"whereabouts": places, "sentences": list(self.sentences), "example": self._example_dict()}

    def _example_dict(self) -> dict[str, Any] | None:
        if self.example is None:
            return None
        position, lines = self.example
        return {
            "hands": {
                SEAT_LETTERS[seat]: [card_code(card) for card in sort_cards(position.held(seat), position.trump)]
                for seat in SEATS
            },
            "lines": [
                {
                    "actions": [action_code(action) for action in line.actions[len(position.actions) :]],
                    "points": line.points(position.turn),
                }
                for line in lines
            ],
        }
