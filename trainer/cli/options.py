"""Options that several commands share. Use them as `seed: Seed = 0`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

MAX_SAMPLES = 100_000_000


class EngineName(StrEnum):
    FULL = "full"
    OPEN = "open"


class Vary(StrEnum):
    SCORE = "score"
    UPCARD = "upcard"
    SEAT = "seat"
    TABLE = "table"


def _with_saved_players(table: str | None) -> str | None:
    if not table:
        return table
    from solver.notation.handfile.keys import Entry
    from trainer.storage import Progress
    from trainer.storage.players import spelt_out

    with Entry("table", [(table, None)]).blamed():
        return spelt_out(table, Progress())


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file even if something in it would be lost.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Another seed samples other deals.")]
Samples = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_SAMPLES, metavar="N", help="Deals to sample. By default, until the answer is clear."),
]
Threads = Annotated[int | None, typer.Option(min=1, max=256, metavar="N", help="By default, one for each core.")]
Engine = Annotated[EngineName, typer.Option(help="'open' ranks the choices with all cards face up only.")]
HouseRules = Annotated[
    str | None, typer.Option("--rules", metavar="RULES", help="House rules, as listed below, with commas between.")
]
TableStyles = Annotated[
    str | None,
    typer.Option(
        "--table",
        metavar="STYLES",
        callback=_with_saved_players,
        help="How the others play, as in 'partner timid, opponents club'.",
    ),
]

Records = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="FILE",
        readable=False,
        help="Hand files, EGN games, Trickster exports, or folders of them. - is standard input.",
    ),
]
RecordsOrQuestion = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE|QUESTION",
        help="A question in quotes; or hand files, EGN games, Trickster exports, or folders. - is standard input.",
    ),
]
Deal = Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this hand of a game.")]

# The keys of the hand file.
SeatKey = Annotated[str | None, typer.Option("--seat", metavar="SEAT", help="1-4 from the dealer's left, or N E S W.")]
Dealer = Annotated[str | None, typer.Option("--dealer", metavar="SEAT", help="N, E, S or W.")]
OwnHand = Annotated[str | None, typer.Option("--hand", metavar="CARDS", help="As dealt, or as in 'R+1, green ace'.")]
SeatHand = Annotated[str | None, typer.Option(metavar="CARDS", help="That seat's cards as dealt.")]
Upcard = Annotated[str | None, typer.Option("--up", "--upcard", "--turned", metavar="CARD", help="The up-card.")]
TurnedDown = Annotated[str | None, typer.Option(metavar="CARD", help="The up-card, once it is turned down.")]
Score = Annotated[str | None, typer.Option("--score", metavar="N-N", help="The seat's own side first.")]
Bids = Annotated[str | None, typer.Option("--bids", metavar="BIDS", help="From the dealer's left.")]
Round = Annotated[str | None, typer.Option("--round", metavar="N", help="2 if everyone passed in round one.")]
Taken = Annotated[str | None, typer.Option("--taken", metavar="CARDS", help="The three cards taken in going under.")]
Swapped = Annotated[str | None, typer.Option("--swapped", metavar="CARDS", help="The five held after going under.")]
Discard = Annotated[str | None, typer.Option("--discard", metavar="CARD", help="The dealer's discard.")]
Passed = Annotated[
    str | None, typer.Option("--passed", metavar="CARDS", help="Between a loner and partner, in the order passed.")
]
Play = Annotated[
    str | None, typer.Option("--play", metavar="CARDS", help="The cards in the order played, with ? for one forgotten.")
]
Maker = Annotated[str | None, typer.Option("--maker", metavar="WHO", help="Who made trump, in place of --bids.")]
Trump = Annotated[str | None, typer.Option("--trump", metavar="SUIT", help="The suit that was called.")]
Alone = Annotated[str | None, typer.Option("--alone", metavar="YES|NO", help="Whether the maker went alone.")]
Won = Annotated[str | None, typer.Option("--won", metavar="SEATS", help="Who took each trick.")]
Tricks = Annotated[str | None, typer.Option("--tricks", metavar="N", help="How many tricks the makers took.")]
Dead = Annotated[str | None, typer.Option("--dead", metavar="CARDS", help="Cards known to be out of play.")]
Suppose = Annotated[
    str | None, typer.Option("--suppose", metavar="WHAT", help="A what-if, as in 'partner has JC, left has no hearts'.")
]
