"""How sharply each style of player follows its scores, for reading what its actions mean."""

from functools import cache

from solver.game.styles import Style
from solver.kernels import layout
from solver.kernels.layout import ChoiceModel
from solver.native.records import Array

NUMBERS = {style: getattr(layout, style.name) for style in Style}

ChoiceModels = tuple[dict[str, float], dict[str, float]]  # the fields of a `ChoiceModel` for bids, and for cards

# Those who go by rules of thumb now and then count a point more or less, or play another card.
_BY_HEURISTICS: dict[Style, ChoiceModels] = {
    Style.CLUB: ({"sharpness": 1.0, "loose": 0.1, "wild": 0.005}, {"sharpness": 1.0, "wild": 0.1, "careless": 0.5}),
    Style.BEGINNER: ({"sharpness": 0.7, "loose": 0.1, "wild": 0.02}, {"sharpness": 1.0, "wild": 0.3, "careless": 0.5}),
}


def choice_models(by_network: ChoiceModels) -> Array:
    """[style][bid or card] of `ChoiceModel` records."""
    records = ChoiceModel.new(2 * len(Style)).reshape(-1, 2)
    for style, number in NUMBERS.items():
        for record, fields in zip(records[number], _BY_HEURISTICS.get(style, by_network), strict=True):
            for name, value in fields.items():
                record[name] = value
    return records


@cache
def exact_choice_models() -> Array:
    """Each style as its scores have it, with nothing allowed for."""
    return ChoiceModel.new(2 * len(Style), sharpness=1.0)
