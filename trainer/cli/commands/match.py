"""`euchre match`: two computer players on duplicate deals."""

from pathlib import Path
from typing import Annotated

import typer

from solver.engine import default_engine
from solver.game.errors import InputError
from solver.notation.words.rules import parse_rules
from solver.players import Match
from trainer.cli import options as o
from trainer.cli.outputs import check_writable
from trainer.cli.streams import print_json

_PLAYERS = "random, beginner, club, timid, bold, textbook, policy, open or full. X+Y bids like X and plays like Y."


def match(
    first: Annotated[str, typer.Argument(metavar="A", help=_PLAYERS)],
    second: Annotated[str, typer.Argument(metavar="B", help=_PLAYERS)],
    deals: Annotated[
        int | None, typer.Option(min=2, max=10**6, metavar="N", help="Deals to play. 200 by default.")
    ] = None,
    games: Annotated[int | None, typer.Option(min=2, max=10**5, metavar="N", help="Play whole games instead.")] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the score in this file, and carry on from it.")
    ] = None,
    rules: o.HouseRules = None,
    seed: o.Seed = 0,
    threads: o.Threads = None,
    force: o.Force = False,
    as_json: o.Json = False,
) -> None:
    """Measure one computer player against another.

    Every deal or game is played twice, with the players changing sides, so that most of the luck cancels.
    """
    from trainer.cli.render.terminal import progress_bar, warm_engine

    if deals and games:
        raise InputError("A match is of deals or of games.", "Give --deals or --games, not both.")
    terms, count = Match(first, second, seed, bool(games), parse_rules(rules or "")), games or deals or 200
    if resume:
        check_writable(resume)
    warm_engine(terms.rules)
    with progress_bar(f"{first} against {second}") as progress:
        standing = default_engine().match(
            terms, count, threads, resume, lambda standing: progress(standing.deals / count), force
        )
    mean, error = standing.mean, standing.error
    is_by_wins = terms.games and not terms.rules.point_race
    if as_json:
        figures = {"games" if games else "deals": standing.deals, "won" if is_by_wins else "points": round(mean, 4)}
        print_json({"players": [first, second], **figures, "error": round(error, 4)})
        return
    result = f"scores {mean:+.3f} ± {error:.3f} points a {'game' if games else 'hand'}"
    if is_by_wins:
        result = f"wins {mean:.1%} ± {error:.1%}"
    print(f"{first} {result} against {second}, over {standing.deals:,} duplicate {'games' if games else 'deals'}.")
    lead = mean - 0.5 * is_by_wins
    verdict = f"{first if lead > 0 else second} is stronger" if abs(lead) > error else "neither is shown to be stronger"
    print(f"At 95% confidence, {verdict}.")
