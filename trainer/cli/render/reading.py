"""A hand reading, drawn for a terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from solver.game.actions import action_from_code
from solver.game.cards import SUIT_LETTERS, SUIT_NAMES
from solver.game.position import Position
from solver.results import Reading
from solver.support.words import NUMBER_WORDS, percent
from trainer.cli.render.drawing import action_text, prose
from trainer.wording.reading import reading_json


def draw_reading(position: Position, reading: Reading) -> RenderableType:
    shown = reading_json(position, reading)
    seats = shown["seats"]
    table = Table("", box=None, header_style="dim", pad_edge=False)
    for name in (*(seat["name"] + " (out)" * seat["sits_out"] for seat in seats), "buried"):
        table.add_column(name, justify="right")

    def add(label: Text, chances: Iterable[float]) -> None:
        cells = (Text(percent(each), "bold" if each == 1 else "" if each else "dim") for each in chances)
        table.add_row(Text("  ") + label, *cells)

    for card in (card for card in shown["cards"] if card["is_key"]):
        add(action_text(action_from_code(card["card"]), reading.trump), card["chances"])
    for count, word in enumerate(NUMBER_WORDS if seats[0]["trumps"] else ()):
        if any(chances := [seat["trumps"][count] for seat in seats]) and (count < 4 or max(chances) >= 0.005):
            add(Text(f"{word} trump{'s' * (count != 1)}"), chances)
    for suit in seats[0]["void"]:
        add(Text(f"no {SUIT_NAMES[SUIT_LETTERS.index(suit)]}"), (seat["void"][suit] for seat in seats))
    rows: list[RenderableType] = [Text("Where the unseen cards probably are", "bold"), Text(shown["caption"]), table]
    for title, lines in (("Certain", shown["certain"]), ("Likely", shown["clues"])):
        rows += [Text(title, "bold"), *(Padding.indent(prose(line), 2) for line in lines)]
    return Group(*rows, *[Padding.indent(Text(shown["footnote"], "dim"), 2)] * bool(shown["footnote"]))
