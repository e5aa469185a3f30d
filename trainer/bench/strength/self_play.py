"""What the engine's own games look like, and its match equity."""

from itertools import islice
from statistics import fmean

import typer

from solver.engine import default_engine
from solver.game.seats import NORTH
from trainer.bench.positions import hands


def main(count: int = 10_000, player: str = "policy") -> None:
    played = list(islice(hands(0, player), count))
    called = [(hand, hand.contract, hand.maker_tricks or 0) for hand in played if hand.contract]
    print(f"dealing side's net points a hand: {fmean(hand.points(hand.dealer) for hand in played):+.2f}")
    print(f"makers euchred: {fmean(tricks < 3 for _, _, tricks in called):.0%}")
    print(f"calls made alone: {fmean(contract.alone for _, contract, _ in called):.0%}")
    print(f"loners that take five: {fmean(tricks == 5 for _, contract, tricks in called if contract.alone):.0%}")
    print("trump named at turn 1 to 8:", *(f"{fmean(len(h.bids) == turn for h in played):.1%}" for turn in range(1, 9)))
    at_nine = [contract.alone for hand, contract, _ in called if hand.score and hand.score[contract.maker % 2] == 9]
    print(f"calls made alone by a side with 9: {fmean(at_nine):.1%}")
    win_chance = default_engine().win_chance
    print("\n| dealers \\ others |", " | ".join(map(str, range(10))), "|\n" + "|---" * 11 + "|")
    for dealers in range(10):
        print(
            f"| **{dealers}** |",
            " | ".join(f"{100 * win_chance((dealers, n), NORTH):.0f}" for n in range(10)),
            "|",
        )


if __name__ == "__main__":
    typer.run(main)
