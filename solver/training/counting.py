"""Counts how the networks' own hands end at each score, which is what match equity is worked out from."""

from collections.abc import Mapping

import numpy as np

from solver.game.rules import Rules
from solver.kernels.encoding import FARTHEST, OUTCOMES, rule_bits
from solver.kernels.layout import Activations, DealState, Inputs
from solver.kernels.libraries import self_play
from solver.model.model import Model
from solver.model.networks import pack, sizes_of
from solver.model.outcomes import COUNTED
from solver.model.styles import exact_choice_models
from solver.native.records import Array
from solver.support.workers import workers


def count_outcomes(weights: Mapping[str, Array], rules: Rules, deals: int, seed: int) -> Array:
    """How `deals` hands end at each score: [dealers' need][others' need][outcome]. Needs of 0, 0 play for points."""
    kernels, networks = self_play(sizes_of(weights)).kernels, pack(weights)
    counts = np.zeros((FARTHEST + 1, FARTHEST + 1, OUTCOMES), np.int32)
    outcomes, members = np.zeros(deals, np.int64), np.arange(deals) * len(networks) // deals
    for dealers, others in np.ndindex(counts.shape[:2]):
        if (dealers == 0) == (others == 0):
            # The same deals at every score, so that luck hardly disturbs the differences between scores.
            states = DealState.new(deals, rules=rule_bits(rules), needs=(others, dealers), member=members)
            kernels.play_deals(
                states, deals, seed, networks, exact_choice_models(), Inputs.new(), Activations.new(), outcomes
            )
            counts[dealers, others] = np.bincount(outcomes, minlength=OUTCOMES)
    return counts


def with_outcomes(model: Model, deals: int, seed: int) -> Model:
    """Those of `deals` hands at each score under the standard rules, and of a quarter as many under others."""
    counted = COUNTED[model.sizes.packing]
    hands = [deals, *[deals // 4] * (len(counted) - 1)]
    with workers(None) as spread:
        counts = list(
            spread(lambda job: count_outcomes(model.arrays, job[0], job[1], seed), zip(counted, hands, strict=True))
        )
    return model.with_part("outcomes", {"outcomes": np.array(counts)})
