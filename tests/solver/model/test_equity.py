from itertools import product

import numpy as np
import pytest

from solver.engine import default_engine
from solver.game.rules import Rules
from solver.game.seats import EAST, NORTH
from solver.kernels.encoding import COMPANIES, DEALT_AGAIN, OUTCOMES, POINT, RESULTS, THROWN_IN, nearest_needs
from solver.model.equity import Equity

win_chance = default_engine().win_chance


def everywhere(**counts):
    row = np.zeros(OUTCOMES)
    places = {
        "dealers_score": RESULTS * COMPANIES + POINT,
        "others_score": POINT,
        "thrown_in": THROWN_IN,
        "again": DEALT_AGAIN,
    }
    row[[places[name] for name in counts]] = list(counts.values())
    return np.tile(row, (11, 11, 1))


def test_a_game_that_can_be_worked_by_hand():
    counts = everywhere(dealers_score=2, others_score=1, thrown_in=1, again=5)
    assert Equity(counts, Rules()).worth(1, 1, True) == pytest.approx(0.6)  # x = 1/2 + (1 - x) / 4
    assert Equity(counts, Rules()).stakes(1, 1, False).worths[DEALT_AGAIN] == pytest.approx(0.4)


def test_a_race_that_can_be_worked_by_hand():
    # The dealers always take one point, so whoever deals first reaches three while the others have two.
    race = Equity(everywhere(dealers_score=1), Rules(), for_total=True)
    assert (race.worth(3, 3, True), race.worth(3, 3, False)) == (3, 2)


def test_rules_that_were_not_counted_together_still_move_the_chances_their_own_ways(engine):
    def fresh(**rules):
        return engine.model.equity(Rules(**rules)).fresh_deal(0, 0)

    def loners(chances):
        return chances[:THROWN_IN].reshape(2, COMPANIES, RESULTS)[:, 1:].sum()

    assert loners(fresh(canadian=True, defend_alone=True)) > loners(fresh(defend_alone=True))
    assert loners(fresh(loner_march=2)) < loners(fresh()) < loners(fresh(loner_march=5)) < loners(fresh(loner_march=6))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(stick=False, canadian=True),
        Rules(target=21),
        Rules(target=5),
        Rules(natural=True, farmer=True, go_under=True, defend_alone=True),
    ],
)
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
