"""What a player should work on: one thing done well, and the leaks that cost most.

All of it is plain data, so that a front can keep one game's and add it to others later.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from solver.explain import STANDARD_THEMES, Theme, detect
from solver.game.actions import Action
from solver.game.position import Position
from solver.results import BANDS, DIGITS, Choice, Grade
from trainer.practice.lessons import LESSONS, Lesson, advice_in, lesson_saving
from trainer.review import praise
from trainer.review.habits import Rate, Trend
from trainer.review.report import HandReview, Move
from trainer.review.series import Label
from trainer.wording import coaching as words
from trainer.wording.verdicts import averaged

MOST_LEAKS = 2
MOST_HANDS = 3  # listed for a leak
NEVER = Rate(0, 0)


class Spot(NamedTuple):
    """One decision, in words."""

    hand: int  # its number, from 1
    move: int  # its place among the hand's actions, from 0
    moment: str
    grade: str
    loss: float
    title: str  # of praise: what was done well. Of an error: the advice that would have saved it
    text: str
    scene: Sequence[str]
    why: str
    game: int = 0  # its place among the games reviewed, from 0
    game_name: str = ""

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"where": words.where(self.game_name, self.hand, self.moment)}


def leak_ids(view: Position, best: Action, played: Action) -> list[str]:
    """An error goes under the first: its lesson if it has one, and then its theme."""
    lesson, theme = lesson_saving(view, best, played), detect(view, best, played)[0]
    return [*([f"lesson {lesson.id}"] if lesson else []), f"theme {theme}"]


@dataclass
class Leak:
    id: str
    lost: float = 0.0
    hands: int = 0  # with such an error
    rates: dict[int, Rate] = field(default_factory=dict)  # by the game's place
    spots: list[Spot] = field(default_factory=list)  # the costliest

    @property
    def rate(self) -> Rate:
        return Rate.total(self.rates.values())

    @property
    def is_habit(self) -> bool:
        return self.hands > 1 and self.rate.is_habit

    @property
    def topic(self) -> Lesson | Theme:
        kind, name = self.id.split()
        return LESSONS[name] if kind == "lesson" else Theme(name)

    @property
    def title(self) -> str:
        return topic.title if isinstance(topic := self.topic, Lesson) else topic.label

    def keep(self, spots: list[Spot]) -> None:
        self.spots = sorted(self.spots + spots, key=lambda spot: -spot.loss)[:MOST_HANDS]


@dataclass
class Coaching:
    leaks: dict[str, Leak] = field(default_factory=dict)  # also of those that there was only a chance of
    praised: Spot | None = None
    merit: float = 0.0
    tested: Rate = NEVER  # the decisions at which any error could be made
    ranks: dict[int, int | None] = field(default_factory=dict)  # of the games added, by their places

    def add_hand(self, hand: HandReview, moves: Sequence[Move]) -> None:
        """One player's moves, in a game that is taken by itself."""
        erred = set()
        for move in moves:
            if move.praise:
                self.praised, self.merit = _praised(hand, move), praise.merit(move.praise)
            if not move.decision or move.is_unclear:
                continue
            view, best = move.position.view(move.seat), move.decision.best.action
            errors = (choice.action for choice in move.decision.choices if _is_pitfall(choice, move.action))
            kinds = {action: leak_ids(view, best, action) for action in errors}
            made, *also = kinds.get(move.action, [""])
            self.tested = Rate.total([self.tested, Rate(move.is_error, bool(kinds))])
            # An error that went under its lesson is no chance avoided under its theme.
            for name in dict.fromkeys(name for names in kinds.values() for name in names if name not in also):
                leak, is_made = self.leaks.setdefault(name, Leak(name)), name == made
                leak.rates[0] = Rate.total([leak.rate, Rate(is_made, 1)])
                if is_made:
                    leak.lost += move.loss
                    leak.keep([_erred(hand, move, leak.topic)])
                    erred.add(name)
        for name in erred:
            self.leaks[name].hands += 1

    def add_game(self, other: "Coaching", place: int, label: Label) -> None:
        def placed(spot: Spot) -> Spot:
            return spot._replace(game=place, game_name=label.name)

        self.ranks[place] = label.rank
        self.tested = Rate.total([self.tested, other.tested])
        if other.praised and other.merit > self.merit:
            self.praised, self.merit = placed(other.praised), other.merit
        for name, more in other.leaks.items():
            leak = self.leaks.setdefault(name, Leak(name))
            leak.lost, leak.hands, leak.rates[place] = leak.lost + more.lost, leak.hands + more.hands, more.rate
            leak.keep([*map(placed, more.spots)])

    @property
    def made(self) -> list[Leak]:
        """The costliest first."""
        return sorted((leak for leak in self.leaks.values() if leak.spots), key=lambda leak: -leak.lost)

    @property
    def worst(self) -> list[Leak]:
        """Beyond the first, one inaccuracy is not worth the player's attention."""
        made = self.made
        return made[:1] + [leak for leak in made[1:MOST_LEAKS] if leak.hands > 1 or leak.lost >= BANDS[Grade.MISTAKE]]

    def to_dict(self) -> dict[str, Any]:
        """Every front draws this, and words nothing of it."""
        is_unordered = (
            len(self.ranks) > 1 and None in self.ranks.values() and any(leak.hands > 1 for leak in self.worst)
        )
        return {
            "praise": self.praised and self.praised.to_dict(),
            "leaks": [self._leak_dict(leak) for leak in self.worst],
            "habits": [self._leak_dict(leak) for leak in self.made if leak.is_habit],
            "tested": self.tested._asdict(),
            "words": words.tested(*self.tested),
            "note": words.NO_ORDER if is_unordered else None,
        }

    def _leak_dict(self, leak: Leak) -> dict[str, Any]:
        topic, trend = leak.topic, None
        if None not in self.ranks.values():
            in_order = sorted(self.ranks, key=lambda place: self.ranks[place] or 0)
            trend = Trend.of([leak.rates.get(place, NEVER) for place in in_order])
        return {
            "title": leak.title,
            "advice": leak.spots[0].title,
            "lost": round(leak.lost, DIGITS),
            **leak.rate._asdict(),
            "habit": leak.is_habit,
            "words": words.tally(leak.lost, *leak.rate, leak.is_habit),
            "trend": trend and trend.to_dict() | {"words": words.trend_in_games(trend, len(self.ranks))},
            "lesson": topic.to_dict() if isinstance(topic, Lesson) else None,
            "theme": None if isinstance(topic, Lesson) else topic.value,
            "drill": _drill(topic),
            "hands": [spot.to_dict() for spot in leak.spots],
        }

    def sums(self) -> dict[str, Any]:
        """One game's, as JSON."""
        leaks = [asdict(leak) | {"rates": leak.rate} for leak in self.leaks.values()]
        return {"leaks": leaks, "praised": self.praised, "merit": self.merit, "tested": self.tested}

    @classmethod
    def from_sums(cls, data: dict[str, Any]) -> "Coaching":
        leaks = (
            Leak(each["id"], each["lost"], each["hands"], {0: Rate(*each["rates"])}, [*map(Spot._make, each["spots"])])
            for each in data["leaks"]
        )
        praised = data["praised"] and Spot(*data["praised"])
        return cls({leak.id: leak for leak in leaks}, praised, data["merit"], Rate(*data["tested"]))


