"""What a review on a terminal opens with."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from solver.game.seats import SEAT_LETTERS, SEAT_NAMES
from trainer.cli.render.drawing import prose
from trainer.review.summary import PlayerSummary


def indent(row: RenderableType, width: int = 2) -> RenderableType:
    return Padding(row, (0, 0, 0, width), expand=False)


def seated(player: PlayerSummary) -> str:
    if player.seat is None or player.name == SEAT_NAMES[player.seat]:
        return player.name
    seat = f" ({SEAT_LETTERS[player.seat]})"
    return f"{player.name.removesuffix(seat)}{seat}"


def opening(players: list[PlayerSummary], chosen: PlayerSummary | None) -> Iterator[RenderableType]:
    """In full for the chosen player, or else in a few lines for each."""
    if chosen:
        yield prose(f"What to work on: {seated(chosen)}", "bold underline")
        yield from _in_full(chosen.coaching.to_dict())
    elif players:
        yield Text("What to work on", "bold underline")
        for player in players:
            yield prose(seated(player), "bold")
            yield from map(indent, _in_brief(player.coaching.to_dict()))
        yield from (Text("For one player's hands, lessons and drills, add --player NAME.", "dim"), "")


def told_in_full(coaching: dict[str, Any]) -> list[tuple[str, int, int]]:
    """The game, hand and move of each error whose position and reason the opening gives."""
    return [(spot["game_name"], spot["hand"], spot["move"]) for leak in coaching["leaks"] for spot in leak["hands"][:1]]


def _in_brief(coaching: dict[str, Any]) -> Iterator[Text]:
    if praise := coaching["praise"]:
        yield Text(f"{praise['title']}. ", "green") + prose(f"{praise['where']}.")
    for number, leak in enumerate(coaching["leaks"], 1):
        yield Text(f"{number}. {leak['title']}: ", "cyan") + Text(leak["words"])
        if leak["trend"] and leak["trend"]["direction"]:
            yield Text(f"   {leak['trend']['words']}")
    if not coaching["leaks"]:
        yield Text(coaching["words"])


def _in_full(coaching: dict[str, Any]) -> Iterator[RenderableType]:
    yield from (Text(coaching["words"]), "")
    if praise := coaching["praise"]:
        yield from (Text(f"Well done: {praise['title'].lower()}", "bold green"), *_spot(praise, True), "")
    for number, leak in enumerate(coaching["leaks"], 1):
        yield Text(f"{number}. {leak['title']}: ", "bold cyan") + Text(leak["words"], "not bold")
        yield from (
            indent(prose(line), 3) for line in (leak["advice"], leak["trend"] and leak["trend"]["words"]) if line
        )
        for order, spot in enumerate(leak["hands"]):
            yield from _spot(spot, order == 0)
        if more := leak["errors"] - len(leak["hands"]):
            yield indent(Text(f"And {more:,} more.", "dim"), 3)
        for label, step in (("Lesson:", leak["lesson"]), ("Drill: ", leak["drill"])):
            if step:
                yield indent(Text(f"{label} ") + Text(step["command"], "cyan"), 3)
        yield ""
    if coaching["note"]:
        yield from (Text(coaching["note"], "dim"), "")


def _spot(spot: dict[str, Any], is_whole: bool) -> Iterator[RenderableType]:
    yield indent(prose(f"{spot['where']}. ", "bold") + prose(spot["text"], "not bold"), 3)
    if is_whole:
        yield from (indent(prose(line, "dim"), 5) for line in spot["scene"])
        yield indent(prose(spot["why"]), 5)
