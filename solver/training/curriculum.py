"""What self-play is played under: a mix of scores, house rules and styles, and what each outcome is worth there."""

from dataclasses import replace
from typing import Any

import numpy as np

from solver.game.rules import BRITISH, STANDARD, Rules
from solver.kernels.encoding import (
    DEALT_AGAIN,
    FARTHEST,
    OUTCOMES,
    SCORES,
    SWITCHES,
    THROWN_IN,
    dealer_points,
    rule_bits,
)
from solver.kernels.layout import CLUB, EXPERT, STYLES, DealState
from solver.kernels.packing import NARROW, Packing
from solver.model.equity import Equity
from solver.model.outcomes import FAMILIES, family
from solver.native.records import Array

RULE_SETS = 20  # drawn for each stage, besides the standard ones
HOUSE_RULES, EACH_RULE = 0.45, 0.2  # the share of deals under such a set, and the chance that it has a rule
FOR_POINTS = 0.25  # the share of deals played for points, not for a game
NEED_CHANCES = np.array([3, 3, 2, 2, 1.5, 1.5, 1, 1, 1, 2]) / 18  # of 1 to 10: the score matters most near the end
ONE_STYLE, MIXED_STYLES = 0.15, 0.15  # the shares of deals with one expert among three alike, and with any four
RACE_SCALE = 2  # a point of the final total takes about two points of play
# The other euchres: the tables that are always among the sets, and the chances of each group of rules in the rest.
TABLES = [BRITISH] * 6 + [Rules(notrump=True, call_for_best=True)] * 3 + [Rules(notrump=True, partners_best=True)]
VARIANT_SETS = 30
VARIANT_CHANCES: list[list[tuple[float, dict[str, Any]]]] = [
    [(0.15, {"cards": 28}), (0.3, {"cards": 32})],
    [(0.25, {"joker": True}), (0.15, {"joker_spades": True}), (0.3, {"notrump": True})],
    [(0.25, {"partners_best": True}), (0.15, {"call_for_best": True})],
    *([(0.15, {field: True})] for field in ("partner_alone", "defend_alone_any", "no_ace_no_face")),
]


def _draw_variant(rng: np.random.Generator) -> Rules:
    """Half have no house rule besides."""
    rules = _draw_rules(rng, EACH_RULE * rng.integers(2))
    for group in VARIANT_CHANCES:
        chances = [chance for chance, _ in group]
        rules = replace(
            rules,
            **[*(changes for _, changes in group), {}][rng.choice(len(group) + 1, p=[*chances, 1 - sum(chances)])],
        )
    rules = replace(rules, go_under=rules.go_under and rules.deck == STANDARD.deck)
    return rules if rules.is_variant else _draw_variant(rng)


def _draw_rules(rng: np.random.Generator, often: float = EACH_RULE) -> Rules:
    changes: dict[str, Any] = {field: not getattr(STANDARD, field) for field in SWITCHES if rng.random() < often}
    for field, values in SCORES.items():
        if rng.random() < often:
            nearness = 1 / (1 + abs(np.array(values) - getattr(STANDARD, field)))
            changes[field] = int(rng.choice(values, p=nearness / nearness.sum()))
    return replace(STANDARD, **changes)


def _payoffs(counts: Array, rules: Rules, for_total: bool) -> Array:
    """[our need][their need][whether we deal][outcome], on a scale of points."""
    equity, worths = Equity(counts, rules, for_total), np.zeros((FARTHEST + 1, FARTHEST + 1, 2, OUTCOMES))
    points = np.array(dealer_points(rules), float)
    points[DEALT_AGAIN] = equity.fresh_deal(0, 0) @ points
    worths[0, 0] = -points, points
    for ours, theirs, is_dealing in np.ndindex(FARTHEST, FARTHEST, 2):
        after, point = equity.stakes(ours + 1, theirs + 1, bool(is_dealing))
        scale = RACE_SCALE if for_total else 1 / max(point, 1e-6)
        worths[ours + 1, theirs + 1, is_dealing] = (np.array(after) - after[THROWN_IN]) * scale
    return worths.clip(-16, 16).astype(np.float32)


class Curriculum:
    def __init__(
        self, counts: Array, rng: np.random.Generator, packing: Packing = NARROW, to_win: bool = False
    ) -> None:
        """`counts` has the outcomes at each score under each of FAMILIES. `to_win` pays nothing for a race's total."""
        if packing is NARROW:
            sets, self._others = [STANDARD, *(_draw_rules(rng) for _ in range(RULE_SETS))], HOUSE_RULES
        else:
            sets, self._others = [STANDARD, *TABLES, *(_draw_variant(rng) for _ in range(VARIANT_SETS))], 1.0
        self._bits = np.array([rule_bits(rules) for rules in sets])
        self._is_race = np.array([rules.point_race for rules in sets])
        tables = (
            _payoffs(counts[FAMILIES[packing].index(family(rules))], rules, rules.point_race and not to_win)
            for rules in sets
        )
        self._payoffs = np.stack(list(tables))

    def draw(
        self, rng: np.random.Generator, count: int, people: float, *, with_points: bool = False
    ) -> tuple[Array, Array]:
        """States to be dealt, and their payoffs: [deal][side][outcome], or [deal][side][those, and points][outcome].

        `people` is the share of experts who bid as people do. With any, so do all timid and bold players.
        """
        sets = rng.integers(1, len(self._bits), count) * (rng.random(count) < self._others)
        needs = rng.choice(np.arange(1, FARTHEST + 1), (count, 2), p=NEED_CHANCES)
        needs[(rng.random(count) < FOR_POINTS) & ~self._is_race[sets]] = 0
        alike = np.where(np.eye(4)[rng.integers(4, size=count)], EXPERT, rng.integers(1, STYLES, (count, 1)))
        mixed = rng.integers(STYLES, size=(count, 4)) * (rng.random((count, 4)) < 0.7)
        kind = rng.random((count, 1))
        styles = np.select([kind < ONE_STYLE, kind < ONE_STYLE + MIXED_STYLES], [alike, mixed], EXPERT)
        payoffs = np.stack([self._payoffs[sets, needs[:, side], needs[:, 1 - side], side] for side in (0, 1)], axis=1)
        if with_points:
            payoffs = np.stack([payoffs, self._payoffs[sets, 0, 0]], axis=2)
        are_people = np.where(styles == EXPERT, rng.random((count, 4)) < people, (styles < CLUB) & (people > 0))
        seats = are_people @ (1 << np.arange(4))
        return DealState.new(count, needs=needs, rules=self._bits[sets], styles=styles, people=seats), payoffs
