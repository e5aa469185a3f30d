"""What the engine reads into each call at tables of sound bidders, against what the makers held and took."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, NamedTuple

import numpy as np
import typer

from solver.analysis import play
from solver.analysis.preferences import favourite
from solver.analysis.view import View
from solver.analysis.weights import Sampler
from solver.engine import default_engine
from solver.game.cards import JACK, STANDARD_DECK, rank_of, suit_of
from solver.game.position import Position
from solver.game.seats import SEATS, partner_of, side_of
from solver.kernels.encoding import EUCHRED, RESULTS
from solver.kernels.layout import DISCARD_PILE
from solver.model.model import Model
from solver.native.records import Array
from solver.support.workers import processes
from solver.training.real_hands import views_in
from trainer.bench.strength.sound_bidders import auction, played_out

KEEP, CHUNKS = 32, 6
NEAR_HOME = 3  # people donate when they need no more points than this, and are ahead
LEAST_CHANCE = 0.002  # for a holder that none of the deals has


class Reading(NamedTuple):
    """What one other seat made of a call, as it came to play its first card, and the truth."""

    turn: int
    has_bower: bool
    is_partner: bool
    may_be_donation: bool
    euchre: float
    was_euchred: bool
    trumps: float
    held: float  # not a number if the maker's hand is not known
    log_loss: float  # of where each unseen card was


def _log_loss(view: View, hand: Position, deals: Array, shares: Array) -> float:
    """The discard, the kitty and any hand that the record lacks count as one place."""
    kept = {seat: hand.hand(seat) - {hand.discard} for seat in SEATS if seat != view.seat and hand.knows_hand(seat)}
    piles = {seat: deals["dealt"][:, view.place(seat)] & ~deals["dealt"][:, DISCARD_PILE] for seat in kept}
    losses = []
    for card in set(STANDARD_DECK) - view.position.hand(view.seat) - {hand.upcard, *view.position.plays}:
        chances = {seat: float(shares @ (pile & view.bit(card) != 0)) for seat, pile in piles.items()}
        chance = next((chances[seat] for seat in kept if card in kept[seat]), 1 - sum(chances.values()))
        losses.append(-np.log(max(chance, LEAST_CHANCE)))
    return float(np.mean(losses))


def readings(model: Model, hand: Position, chunks: int = CHUNKS) -> Iterable[Reading]:
    if not (contract := hand.contract) or hand.maker_tricks is None:
        return
    maker, score = contract.maker, hand.score or (0, 0)
    trumps = {card for card in STANDARD_DECK if suit_of(card, hand.trump) == hand.trump and card != hand.upcard}
    ours, theirs = (hand.rules.target - score[side] for side in (side_of(maker), 1 - side_of(maker)))
    for position in (position for position in views_in(model, hand, [1]) if position.turn != maker):
        sampler = Sampler(view := View(position, model), len(hand.plays))
        deals = sampler.draw(sampler.plan(KEEP), range(chunks))
        shares, ends = deals["weight"] / deals["weight"].sum(), play.hidden_outcomes(sampler, deals, [favourite(view)])
        held = sum(deals["dealt"][:, view.place(maker)] & view.bit(card) != 0 for card in trumps)
        yield Reading(
            hand.passes + 1,
            any(rank_of(card) == JACK for card in trumps & position.hand(view.seat)),
            view.seat == partner_of(maker),
            ours <= NEAR_HOME and theirs >= max(ours + 2, 3),
            float(shares @ (ends[:, 0] % RESULTS == EUCHRED)),
            hand.points(maker) < 0,
            float(shares @ held),
            len(trumps & hand.hand(maker)) if hand.knows_hand(maker) else np.nan,
            _log_loss(view, hand, deals, shares),
        )


def _row(name: str, found: list[Reading]) -> str:
    if not found:
        return f"| {name} | 0 |"
    means = Reading(*np.nanmean(found, axis=0))
    trumps = np.mean([each.trumps for each in found if not np.isnan(each.held)])
    figures = f"{means.euchre:.0%} | {means.was_euchred:.0%} | {trumps:.2f} | {means.held:.2f} | {means.log_loss:.3f}"
    return f"| {name} | {len(found):,} | {figures} |"


def print_table(found: list[Reading], by_bower: bool) -> None:
    print(
        "| calling turn | views | euchre expected | happened | trumps expected | held | log loss |\n" + "|---" * 7 + "|"
    )
    for turn in range(1, 9):
        print(_row(str(turn), own := [each for each in found if each.turn == turn]))
        if by_bower:
            print(_row("with a bower in view", [each for each in own if each.has_bower]))
    rare = [each for each in found if each.turn in (1, 3) and each.is_partner and not each.may_be_donation]
    print(_row("1 and 3, to the partner", rare), _row("all", found), sep="\n")


def simulated(position: Position) -> list[Reading]:
    return list(readings(default_engine().model, played_out(position)))


def main(
    deals: int = 12_000,
    calls: Annotated[int, typer.Option(help="At most, at each turn.")] = 500,
    first: Annotated[int, typer.Option(help="The number of the first deal.")] = 0,
) -> None:
    by_turn = defaultdict(list)
    with processes(None) as pool:
        for position in pool.map(auction, range(first, first + deals), chunksize=100):
            by_turn[position.passes].append(position)
        kept = [position for positions in by_turn.values() for position in positions[:calls]]
        print_table([each for found in pool.map(simulated, kept, chunksize=20) for each in found], by_bower=True)


if __name__ == "__main__":
    typer.run(main)
