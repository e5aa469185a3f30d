"""The keys of a hand file that carry over from one hand to the next."""

import csv
from dataclasses import dataclass, field, replace

from solver.game.errors import InputError, UnreadableError
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEAT_NAMES, SEATS, SOUTH, Seat, left_of, side_of
from solver.notation.handfile.blocks import Block
from solver.notation.text import clean_name, printable
from solver.notation.words.rules import parse_rules, read_rules
from solver.notation.words.scores import check_score, parse_score
from solver.notation.words.seats import parse_compass, parse_seat
from solver.notation.words.table import Table, parse_table

_VITAL = ("rules", "dealer", "seat")  # no later hand can be read without them


@dataclass
class Carried:
    added_rules: str = ""  # from the flag, on top of those of every hand
    is_from_flags: bool = False  # there is no file
    dealer: Seat | None = None
    seat: Seat | None = None
    rules: Rules = STANDARD
    players: tuple[str, ...] = SEAT_NAMES
    table: Table = field(default_factory=Table)
    faults: dict[str, InputError] = field(default_factory=dict)  # by key, until that key is given again
    # These are of one hand only.
    score: tuple[int, int] | None = None
    notes: tuple[str, ...] = ()
    is_redealt: bool = False

    @property
    def error(self) -> InputError | None:
        return next(iter(self.faults.values()), None)

    def read(self, block: Block) -> "Carried":
        """What holds for the next hand. Even a broken one is read, for the sake of those after it."""
        dealer = self.dealer if self.dealer is None or self.is_redealt else left_of(self.dealer)
        faults = {key: error for key, error in self.faults.items() if key in _VITAL and not block.get(key)}
        new = replace(self, dealer=dealer, faults=faults, score=None, notes=(), is_redealt=False)
        new.rules = parse_rules(self.added_rules, self.rules)
        for key in ("rules", "players", "table", "dealer", "seat", "score"):
            if entry := block.get(key):
                try:
                    with entry.blamed() as text:
                        new._take(key, text, block)
                except InputError as error:
                    faults[key] = block.error or new.error or error
        if block.get("seat") and new.dealer is not None and not block.get("dealer"):
            faults.pop("dealer", None)
        return new

    def _take(self, key: str, text: str, block: Block) -> None:
        if key == "rules":
            rules, unused = read_rules(text)
            self.rules = parse_rules(self.added_rules, rules)
            self.notes = (f"{unused} If the game ends there, write 'point-race'.",) if unused else ()
        elif key == "players":
            self.players = _read_players(text)
            self.table = Table() if self.table.strangers(self.players) else self.table
        elif key == "table":
            table = parse_table(text)
            table.styles(SOUTH, SOUTH, self.players)
            self.table = table
        elif key == "dealer":
            self.dealer = parse_compass(text)
        elif key == "seat":
            self._take_seat(text, block.get("dealer") is not None)
        else:
            score = parse_score(text, side_of(self.seat or 0))
            check_score(score, self.rules)
            self.score = score

    def _take_seat(self, text: str, has_dealer: bool) -> None:
        name = parse_seat(text)
        if name.compass is None and not has_dealer:
            self.dealer = left_of(SOUTH if self.seat is None else self.seat, -name.number)
        if self.dealer is None:
            raise UnreadableError(
                "A seat given by the compass needs the dealer too.",
                "Add a line such as 'dealer: E', or give the seat as 1 to 4 from the dealer's left.",
            )
        self.seat = name.resolve(self.dealer)


def _read_players(text: str) -> tuple[str, ...]:
    names = [clean_name(name) for name in next(csv.reader([printable(text)], skipinitialspace=True))]
    if len(names) == 1:  # a spreadsheet quotes the whole list
        names = [clean_name(name) for name in text.strip('"').split(",")]
    if len(names) < len(SEATS) or any(names[len(SEATS) :]):
        raise UnreadableError(
            f"There are four players, not {len(names)}.", "Name North, East, South and West, with commas between."
        )
    return tuple(name or default for name, default in zip(names, SEAT_NAMES, strict=False))
