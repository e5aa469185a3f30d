"""Where records come from (files, folders, standard input)."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from solver.game.errors import InputError
from solver.notation.handfile.keys import KEYS, Entry
from solver.notation.question.draft import DraftError
from solver.notation.reader import files_in, read, read_file
from solver.notation.record import Game, Hand
from solver.notation.text import MAX_BYTES
from solver.notation.words.rules import parse_rules
from solver.notation.words.seats import SeatName, parse_seat
from solver.notation.words.table import parse_table
from trainer.cli.streams import exit_status, warn

STDIN = Path("-")


def list_files(paths: Sequence[Path]) -> list[Path]:
    """With each folder replaced by its files. No paths at all means standard input, if something is piped in."""
    if not paths and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("There is nothing to read.", "Name a file, or see --help.")
    files = [file for path in paths or [STDIN] for file in (files_in(path) if os.path.isdir(path) else [path])]
    if not files:
        raise InputError("This folder holds no records.", "Check the name.", file=str(paths[0]))
    return list(dict.fromkeys(files))


def read_source(file: Path, flags: Mapping[str, str] | None = None) -> list[Game]:
    if file != STDIN:
        return read_file(file, flags)
    return read(sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b"", "standard input", flags)


def given(parameters: Mapping[str, object]) -> dict[str, str]:
    """The command's parameters that are keys of the hand file. A faulty seat, rule or style is reported at once."""
    spelt = {name.replace("_", ""): value for name, value in parameters.items()}
    found = {key: value for key, value in spelt.items() if key in KEYS and isinstance(value, str)}
    with Entry("rules", [(found.get("rules", ""), None)]).blamed() as rules:
        parse_rules(rules)
    with Entry("table", [(found.get("table", ""), None)]).blamed() as table:
        parse_table(table)
    seat_flag(found.get("seat"))
    return found


def viewed_by(player: str | None, seat: str | None) -> dict[str, str]:
    """Flags that tell a reader whose partner and opponents `--table` means, and change nothing else."""
    return {key: value for key, value in {"player": player, "viewer": seat}.items() if value}


def seat_flag(text: str | None) -> SeatName | None:
    with Entry("seat", [(text or "", None)]).blamed():
        return None if text is None else parse_seat(text)


class Faults:
    """Reports what could not be done, so that the rest can go on and the command still fail at the end."""

    def __init__(self, wants_draft: bool = False) -> None:
        self.wants_draft = wants_draft  # so a text that is read in part is raised, and not reported
        self.messages: list[str] = []
        self._statuses: set[int] = set()

    def report(self, error: InputError, status: int | None = None) -> None:
        self.messages.append(str(error))
        self._statuses.add(status or exit_status(error))
        warn(f"euchre: {error}")

    @contextmanager
    def confined_to(self, file: str | None) -> Iterator[None]:
        """Whatever goes wrong with one file is reported, and costs no other file its turn."""
        try:
            yield
        except InputError as error:
            if self.wants_draft and isinstance(error, DraftError):
                raise
            self.report(error.at(file=file))
        except OSError:
            raise
        except Exception as error:
            cause = f"This was left out, after a fault in the program ({error!r:.200})."
            self.report(InputError(cause, "Please report it, with the file.", file=file), status=1)

    def games(self, file: Path, flags: Mapping[str, str]) -> Iterator[Game]:
        games = []
        with self.confined_to(None if file == STDIN else str(file)):
            games = read_source(file, flags)
        for game in games:
            for broken in game.errors:
                self.report(broken)
            if any(hand.position for hand in game.hands):
                yield game

    def finish(self) -> None:
        if self._statuses:
            raise SystemExit(min(self._statuses))


class FoundHand(NamedTuple):
    """A readable hand, and where it is."""

    game: Game
    number: int
    hand: Hand

    @property
    def place(self) -> str:
        return ", ".join(filter(None, [self.game.file, f"hand {self.number}"]))

    @property
    def _line(self) -> int | None:
        return None if self.game.is_question else self.hand.line

    def fault(self, cause: str, fix: str) -> InputError:
        return InputError(cause, fix, line=self._line, file=self.game.file)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise error.at(line=self._line, file=self.game.file) from None


def find_hands(paths: Sequence[Path], flags: Mapping[str, str], number: int | None, faults: Faults) -> list[FoundHand]:
    """The hands to analyse or solve."""
    if not paths and flags.keys() - {"rules", "table"}:
        games = read("", flags=flags)
    else:
        games = [game for file in list_files(paths) for game in faults.games(file, flags)]
    return hands_of(games, number, faults)


def hands_of(games: Sequence[Game], number: int | None, faults: Faults) -> list[FoundHand]:
    """A renege is a fault in a single hand; in a game it only ends its hand."""
    hands = [FoundHand(game, index, hand) for game in games for index, hand in enumerate(game.hands, 1)]
    chosen = [found for found in hands if number in (None, found.number)]
    if hands and not chosen:
        raise InputError(
            f"There is no hand {number}.", f"The last is {max(found.number for found in hands)}.", file="--deal"
        )
    readable = []
    for found in chosen:
        if found.hand.renege and len(found.game.hands) == 1:
            faults.report(with_slip(found.hand))
        elif found.hand.position:
            readable.append(found)
    if not readable:
        faults.finish()
    return readable


def games_of(hands: Sequence[FoundHand]) -> list[Game]:
    return list({id(found.game): found.game for found in hands}.values())


def with_slip(hand: Hand) -> InputError:
    """A hand's renege as an error, with the typo that would explain it."""
    renege = hand.renege
    assert renege is not None
    return InputError(renege.cause, hand.slip or renege.fix, line=renege.line, file=renege.file)


def check_for_egn(games: list[Game]) -> None:
    """Refuse what an EGN file cannot hold, and warn of what it would leave out."""
    from solver.notation.egn.writer import losses

    if len(games) > 1:
        raise InputError("An EGN file holds one game, and there are more here.", "Give one game at a time.")
    for loss in losses(games[0]):
        warn(loss)
