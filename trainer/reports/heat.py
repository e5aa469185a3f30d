"""A heat map, as a grid or a chart hands it to whatever draws it: the terminal, the browser or a printed page."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Tile(NamedTuple):
    signs: tuple[str, ...]  # the best choice in a letter or two, and then any that tie with it
    tones: tuple[int, ...]  # a colour for each sign
    margin: float  # the lead of the best choice, in points
    words: str  # all of that as a sentence
    is_marked: bool = False
    keys: dict[str, Any] | None = None  # what to change in the question to ask about this one cell
    is_guess: bool = False


class Sign(NamedTuple):
    sign: str
    meaning: str
    tone: int


class Heading(NamedTuple):
    label: str
    span: int


# A tone is a hue, in degrees.
TONES = PASS_TONE, CALL_TONE, ALONE_TONE, *SPARE_TONES = (215, 135, 38, 285, 355, 178, 65, 320)


@dataclass(frozen=True)
class Heat:
    corner: str  # what the rows are
    headings: tuple[Heading, ...]  # over the columns
    columns: tuple[str, ...]
    rows: dict[str, list[Tile | None]]
    legend: tuple[Sign, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "corner": self.corner,
            "headings": [heading._asdict() for heading in self.headings],
            "columns": list(self.columns),
            "rows": [
                {"label": label, "tiles": [tile and tile._asdict() for tile in tiles]}
                for label, tiles in self.rows.items()
            ],
            "legend": [sign._asdict() for sign in self.legend],
        }
