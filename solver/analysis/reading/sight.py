"""A position as one seat knows it, on turn or not, and the fully told ones that it stands for."""

import random
from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields, replace

from solver.analysis.partial.completions import Completion, Completions, Doubt
from solver.analysis.view import View, own_view
from solver.game.cards import HAND_SIZE, UNKNOWN, Card
from solver.game.errors import InputError
from solver.game.lazy import cached_property
from solver.game.partial.fillings import Filling
from solver.game.partial.holdings import parts_of
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, Seat
from solver.model.model import Model
from solver.results import MOST_COUNTED

MOST_CASES = 96
PICKS = 1000  # in place of a count that is too long to make


def hand_size(seen: Position, seat: Seat) -> int:
    """How many cards another seat holds."""
    if len(seen.passed) == 1 and seat in seen.passers:
        return HAND_SIZE + (-1 if seat == seen.passers[0] else 1)
    return HAND_SIZE - sum(seat in trick.seats[: len(trick.cards)] for trick in seen.tricks)


class _Watched(Position):
    """The sampler works for the seat on turn, so a seat that only watches is passed off as that one."""

    @property
    def turn(self) -> Seat:
        assert self.seat is not None
        return self.seat


class _Cases(Completions):
    def counted(self, kind: Callable[[int, tuple[Card, ...]], Hashable]) -> tuple[list[tuple[Position, float]], bool]:
        """One of each `kind` of hand and forgotten cards, with how many there are, and whether that is exact."""
        fillings: Iterable[tuple[Filling, float]]
        has_gaps = bool(self._gaps or self.view.later)
        if not has_gaps:
            fillings = ((Filling(start, ()), 1.0) for start in range(len(self._starts)))
        elif self.count <= MOST_COUNTED:
            fillings = ((filling, 1.0) for filling in self.fillings)
        else:
            rng = random.Random(self.seed)
            fillings = filter(None, (self.fillings.pick(rng) for _ in range(PICKS)))
        kinds: dict[Hashable, tuple[Filling, float]] = {}
        for filling, count in fillings:
            upcard, holding = self._starts[filling.start]
            first, total = kinds.get(key := (upcard, kind(holding.cards, filling.cards)), (filling, 0.0))
            kinds[key] = first, total + count
        found = [(case.position, count) for filling, count in kinds.values() if (case := self._completion(filling))]
        return found, not has_gaps or self.count <= MOST_COUNTED


class Sight:
    def __init__(
        self, model: Model, position: Position, seat: Seat | None = None, seed: int = 0, most: int = MOST_CASES
    ) -> None:
        """Without a `seat`, it is that on turn. Of more than `most` ways to fill in the hand, a sample is taken."""
        if position.phase is Phase.OVER:
            raise InputError("The hand is over, so nobody holds a card.", "Stop the record at the moment in question.")
        self.model, self.seed, self.seat = model, seed, position.turn if seat is None else seat
        if self.seat != position.turn:
            position = position.cut()
            # The dealer is about to discard, unseen, and the others read five cards, not six.
            position = position.advance(UNKNOWN) if position.phase is Phase.DISCARD else position
            if len(position.passed) == 1 and self.seat not in position.passers:  # and so with the second card passed
                position = position.advance(UNKNOWN)
        self.position = position.view(self.seat)
        record = self.position.whole()
        if not (record.hand(self.seat) or parts_of(record, self.seat) or record.played[self.seat]):
            name = SEAT_NAMES[self.seat]
            raise InputError(f"{name}'s hand is not known, and the chances depend on it.", "Give the five cards.")
        self._seen, self._most = self._own(self.position), most
        self.is_told_in_full = self._seen.is_told_in_full(self.seat)

    def _own(self, position: Position) -> Position:
        if position.turn != self.seat:
            position = _Watched(**{field.name: getattr(position, field.name) for field in fields(position)})
        return own_view(position)

    @cached_property
    def _completions(self) -> _Cases:
        return _Cases(self._seen, self.model, self.seed)

    @cached_property
    def _chosen(self) -> tuple[list[Completion], Doubt]:
        return self._completions.some(self._most), self._completions.doubt

    @property
    def cases(self) -> list[tuple[Position, float]]:
        """Each fully told position that it may be, with its chance given all that was done."""
        return [(self._seen, 1.0)] if self.is_told_in_full else [(c.position, c.weight) for c in self._chosen[0]]

    @property
    def has_sampled_cases(self) -> bool:
        return not self.is_told_in_full and self._chosen[1].of_sample > 0

    def counted(self, kind: Callable[[int, tuple[Card, ...]], Hashable]) -> tuple[list[tuple[Position, float]], bool]:
        """The same by counting alone, with one to stand for all of a `kind`."""
        return ([(self._seen, 1.0)], True) if self.is_told_in_full else self._completions.counted(kind)

    def view(self, case: Position, infer: bool = True) -> View:
        return View(replace(case, later=()), self.model, infer)

    def size(self, seat: Seat) -> int:
        return hand_size(self.position, seat)

    @cached_property
    def handed_on(self) -> frozenset[Card]:
        """The cards that were seen and that another seat may now hold: an up-card taken, or a card passed."""
        seen = self._seen
        seats = [seat for seat in SEATS if seat != self.seat or seen.unseen_passes(seat)[0]]
        return frozenset().union(*map(seen.held, seats)) - seen.told.dead

    @cached_property
    def placed(self) -> frozenset[Card]:
        """The cards that are surely in no other hand."""
        seen = self._seen
        cards = seen.hand(self.seat).union(seen.plays, seen.passed, seen.buried, seen.told.dead, [seen.upcard])
        return cards - self.handed_on
