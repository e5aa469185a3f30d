"""The hand that `analyze` or `odds` is asked about, and the questions of odds that come with it."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from solver.notation.question.draft import DraftError
from solver.notation.question.parser import read_asked
from solver.notation.question.readback import is_partly_told, read_as, read_back
from solver.notation.record import Game, Query
from solver.notation.words.seats import Seating, SeatName
from trainer.cli.inputs import Faults, FoundHand, find_hands, hands_of
from trainer.cli.streams import print_json

if TYPE_CHECKING:
    from trainer.reports.odds import Answer

_FILE_NAME = re.compile(r"\w\.[A-Za-z]{2,5}$|^[.~]{0,2}[/\\]|^[A-Za-z]:\\")


def find_asked(
    arguments: Sequence[str], flags: Mapping[str, str], number: int | None, as_json: bool, needs_hand: bool = False
) -> tuple[list[FoundHand], Faults]:
    """Unless it `needs_hand`, a text that only asks how often a hand is dealt is answered, and ends the command."""
    faults = Faults(wants_draft=len(arguments) < 2 and not any(map(os.path.isdir, arguments)))
    try:
        return _find(arguments, flags, number, faults), faults
    except DraftError as error:
        if error.draft.odds and not needs_hand:
            _answer_without_hand(error, as_json)
        return hands_of(_completed(error, flags, as_json), number, faults), faults


def _find(arguments: Sequence[str], flags: Mapping[str, str], number: int | None, faults: Faults) -> list[FoundHand]:
    if _is_question(arguments):
        return hands_of(read_asked(" ".join(arguments), flags), number, faults)
    if not arguments and flags.keys() <= {"rules", "table"} and sys.stdin and sys.stdin.isatty():
        from trainer.cli.steps import ask_hand

        return hands_of(ask_hand(flags), number, faults)
    return find_hands([*map(Path, arguments)], flags, number, faults)


def _answer_without_hand(error: DraftError, as_json: bool) -> None:
    from solver.engine import default_engine
    from trainer.reports.odds import needs_no_hand, without_hand

    if not needs_no_hand(error.draft):
        return
    answers = without_hand(default_engine(), error.draft)
    if as_json:
        print_json({"alerts": [], "notes": [], "read_as": [], "decisions": []} | answers[0] | {"odds": answers})
    else:
        from trainer.cli.render.odds import show_answers

        show_answers(answers)
    raise typer.Exit


def _completed(error: DraftError, flags: Mapping[str, str], as_json: bool) -> list[Game]:
    """On a terminal, what is lacking is asked for. Anywhere else, the draft is the output."""
    if not as_json and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        from trainer.cli.steps import complete

        return complete(error, flags)
    if as_json:
        print_json({"draft": error.draft.to_dict()})
    else:
        print(error.draft.hand_file, end="")
    raise error


def _is_question(arguments: Sequence[str]) -> bool:
    """Several words, in quotes or not, none of which is a file or looks like the name of one."""
    is_file = (
        word == "-"
        or os.path.lexists(word)
        or (len(word.split()) < 8 and (os.path.isdir(os.path.dirname(word)) or _FILE_NAME.search(word)))
        for word in arguments
    )
    return not any(is_file) and bool(re.search(r"\S[\s,;]+\S", " ".join(arguments)))


def said_back(hands: list[FoundHand]) -> list[str]:
    """One hand of a longer game is said back too, if it is told in part."""
    position = hands[0].hand.position if len(hands) == 1 else None
    return read_as(hands[0].game) or (read_back(position) if position and is_partly_told(position) else [])


class Asker:
    """The seat whose odds are wanted: the one named, or that of the record, or else the one on turn."""

    def __init__(self, found: FoundHand, named: SeatName | None) -> None:
        position = found.hand.sound
        assert position is not None
        self.found, self.position = found, position
        seat = named.resolve(position.dealer) if named else position.seat
        self.seat = position.turn if seat is None else seat
        self.seating = Seating(position.dealer, self.seat, found.game.players)

    def checked(self, query: Query) -> Query:
        from trainer.reports.odds import asked_at

        asked_at(query, self.position, self.seat, self.seating)
        return query

    def notes(self, is_one_of_many: bool) -> list[str]:
        from trainer.wording.hands import unseen_hands

        notes = [f"This is for hand {self.found.number}. Choose another with --deal."] * is_one_of_many
        unseen = unseen_hands(self.found.hand.position or self.position, self.seat, self.found.game.players)
        return notes + [unseen] * bool(unseen)

    def answers(self, queries: Sequence[Query], seed: int) -> "list[Answer]":
        from solver.engine import default_engine
        from trainer.cli.render.terminal import warm_engine
        from trainer.reports.odds import answers

        if any(query.kind != "dealt" for query in queries):
            if gap := self.found.hand.gap:
                raise gap.fault().at(file=self.found.game.file)
            warm_engine(self.position.rules)
        with self.found.blamed():
            return answers(default_engine(), queries, self.position, self.seat, self.seating, seed)
