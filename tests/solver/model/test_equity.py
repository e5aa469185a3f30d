from itertools import product

import pytest

from solver.engine import default_engine
from solver.game.rules import Rules
from solver.game.seats import EAST, NORTH
from solver.kernels.situations import OUTCOMES, nearest_needs
from solver.model.equity import Equity

win_chance = default_engine().win_chance


def test_a_game_that_can_be_worked_by_hand():
    # Each hand gives one point to the dealers (half the time) or to the others (a quarter), or is thrown in.
    counts = [0] * OUTCOMES
    counts[7], counts[1], counts[-1] = 2, 1, 1
    equity = Equity([[counts] * 11] * 11, Rules())
    assert equity.chance(1, 1) == pytest.approx(0.6)  # x = 1/2 + (1 - x) / 4


@pytest.mark.parametrize("rules", [Rules(), Rules(stick=False, canadian=True), Rules(target=21), Rules(target=5)])
def test_points_and_the_deal_are_worth_having(rules):
    for ours, theirs in product(range(rules.target), repeat=2):
        dealing = win_chance((ours, theirs), NORTH, rules)
        assert 0 < dealing < win_chance((ours + 1, theirs), NORTH, rules)
        assert dealing > win_chance((ours, theirs), EAST, rules)
        assert dealing == pytest.approx(1 - win_chance((theirs, ours), EAST, rules))


@pytest.mark.parametrize(("score", "published"), [((0, 0), 0.51), ((8, 8), 0.54), ((9, 9), 0.65), ((9, 8), 0.72)])
def test_close_to_fred_benjamins_chart(score, published):
    assert win_chance(score, NORTH) == pytest.approx(published, abs=0.07)


def test_long_games_use_the_nearest_trained_score():
    assert [nearest_needs(*needs) for needs in [(4, 10), (21, 19), (21, 7), (2, 15)]] == [
        (4, 10),
        (10, 8),
        (10, 5),
        (2, 10),
    ]
