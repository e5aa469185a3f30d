"""What a saying has to say of one position."""

from collections.abc import Iterable
from typing import NamedTuple

from solver.game.actions import Action


class Advice(NamedTuple):
    actions: frozenset[Action]  # any of these follows the saying
    is_exception: bool  # the position is of the kind that the lesson gives as the exception
    against: frozenset[Action] | None = None  # these break it, and it is silent on the rest. None is all the others.

    def is_broken_by(self, action: Action) -> bool:
        return action not in self.actions and (self.against is None or action in self.against)

    def favours(self, first: Action, second: Action) -> bool:
        return first in self.actions and self.is_broken_by(second)

    def divides(self, answers: Iterable[Action], other: Action) -> bool:
        """Whether the answers all follow the saying and the other breaks it, or the other way about."""
        return all(self.favours(answer, other) or self.favours(other, answer) for answer in answers)


def advise(actions: Iterable[Action], *, unless: object, against: Iterable[Action] | None = None) -> Advice:
    return Advice(frozenset(actions), bool(unless), None if against is None else frozenset(against))