def _is_pitfall(choice: Choice, played: Action) -> bool:
    """Only the choice made is sampled until its grade is sure. To ask that of the others would miss chances."""
    is_behind = choice.loss >= BANDS[Grade.INACCURACY] and not (choice.is_style or choice.is_unsettled)
    return choice.grade.is_error or (is_behind and choice.action != played)


def _drill(topic: Lesson | Theme) -> dict[str, str] | None:
    """The bank has no puzzles on the themes of house rules."""
    if isinstance(topic, Lesson):
        return {"command": f"{topic.command} --drill", "address": f"#quiz?lesson={topic.id}"}
    drill = {"command": f"euchre quiz --theme {topic}", "address": f"#quiz?theme={topic}&start"}
    return drill if topic in STANDARD_THEMES else None


def _spot(hand: HandReview, move: Move, title: str, text: str, why: str) -> Spot:
    assert move.decision and move.grade
    first, *tricks = move.scene
    scene = [f"{words.standing(move.position)} {first}", *tricks, *filter(None, [averaged(move.decision)])]
    place = (hand.number, len(move.position.actions), move.moment)
    return Spot(*place, move.grade.value, move.loss, title, text, scene, why)


def _erred(hand: HandReview, move: Move, topic: Lesson | Theme) -> Spot:
    assert move.decision
    advice = advice_in(topic, move.position.view(move.seat)) if isinstance(topic, Lesson) else topic.meaning
    return _spot(hand, move, advice, words.erred(move.position, move.decision), move.why)


def _praised(hand: HandReview, move: Move) -> Spot:
    assert move.praise
    error = praise.temptation(move.praise)
    title = words.feat(move.position, move.action, detect(move.position, move.action, error.action))
    text = words.praised(move.position, move.praise, error, praise.difficulty(move.praise))
    return _spot(hand, move, title, text, move.praise.reason)
