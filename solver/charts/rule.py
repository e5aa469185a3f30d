"""A rule to bid by: a point count, and the stoppers without which a weak hand calls all the same."""

from enum import Enum
from typing import NamedTuple

from solver.charts.shapes import Shape
from solver.game.cards import HAND_SIZE
from solver.support.words import NUMBER_WORDS, listed

PASS, CALL, ALONE, NO_TRUMP_CALL, NO_TRUMP_ALONE = range(5)
NEVER = 99


class Points(NamedTuple):
    joker: int
    right: int
    left: int
    trump: int  # each of the others
    green_ace: int
    next_ace: int
    void: int  # each side suit with no cards
    next: int

    @classmethod
    def held(cls, shape: Shape) -> "Points":
        """How many of each a hand has."""
        others, voids = shape.trumps - shape.joker - shape.right - shape.left, 3 - shape.suits + (shape.trumps > 0)
        return cls(shape.joker, shape.right, shape.left, others, shape.green_aces, shape.next_ace, voids, shape.is_next)

    def __str__(self) -> str:
        aces = [(self.green_ace, "each green ace"), (self.next_ace, "the next ace")]
        parts = [
            *zip(self[:4], ("the joker", "the right bower", "the left", "each other trump"), strict=True),
            *([(self.green_ace, "each side ace")] if self.green_ace == self.next_ace else aces),
            (self.void, "each void"),
            (self.next, "calling next"),
        ]
        return listed([f"{points} for {name}" for points, name in parts if points], "and")


class Stopper(Enum):
    """Cards that are likely to take a trick from a loner."""

    JOKER = "the joker"
    RIGHT = "the right"
    GUARDED_RIGHT = "the right with another trump"
    LEFT = "the left"
    GUARDED_LEFT = "the left with another trump"
    TWO_TRUMPS = "two trumps"
    THREE_TRUMPS = "three trumps"
    ACE = "a side ace"
    TWO_ACES = "two side aces"

    def is_in(self, shape: Shape) -> bool:
        return {
            Stopper.JOKER: shape.joker,
            Stopper.RIGHT: shape.right,
            Stopper.GUARDED_RIGHT: shape.right and shape.trumps >= 2,
            Stopper.LEFT: shape.left,
            Stopper.GUARDED_LEFT: shape.left and shape.trumps >= 2,
            Stopper.TWO_TRUMPS: shape.trumps >= 2,
            Stopper.THREE_TRUMPS: shape.trumps >= 3,
            Stopper.ACE: shape.aces >= 1,
            Stopper.TWO_ACES: shape.aces >= 2,
        }[self]


class NoTrump(NamedTuple):
    """When to call no trump, whatever the hand counts."""

    move: int
    aces: int  # at least, in the side suits
    trumps: int  # at most

    def fits(self, shape: Shape) -> bool:
        return shape.aces >= self.aces and shape.trumps <= self.trumps

    def __str__(self) -> str:
        aces = ("", "a side ace", "two or more side aces", "all three side aces")[self.aces]
        trumps = f"at most {NUMBER_WORDS[self.trumps]} trump{'s' * (self.trumps > 1)}" * (self.trumps < HAND_SIZE)
        deed = "go alone in no trump" if self.move == NO_TRUMP_ALONE else "call no trump"
        return f"{deed} with {listed([*filter(None, [aces, trumps])])}"


class Rule(NamedTuple):
    points: Points
    call: int  # the least that calls
    alone: int
    stoppers: tuple[Stopper, ...] = ()  # if there are any, a hand that counts less than `call` passes only with one
    no_trumps: tuple[NoTrump, ...] = ()  # the first that fits goes before all the rest

    def move(self, shape: Shape) -> int:
        if found := next((each for each in self.no_trumps if each.fits(shape)), None):
            return found.move
        count = max(sum(worth * held for worth, held in zip(self.points, Points.held(shape), strict=True)), 0)
        if count >= self.call:
            return ALONE if count >= self.alone else CALL
        return CALL if self.stoppers and not any(stopper.is_in(shape) for stopper in self.stoppers) else PASS

    def words(self, charted: set[int]) -> str:
        """`charted` has every move that is best somewhere in the chart, of which it may not say "never"."""
        counting = f"Count {self.points}. " * (not {self.call, self.alone} <= {0, NEVER})
        instead = f" But {', or else '.join(map(str, self.no_trumps))}." * bool(self.no_trumps)
        return f"{counting}{self._advice(charted)}.{instead}"

    def _advice(self, charted: set[int]) -> str:
        alone = f"go alone with {self.alone} or more" * (self.alone != NEVER)
        alone = alone or "never go alone" * (ALONE not in charted)
        if self.stoppers:
            call = f"call with {self.call} or more" * (self.call != self.alone)
            strong = ", and ".join(filter(None, [call, alone * (self.alone != NEVER)]))
            unless = f"unless you have a stopper: {listed([each.value for each in self.stoppers], 'or')}"
            return f"{strong.capitalize()}. With less, call anyway {unless}" if strong else f"Call {unless}"
        if self.call != self.alone:
            if self.call:
                return ", and ".join(filter(None, [f"Call with {self.call} or more", alone]))
            if PASS in charted:
                return ", but ".join(filter(None, ["Call", alone * (self.alone != NEVER)]))
            return ", and ".join(filter(None, ["Never pass", alone]))
        if self.call in (0, NEVER):
            deed = "pass" if self.call else "go alone"
            return f"Always {deed}" if len(charted) == 1 else deed.capitalize()
        return f"Pass, but {alone}"
