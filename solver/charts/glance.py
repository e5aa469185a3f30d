"""What the value networks make of each shape of hand, with no deal played."""

import numpy as np

from solver.analysis.estimates import for_points, values_with
from solver.analysis.view import View
from solver.analysis.weights import Sampler, with_clues
from solver.charts.shapes import SHAPES, every_hand
from solver.charts.spot import Spot
from solver.kernels.layout import Sample
from solver.model.model import Model
from solver.native.records import Array

HANDS_A_SHAPE = 12


def glance(model: Model, spot: Spot) -> tuple[Array, Array]:
    """[shape]: its share of the hands that would have passed so far. [shape][move]: what that is worth to them."""
    view = View(spot.position(), model)
    hands, place = every_hand(spot, view), view.place(view.seat)
    sizes = np.bincount(hands.shapes, minlength=SHAPES)
    shapes = np.repeat(range(SHAPES), counts := np.minimum(sizes, HANDS_A_SHAPE))
    # Evenly spaced among those of each shape.
    within = (np.arange(len(shapes)) - (counts.cumsum() - counts)[shapes] + 0.5) * sizes[shapes] // counts[shapes]
    picks = hands.shapes.astype(np.int16).argsort(kind="stable")[(sizes.cumsum() - sizes)[shapes] + within.astype(int)]

    deals, history = Sample.new(len(picks)), with_clues(view, lambda other, _: other == place)
    deals["dealt"][:, place] = cards = hands.cards[picks]
    view.model.kernels.weigh_deals(*history, *Sampler(view, 0).weighing, deals, len(deals))
    weights = deals["weight"] * sizes[shapes] / counts[shapes]

    bids = [bid for offer in hands.offers for bid in offer]
    values = values_with(view, cards, bids, for_points(view)).reshape(len(picks), len(hands.offers), -1)
    values = values[range(len(picks)), hands.offer[picks]]
    values = np.where(np.isfinite(values), values, values[:, :1])  # a hand that may not call passes
    sums = np.stack([np.bincount(shapes, weights * each, SHAPES) for each in np.nan_to_num(values, neginf=0).T], axis=1)
    shares = np.bincount(shapes, weights, SHAPES)
    return shares / shares.sum(), sums / np.maximum(shares, 1e-300)[:, None]
