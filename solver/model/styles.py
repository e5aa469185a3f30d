"""How each style of player chooses, for reading what its actions mean and for playing deals out."""

from collections.abc import Iterable, Sequence
from functools import cache
from zlib import crc32

import numpy as np

from solver.game.styles import Leanings, Manner, Scouted, Style
from solver.kernels import layout
from solver.kernels.layout import ChoiceModel
from solver.native.records import Array

NUMBERS = {style: getattr(layout, style.name) for style in Style}  # in order, from 0

ChoiceModels = tuple[dict[str, float], dict[str, float]]  # the fields of a `ChoiceModel` for bids, and for cards

# Those who go by rules of thumb now and then count a point more or less, or play another card.
_BY_HEURISTICS: dict[Style, ChoiceModels] = {
    Style.CLUB: ({"sharpness": 1.0, "loose": 0.1, "wild": 0.001}, {"sharpness": 1.0, "wild": 0.1, "careless": 0.5}),
    Style.BEGINNER: ({"sharpness": 0.7, "loose": 0.1, "wild": 0.02}, {"sharpness": 1.0, "wild": 0.3, "careless": 0.5}),
}
# These see what each bid is worth, but feel a call to cost or gain so many points more, and going alone more again.
_SHREWD = {"by_values": 1, "counts": 0, "waits": 1, "donates": 1, "ordering": 0.0, "assisting": 0.0}
_LEANING = {
    Style.TIMID: _SHREWD | {"calling": -0.4, "going_alone": -0.5},
    Style.BOLD: _SHREWD | {"calling": 0.35, "going_alone": 0.6},
}
_FIRM = 100.0  # a sharpness, by the point, that leaves little to chance


def records(models: Iterable[ChoiceModels]) -> Array:
    return np.array([[ChoiceModel.new(**fields)[0] for fields in pair] for pair in models])


def choice_models(people: ChoiceModels) -> Array:
    """[style][bid or card] of `ChoiceModel` records, from those of the common player."""
    bids, cards = people
    return records(_BY_HEURISTICS.get(style, (bids | _LEANING.get(style, {}), cards)) for style in NUMBERS)


def leaning(people: ChoiceModels, leanings: Leanings) -> ChoiceModels:
    """The common player, moved so far."""
    bids, cards = people
    moved = {
        "calling": bids.get("calling", 0) + leanings.calls,
        "going_alone": bids.get("going_alone", 0) + leanings.alone,
        "sharpness": bids["sharpness"] * 2**leanings.bidding,
    }
    for name, way in (("waits", leanings.waits), ("donates", leanings.donates)):
        moved[name] = bids[name] + way * (1 - bids[name] if way > 0 else bids[name])
    moved["counts"] = bids["counts"] * (1 - max(leanings.waits, 0))  # one who surely waits is no counter
    return bids | moved, cards | {"sharpness": cards["sharpness"] * 2**leanings.cards}


def with_scouted(of_styles: Array, people: ChoiceModels, table: Sequence[Manner]) -> Array:
    """With a further pair of records for each seat, North to West, if any of them is scouted."""
    if not any(isinstance(each, Scouted) for each in table):
        return of_styles
    own = records(leaning(people, each.leanings) if isinstance(each, Scouted) else people for each in table)
    return np.concatenate([of_styles, own], dtype=of_styles.dtype)


def salt_of(models: Array) -> int:
    """For the memo, which would otherwise give the chances under other choice models."""
    return crc32(models.tobytes())


def numbered(manner: Manner, seat: int) -> tuple[int, int]:
    """A seat's `styles` and `scouted` in a `DealState`. To the networks, a scouted player is an expert."""
    return (layout.EXPERT, len(NUMBERS) + seat) if isinstance(manner, Scouted) else (NUMBERS[manner], 0)


@cache
def exact_choice_models() -> Array:
    """Each style as the computer plays it, with nothing allowed for."""
    plain = {"sharpness": 1.0}
    return records((_LEANING[style] | {"sharpness": _FIRM} if style in _LEANING else plain, plain) for style in NUMBERS)
