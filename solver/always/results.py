"""What a rule of thumb costs. Each cost is a mean for each time that the rule is followed."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.results import DIGITS


class Figure(NamedTuple):
    mean: float
    error: float  # 95%

    @property
    def is_shown(self) -> bool:
        """Whether it is above 0 beyond its error."""
        return self.mean > self.error

    def to_dict(self, name: str) -> dict[str, float]:
        return {name: round(max(self.mean, 0), DIGITS), f"{name}_error": round(self.error, DIGITS)}


class Kind(NamedTuple):
    """The hands of which something is true."""

    when: str
    share: float
    loss: Figure
    instead: str  # what does best with them

    def to_dict(self) -> dict[str, Any]:
        return {"when": self.when, "share": round(self.share, DIGITS), "instead": self.instead} | self.loss.to_dict(
            "loss"
        )


class Amendment(NamedTuple):
    unless: str
    instead: str
    share: float  # of the hands, that it changes
    saves: Figure

    def to_dict(self) -> dict[str, Any]:
        words = {"unless": self.unless, "instead": self.instead, "share": round(self.share, DIGITS)}
        return words | self.saves.to_dict("saves")


@dataclass(frozen=True)
class Price:
    action: str
    comes_up: float | None  # the share of the seat's deals with that up-card, hand, bidding and play, in any suit
    possible_in: float  # the share of those hands that can follow the rule. The rest is of these alone.
    has_choice: bool  # whether some can follow it in more than one way, and are given their best
    loss: Figure  # on a scale of points
    win_loss: Figure | None
    best_in: float
    exceptions: tuple[Kind, ...]
    amendment: Amendment | None
    hands: int
    samples: int

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "comes_up": self.comes_up and float(f"{self.comes_up:.3g}"),
            "possible_in": round(self.possible_in, DIGITS),
            **self.loss.to_dict("loss"),
            **(self.win_loss.to_dict("win_loss") if self.win_loss else {"win_loss": None, "win_loss_error": None}),
            "best_in": round(self.best_in, DIGITS),
            "exceptions": [kind.to_dict() for kind in self.exceptions],
            "amendment": self.amendment and self.amendment.to_dict(),
            "hands": self.hands,
            "samples": self.samples,
        }
