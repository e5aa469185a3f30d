"""One puzzle, with its stored values."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

from puzzles.kinds import Difficulty, Kind
from puzzles.symmetry import Swap, identify, swap_action, swap_decision, swap_position
from solver.explain import Theme, detect
from solver.game.actions import ACTIONS_BY_CODE, Action, action_code
from solver.game.position import Position
from solver.game.seats import seat_number
from solver.notation.handfile import writer
from solver.notation.handfile.parser import parse
from solver.results import Decision


@dataclass(frozen=True)
class Puzzle:
    """The position and its values stay as text until they are used, so that a whole bank opens at once."""

    id: str
    kind: Kind
    seat: int  # 1 to 4, from the dealer's left
    rating: int | None  # on the scale of a player's rating; None for a position from the player's own game
    themes: tuple[Theme, ...]
    tempting: Action
    hand: str  # a hand file, with only what the seat can see
    values: str  # the decision, as JSON
    is_retired: bool = False  # it has no one clear answer any more, and is kept only for the answers given to it

    @classmethod
    def from_decision(cls, position: Position, decision: Decision, tempting: Action, rating: int | None) -> "Puzzle":
        return cls(
            id=identify(position),
            kind=Kind.from_position(position),
            seat=seat_number(position.turn, position.dealer),
            rating=rating,
            themes=detect(position, decision.best.action, tempting),
            tempting=tempting,
            hand=writer.write(position.view(position.turn)),
            values=json.dumps(replace(decision, played=None).to_dict(), separators=(",", ":")),
        )

    @cached_property
    def position(self) -> Position:
        return parse(self.hand)

    @cached_property
    def decision(self) -> Decision:
        return Decision.from_dict(json.loads(self.values))

    @property
    def answers(self) -> list[Action]:
        """Every choice that is marked right."""
        return [choice.action for choice in self.decision.choices if not choice.grade.is_error]

    @property
    def difficulty(self) -> Difficulty | None:
        return None if self.rating is None else Difficulty.from_rating(self.rating)

    def swapped(self, swap: Swap) -> "Puzzle":
        """The same puzzle, with the same id, in other suits."""
        position, decision = swap_position(self.position, swap), swap_decision(self.decision, swap)
        return Puzzle.from_decision(position, decision, swap_action(self.tempting, swap), self.rating)

    def to_line(self) -> str:
        heading = [self.id, self.kind, self.seat, self.rating, self.themes, action_code(self.tempting), self.hand]
        return f"{json.dumps(heading + [True] * self.is_retired)}\t{self.values}"

    @staticmethod
    def id_in_line(line: str) -> str:
        return line[2 : line.index('"', 2)]

    @classmethod
    def from_line(cls, line: str) -> "Puzzle":
        return cls.from_parts(*line.split("\t"))

    @classmethod
    def from_parts(cls, heading: str, values: str) -> "Puzzle":
        name, kind, seat, rating, themes, tempting, hand, *retired = json.loads(heading)
        return cls(
            name, Kind(kind), seat, rating, tuple(map(Theme, themes)), ACTIONS_BY_CODE[tempting], hand, values, *retired
        )
