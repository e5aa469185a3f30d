"""What every principle has."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from solver.explain.comparison import Argument, Comparison
from solver.explain.scene import Scene
from solver.game.actions import Action
from solver.game.position import Position


class Topic(StrEnum):
    ROUND_ONE = "round one"
    ROUND_TWO = "round two"
    LONERS = "loners"
    SCORE = "the score"
    DISCARD = "the discard"
    LEADS = "leads"
    FOLLOWING = "following"
    ENDINGS = "endings"
    ANSWERS = "answers to a call"
    EXCHANGE = "passing a card"
    JOKER = "the joker"
    NO_TRUMP = "no trump"


class Advice(NamedTuple):
    """What a principle says to do, and what it warns against. Neither is empty, and other actions are in neither."""

    favoured: frozenset[Action]
    against: frozenset[Action]


def prefer(favoured: Iterable[Action], against: Iterable[Action]) -> Advice | None:
    advice = Advice(good := frozenset(favoured), frozenset(against) - good)
    return advice if all(advice) else None


class Principle:
    """A rule of thumb. Only some of the positions that fit its test bear it out."""

    id: str  # in JSON and stored progress, so it never changes
    topic: Topic
    name: str
    statement: str
    hint: str  # names the idea, but not the answer

    def advice(self, position: Position) -> Advice | None:
        """None where it has nothing to say. Only the view of the seat on turn is used."""
        return self.test(Scene(position))

    def test(self, scene: Scene) -> Advice | None:
        raise NotImplementedError

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """Whether it speaks for one choice against another. Each is a set of actions that play alike."""
        return bool(first & advice.favoured and second & advice.against and not second & advice.favoured)

    def argue(self, case: Comparison) -> Argument | None:
        """For a case in which the best choice is favoured and the other warned against: how the principle would work.

        It is cited only if the deals of the argument's mechanism carry most of the gap.
        """
        raise NotImplementedError
