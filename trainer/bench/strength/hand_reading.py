"""Whether the chances in a hand reading come true: at simulated tables, or in the folders of records given."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer

from solver.analysis.reading.reading import Reader, likely_trump
from solver.analysis.reading.sight import Sight
from solver.engine import default_engine
from solver.game.actions import Action
from solver.game.cards import SUITS, suit_of
from solver.game.game import deal
from solver.game.position import Phase, Position
from solver.game.seats import SEATS
from solver.game.styles import Leanings, Scouted, Style
from solver.game.touching import touching_groups
from solver.native.records import Array
from solver.players.match import play_hand
from solver.training.real_hands import real_hands
from trainer.bench.strength.sound_bidders import auction

KINDS = ("a card", "a number of trumps", "a void")
STAGES = ("bidding", "tricks 1-2", "tricks 3-5")
TABLES = ("people", "varied", "policy", "club")
_COMMON = Scouted("the common player", Leanings())
BANDS = (0, 0.05, 0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 0.95, 1)
ENOUGH = 1000  # effective deals: fewer than a player gets, which only adds noise
VIEWS = 3  # of each simulated hand
LEAST_CASES = 200  # in a band, for its gap to count as the widest


class Case(NamedTuple):
    """One chance that was given, and what was so."""

    hand: int
    kind: int
    stage: int
    is_maker: bool
    chance: float
    is_so: bool


def _among_equals(position: Position, seed: int) -> Action:
    """The policy's card, or any that touches it."""
    best = default_engine().player("policy")(position, seed)
    (group,) = (group for group in touching_groups(position.view(position.turn)) if best in group)
    return random.Random(f"{seed} {len(position.actions)}").choice(group)


def simulated(table: str, number: int) -> Position:
    """Sound bidders, whose cards are played as `table` says; or four club players, who are known to be so."""
    engine = default_engine()
    if table == "club":
        dealt = replace(deal(random.Random(f"club {number}"), number % 4), styles=(Style.CLUB,) * 4)
        return play_hand(dealt, (engine.player("club"),) * 2, number)
    player = _among_equals if table == "varied" else engine.player(_COMMON if table == "people" else "policy")
    return play_hand(auction(number), (player, player), number)


def cases(number: int, position: Position) -> Iterator[Case]:
    """What the seat on turn makes of each hand that the record knows."""
    sight, trump = Sight(default_engine().model, position, seed=number), likely_trump(position)
    reader = Reader(sight, trump, ENOUGH)
    stage = 0 if position.phase is not Phase.PLAY else 1 + (len(position.tricks) > 2)
    for seat in (seat for seat in SEATS if seat != sight.seat and position.knows_hand(seat)):
        found, held = reader.seat(seat, []), position.held(seat)
        suits = [suit_of(card, trump) for card in held]
        given = [(0, chance, card in held) for card, chance in found.cards.items()]
        given += [(1, chance, suits.count(trump) == count) for count, chance in enumerate(found.trumps)]
        given += [(2, found.void[suit], suit not in suits) for suit in SUITS]
        is_maker = bool(position.contract and position.contract.maker == seat)
        yield from (Case(number, kind, stage, is_maker, chance, is_so) for kind, chance, is_so in given)


def _gap(rows: Array) -> tuple[float, float]:
    """How much more often it was so than was said, and the 95% half-width, with each hand counted once."""
    hand, *_, chance, is_so = rows.T
    gap = float((is_so - chance).mean())
    return gap, 1.96 * float(np.linalg.norm(np.bincount(hand.astype(int), is_so - chance - gap))) / len(rows)


def _bands(rows: Array) -> Iterator[tuple[str, Array]]:
    chances = rows[:, Case._fields.index("chance")]
    for low, high in pairwise(BANDS):
        if len(band := rows[(chances > low) & (chances <= high) & (chances < 1)]):
            yield f"{100 * low:.0f}-{high:.0%}", band


def report(name: str, found: list[Case], in_full: bool) -> None:
    rows = np.array(found, float)
    hand, kind, stage, is_maker, chance, is_so = rows.T
    sure = np.isin(chance, (0, 1))
    wrong = (chance != is_so)[sure].sum()
    print(f"\n{name}: {len(set(hand)):,} hands. Of {sure.sum():,} certainties, {wrong} were wrong.\n")
    if in_full:
        print("| chance of | band | cases | said | was so |\n" + "|---" * 5 + "|")
        for number, what in enumerate(KINDS):
            for words, band in _bands(rows[kind == number]):
                said, was = band[:, -2:].mean(axis=0)
                print(f"| {what} | {words} | {len(band):,} | {said:.1%} | {was:.1%} ± {_gap(band)[1]:.1%} |")
        print()
    print("| chances | cases | mean gap | widest gap, in 100 | in the band |\n" + "|---" * 5 + "|")
    parts = {what: kind == number for number, what in enumerate(KINDS)}
    parts |= {what: stage == number for number, what in enumerate(STAGES)} | {"of the maker": is_maker == 1}
    for what, part in parts.items():
        gaps = [(*_gap(band), words, len(band)) for words, band in _bands(rows[part])]
        if counted := [each for each in gaps if each[-1] >= LEAST_CASES]:
            size = sum(each[-1] for each in gaps)
            mean = sum(abs(each[0]) * each[-1] for each in gaps) / size
            gap, error, words, _ = max(counted, key=lambda each: abs(each[0]))
            print(f"| {what} | {size:,} | {100 * mean:.1f} | {100 * gap:+.1f} ± {100 * error:.1f} | {words} |")


def main(
    folders: Annotated[list[Path] | None, typer.Argument(help="Records to read, in place of simulated tables.")] = None,
    hands: Annotated[int, typer.Option(help="At each simulated table.")] = 1500,
    table: Annotated[list[str] | None, typer.Option(help=f"Any of {', '.join(TABLES)}. By default, all.")] = None,
    bands: Annotated[bool, typer.Option(help="Print every band.")] = False,
) -> None:
    if folders:
        found = [
            case
            for number, (_, hand) in enumerate(real_hands(folders))
            for position, _ in hand.completed().history()
            if position.is_told_in_full(position.turn)
            for case in cases(number, position)
        ]
        report("Records", found, bands)
    for name in table or ([] if folders else TABLES):
        found = []
        for number in range(hands):
            moments = [position for position, _ in simulated(name, number).history()]
            found += [case for each in random.Random(number).sample(moments, VIEWS) for case in cases(number, each)]
        report(name, found, bands)


if __name__ == "__main__":
    typer.run(main)
