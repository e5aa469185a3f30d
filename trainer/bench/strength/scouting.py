"""Whether scouting finds the leanings that a player has, and no others."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev

import typer

from solver.engine import default_engine
from solver.game.game import deal, next_deal
from solver.game.leanings import Fitted
from solver.game.position import Phase
from solver.game.seats import SOUTH
from solver.game.styles import Leanings, Scouted
from solver.notation.reader import files_in, read_file
from trainer.review.gaps import is_gradable
from trainer.review.grading import list_moves
from trainer.review.report import Move
from trainer.review.scouting import Scouting, with_evidence

COMMON = Scouted("common", Leanings())
ONE_EACH = {
    "calls": (-0.3, 0.3),
    "alone": (-0.6, 0.6),
    "waits": (-1, 1),
    "donates": (-1, 1),
    "bidding": (-1, 1),
    "cards": (-1, 1),
}
app = typer.Typer()


def scout(player: str | Scouted, hands: int, seed: int) -> Scouting:
    """The player sits South among common players, through games to 10."""
    engine, rng, scouting = default_engine(), random.Random(f"{player!r} {seed}"), Scouting()
    own, other = engine.player(player), engine.player(COMMON)
    position = deal(rng, seed % 4, (0, 0))
    for _ in range(hands):
        while position.phase is not Phase.OVER:
            legal, is_own = position.legal_actions(), position.turn == SOUTH
            action = legal[0] if len(legal) == 1 else (own if is_own else other)(position, rng.getrandbits(48))
            if is_own and len(legal) > 1:
                scouting.add_move(with_evidence(Move(position, action), engine))
            position = position.advance(action)
        position = next_deal(rng, position) or deal(rng, position.next_dealer, (0, 0))
    return scouting


def _said(fits: Iterable[Fitted]) -> str:
    verdicts = Counter(each.verdict for each in fits)
    return f"{verdicts['more']} more, {verdicts['less']} less, {verdicts['usual']} usual"


@app.command()
def known(hands: int = 60, players: int = 10) -> None:
    """Players who differ from the common one in a single leaning."""
    print("| leaning | true | fitted, and its spread | said | true within bounds | other leanings claimed |")
    print("|---|---|---|---|---|---|")
    for name, offset in ((name, offset) for name, both in ONE_EACH.items() for offset in both):
        player = replace(COMMON, leanings=Leanings(**{name: offset}))
        fits = [each for seed in range(players) for each in scout(player, hands, seed).grid.fit()]
        own = [each for each in fits if each.name == name]
        offsets, within = [each.offset for each in own], sum(each.low <= offset <= each.high for each in own)
        others = sum(each.verdict in ("more", "less") for each in fits if each.name != name)
        fitted = f"{fmean(offsets):+.2f} ± {stdev(offsets):.2f}"
        print(f"| {name} | {offset:+g} | {fitted} | {_said(own)} | {within} | {others} |", flush=True)


@app.command()
def common(hands: int = 60, players: int = 100) -> None:
    """How often a player with no leaning is said to have one."""
    fits = [scout(COMMON, hands, seed).grid.fit() for seed in range(players)]
    labelled = sum(any(each.verdict in ("more", "less") for each in fit) for fit in fits)
    print(f"{labelled} of {players} were given a lean.")
    for name, *each in zip(Leanings._fields, *fits, strict=True):
        print(f"{name}: {_said(each)}")


@app.command()
def bots(hands: int = 60, players: int = 10) -> None:
    """The computer players: the mean of each leaning, and how many were said to have more of it and less."""
    print(f"| player | {' | '.join(Leanings._fields)} | nearest style |\n{'|---' * 8}|")
    for name in ("beginner", "club", "timid", "bold", "policy"):
        found = [scout(name, hands, seed) for seed in range(players)]
        columns = zip(*(each.grid.fit() for each in found), strict=True)
        cells = [f"{fmean(each.offset for each in fits):+.2f}: {_said(fits)}" for fits in columns]
        style, count = Counter(each.styles[0] for each in found).most_common(1)[0]
        print(f"| {name} | {' | '.join(cells)} | {style}, {count} times |", flush=True)


@app.command()
def real(folder: Path) -> None:
    """The players of recorded games, by name."""
    found: dict[str, Scouting] = {}
    for game in (game for path in files_in(folder) for game in read_file(path)):
        for move in (move for hand in game.hands for move in list_moves(hand) if is_gradable(move, hand)):
            found.setdefault(game.players[move.seat], Scouting()).add_move(with_evidence(move, default_engine()))
    for name, scouting in found.items():
        _, scouted, words = scouting.fitted(name)
        print(scouted.written, words, scouting.text, sep="\n  ")


if __name__ == "__main__":
    app()
