"""A heat map, drawn for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from rich.text import Text

from trainer.reports.heat import TONES, Heat, Tile

_STYLES = dict(zip(TONES, ("dim", "green", "bold yellow", "magenta", "red", "cyan", "yellow", "blue"), strict=True))
_MOST_SIGNS = 3


def draw_heat(heat: Heat, width: int, has_margins: bool) -> Iterator[Text]:
    """Its lines. Columns that do not fit go on in another block below."""
    rows = {label: [_tile(tile, has_margins) for tile in tiles] for label, tiles in heat.rows.items()}
    texts = zip(map(Text, heat.columns), *rows.values(), strict=True)
    widths, left = [max(map(len, column)) + 1 for column in texts], max(map(len, [heat.corner, *rows])) + 2
    starts = [0, *accumulate(heading.span for heading in heat.headings)]
    headings = dict(zip(starts, heat.headings, strict=False))
    for start, heading in headings.items():
        last = start + heading.span - 1
        widths[last] += max(len(heading.label) + 1 - sum(widths[start : last + 1]), 0)
    room = width - left + 1
    for start in starts[1:-1] if sum(widths) + len(headings) - 1 <= room else ():
        widths[start - 1] += 1

    def line(label: str, cells: list[Text], columns: range) -> Text:
        row = Text(label.ljust(left), no_wrap=True)
        for column in columns:
            row += cells[column] + Text(" " * (widths[column] - len(cells[column])))
        row.rstrip()
        return row

    for columns in _blocks(widths, starts if len(headings) > 1 else range(len(widths) + 1), room):
        if columns.start:
            yield Text()
        over = Text(" " * left, no_wrap=True)
        for column in columns:
            if column in headings or column == columns.start:
                over.pad_right(left + sum(widths[columns.start : column]) - len(over))
                over.append(headings[max(start for start in headings if start <= column)].label, "bold")
        yield over
        yield line(heat.corner, [Text.assemble((label, "underline")) for label in heat.columns], columns)
        yield from (line(label, cells, columns) for label, cells in rows.items())
    if heat.legend:
        yield Text()
        yield Text("   ").join(
            Text.assemble((sign, _STYLES[tone]), " ", meaning[0].lower() + meaning[1:])
            for sign, meaning, tone in heat.legend
        )


def _blocks(widths: list[int], breaks: Sequence[int], room: int) -> Iterator[range]:
    start = 0
    for end, further in pairwise(breaks[1:]):
        if sum(widths[start:further]) > room:
            yield range(start, end)
            start = end
    yield range(start, len(widths))


def _tile(tile: Tile | None, has_margin: bool) -> Text:
    if tile is None:
        return Text()
    signs = [Text.assemble((sign, _STYLES[tone])) for sign, tone in zip(tile.signs, tile.tones, strict=True)]
    text = Text("/").join(signs if len(signs) <= _MOST_SIGNS else [*signs[: _MOST_SIGNS - 1], Text("…")])
    if has_margin and len(signs) == 1:
        text.append(" " + (f"{tile.margin:.2f}"[1:] if tile.margin < 0.995 else f"{tile.margin:.1f}"))
    return text + Text("*" * tile.is_marked)
