"""What `explain` finds, as plain values."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.game.actions import action_code
from solver.game.cards import (
    Card,
    card_code,
    sort_cards,
)
from solver.game.position import Position
from solver.game.seats import SEAT_LETTERS, SEATS, Seat


class Whereabouts(NamedTuple):
    card: Card
    chances: dict[Seat | None, float]  # None: in the kitty, or discarded


class Example(NamedTuple):
    position: Position  # at the decision, with all four hands
    lines: tuple[Position, Position]  # played to the end after the best choice, and after the other


@dataclass(frozen=True)
class Explanation:
    whereabouts: tuple[Whereabouts, ...]
    sentences: tuple[str, ...]
    example: Example | None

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
