"""`euchre analyze`: what each choice in a decision is worth."""

from typing import Annotated

import typer

from trainer.cli import options as o


def analyze(
    ctx: typer.Context,
    files: o.RecordsOrQuestion = None,
    seat: o.SeatKey = None,
    hand: o.OwnHand = None,
    upcard: o.Upcard = None,
    turned_down: o.TurnedDown = None,
    score: o.Score = None,
    bids: o.Bids = None,
    round: o.Round = None,
    taken: o.Taken = None,
    swapped: o.Swapped = None,
    discard: o.Discard = None,
    play: o.Play = None,
    rules: o.HouseRules = None,
    table: o.TableStyles = None,
    dealer: o.Dealer = None,
    north: o.SeatHand = None,
    east: o.SeatHand = None,
    south: o.SeatHand = None,
    west: o.SeatHand = None,
    deal: o.Deal = None,
    everything: Annotated[bool, typer.Option("--all", help="Also score the decisions already made.")] = False,
    why: Annotated[bool, typer.Option("--why", help="Explain the verdict, with a typical deal.")] = False,
    engine: o.Engine = o.EngineName.FULL,
    samples: o.Samples = None,
    seed: o.Seed = 0,
    threads: o.Threads = None,
    as_json: o.Json = False,
    maker: o.Maker = None,
    trump: o.Trump = None,
    alone: o.Alone = None,
    won: o.Won = None,
    tricks: o.Tricks = None,
    dead: o.Dead = None,
    suppose: o.Suppose = None,
    vary: Annotated[o.Vary | None, typer.Option(help="Give the best choice for each of these, as a grid.")] = None,
) -> None:
    """Score every choice in a bid, a discard or a card.

    Ask in one line, or give a file, or its keys as flags. With none of these, it asks for the hand step by step. If
    the seat faces no decision, each one that it made is scored.

    \b
    Try:  euchre analyze "third seat, 9h up, R+1 and a green ace, down 6-8"
    """
    from trainer.cli.inputs import Faults, given, seat_flag
    from trainer.cli.questions import find_asked

    faults = Faults()
    hands = find_asked([*map(str, files or [])], given(ctx.params), deal, faults)
    from trainer.cli.commands.analyze_work import report, score_hands, show_grid
    from trainer.review.settings import Settings

    settings = Settings(None, seat_flag(seat), samples, seed, threads, engine.value)
    if vary:
        show_grid(hands, vary.value, settings, as_json)
    elif verdicts := score_hands(hands, settings, everything, deal is not None, faults):
        report(verdicts, hands, why, seed, as_json)
    faults.finish()
