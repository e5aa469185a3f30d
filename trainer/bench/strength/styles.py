"""What the styles do, and what being told the table is worth."""

import random
from dataclasses import replace
from functools import partial

import numpy as np
import typer

from solver.analysis.simulation import Effort, Simulation
from solver.analysis.tally import POINTS
from solver.analysis.view import View
from solver.engine import default_engine
from solver.game.actions import Action, Bid
from solver.game.cards import HAND_SIZE, STANDARD_DECK
from solver.game.game import deal
from solver.game.position import Phase, Position
from solver.game.seats import NORTH, SEATS, Seat, left_of, side_of
from solver.game.styles import ALL_EXPERT, Manner, Style
from solver.players import Player
from solver.players.match import play_hand
from solver.support.workers import processes
from trainer.bench.strength.duplicate import margin

ALL_CLUB = (Style.CLUB,) * 4
SAMPLES = 256  # their noise averages out, and is small beside that of the true deals
CLOSE = (0.1, 0.9)  # the popularity of passing

app = typer.Typer(add_completion=False)
club = default_engine().player("club")


@app.command()
def rates(deals: int = 2000) -> None:
    """Two players of each style against two experts, all without search."""
    engine = default_engine()
    print("| style | hands called | calls alone | calls euchred | points a hand |\n|---|---|---|---|---|")
    for style in Style:
        sides = engine.player("policy" if style is Style.EXPERT else style), engine.player("policy")
        ends = [play_hand(deal(random.Random(number), number % 4), sides, 0) for number in range(deals)]
        calls = [end for end in ends if end.contract and side_of(end.contract.maker) == side_of(NORTH)]
        alone, euchred = np.mean([(end.contract.alone, end.points(NORTH) < 0) for end in calls if end.contract], axis=0)
        points = np.array([end.points(NORTH) for end in ends])
        shares = f"{len(calls) / deals:.0%} | {alone:.0%} | {euchred:.0%}"
        print(f"| `{style}` | {shares} | {points.mean():+.2f} ± {1.96 * points.std() / deals**0.5:.2f} |")


def _among_club_players(seat: Seat, styles: tuple[Manner, ...], position: Position, seed: int) -> Action:
    if position.turn != seat:
        return club(position, seed)
    return default_engine().player("policy")(replace(position, styles=styles), seed)


def _close_bid(turn: int, rng: random.Random) -> tuple[Position, Action]:
    """With the likeliest call."""
    seat = left_of(NORTH, turn)
    while True:
        position = deal(rng, NORTH)
        while position.phase is Phase.BID and len(position.bids) < turn - 1:
            position = position.advance(_among_club_players(seat, ALL_CLUB, position, 0))
        if position.contract is None:
            liking = default_engine().popularity(position)[Style.EXPERT]
            if CLOSE[0] < liking.pop(Bid.PASS) < CLOSE[1]:
                return position, max(liking, key=liking.__getitem__)


def _dealt_again(position: Position, rng: random.Random) -> Position:
    """With other cards for the other seats, on which club players would have passed as they did."""
    own = position.hand(position.turn)
    unseen = sorted(set(STANDARD_DECK) - own - {position.upcard})
    while True:
        rng.shuffle(unseen)
        hands = [frozenset(unseen[start : start + HAND_SIZE]) for start in range(0, 3 * HAND_SIZE, HAND_SIZE)]
        hands.insert(position.turn, own)
        other = replace(position, hands=tuple(hands))
        before = map(other.rewind, range(len(other.bids)))
        if all(each.turn == position.turn or club(each, 0) is Bid.PASS for each in before):
            return other


def _surprise(turn: int, deals: int, number: int) -> list[float]:
    """On one close bid, how much better calling did than the verdict said: not told the table, and told."""
    rng, surprises = random.Random(f"{turn} {number}"), []
    position, call = _close_bid(turn, rng)
    seat, true_deals = position.turn, [_dealt_again(position, rng) for _ in range(deals)]
    for styles in (ALL_EXPERT, ALL_CLUB):
        simulation = Simulation(
            View(replace(position, styles=styles), default_engine().model), number, 1, [[call], [Bid.PASS]]
        )
        simulation.run(Effort(SAMPLES), threads=1)
        player = partial(_among_club_players, seat, styles)
        made = [
            np.mean([play_hand(each.advance(bid), (player, player), 0).points(seat) for each in true_deals])
            for bid in simulation.actions
        ]
        calling, passing = made - simulation.tally.means[POINTS]
        surprises.append(calling - passing)
    return surprises


@app.command()
def bias(bids: int = 300, deals: int = 20) -> None:
    """One seat is the policy, and the others are the `club` player. Both choices are played in true deals."""
    print("| turn | not told | told `everyone club` |\n|---|---|---|")
    with processes(None) as pool:
        for turn in range(1, 8):
            rows = np.array(list(pool.map(partial(_surprise, turn, deals), range(bids), chunksize=5)))
            cells = (f"{column.mean():+.3f} ± {1.96 * column.std() / bids**0.5:.3f}" for column in rows.T)
            print(f"| {turn} | {' | '.join(cells)} |", flush=True)


def _gain(name: str, style: Style, number: int) -> float:
    engine = default_engine()
    start, ours = deal(random.Random(number // 2), number // 2 % 4), number % 2
    told = tuple(Style.EXPERT if side_of(seat) == ours else style for seat in SEATS)
    sides: list[Player] = [engine.player(style)] * 2
    sides[ours] = engine.player(name)
    knowing, unaware = (
        play_hand(replace(start, styles=each), (sides[0], sides[1]), number) for each in (told, ALL_EXPERT)
    )
    return knowing.points(ours) - unaware.points(ours)


@app.command()
def told(style: Style = Style.CLUB, player: str = "full+policy", hands: int = 24_000) -> None:
    """The same hands against two players of a style, with the table given and without."""
    print(
        f"Told `opponents {style}`: {margin(partial(_gain, player, style), hands)} points a hand over {hands:,} hands"
    )


if __name__ == "__main__":
    app()
