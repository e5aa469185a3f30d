"""What a saying has to say of one position."""

from collections.abc import Iterable
from typing import NamedTuple

from solver.game.actions import Action


class Advice(NamedTuple):
    actions: frozenset[Action]  # any of these follows the saying, and any other breaks it
    is_exception: bool  # the position is of the kind that the lesson gives as the exception
    instead: frozenset[Action] | None = None  # what the lesson advises in its place, if not just any other choice

    def divides(self, answers: Iterable[Action], other: Action) -> bool:
        """Whether the answers all follow the saying and the other breaks it, or the other way about."""
        return all((answer in self.actions) != (other in self.actions) for answer in answers)


def advise(actions: Iterable[Action], *, unless: object, instead: Iterable[Action] | None = None) -> Advice:
    return Advice(frozenset(actions), bool(unless), None if instead is None else frozenset(instead))
