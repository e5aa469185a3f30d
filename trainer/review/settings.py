"""What a review is asked to do."""

from dataclasses import dataclass

from solver.game.position import Position
from solver.game.seats import SEATS, Seat
from solver.notation.record import Game
from solver.notation.text import clean_name
from solver.notation.words.seats import SeatName
from trainer.wording.hands import told_apart


@dataclass(frozen=True)
class Settings:
    """Whom to grade (by default everyone), and how."""

    player: str | None = None
    seat: SeatName | None = None  # SeatName(SOUTH), or SeatName(number=4) for whoever deals
    samples: int | None = None
    seed: int = 0
    threads: int | None = None
    engine: str = "full"
    reasons: bool = True  # without them, a choice is explained by its figures alone
    helped: frozenset[tuple[int, int]] = frozenset()  # hand and move of each choice made with help: none is praised

    def named_seats(self, game: Game) -> list[Seat]:
        """The seats that `player` could mean: all of them, if no name is given."""
        wanted = clean_name(self.player or "").casefold()
        if seats := [seat for seat, name in enumerate(told_apart(game.players)) if name.casefold() == wanted]:
            return seats
        spellings = (wanted, wanted.partition(" (")[0])  # Trickster puts an account number after a name
        return [seat for seat in SEATS if not wanted or game.players[seat].casefold() in spellings]

    def wants(self, game: Game, position: Position) -> bool:
        is_seat = self.seat is None or self.seat.resolve(position.dealer) == position.turn
        return is_seat and position.turn in self.named_seats(game)
