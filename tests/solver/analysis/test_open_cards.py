import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver.analysis.double_dummy import maker_tricks
from solver.game.actions import Bid
from solver.game.cards import beats, suit_of
from solver.game.position import Phase
from tests.solver.analysis.plain_search import KINDS, disagreements


@cache
def minimax(hands, trump, leader, side, trick=()):
    """The tricks still to come for `side`, trying everything. A seat that sits out has None."""
    seats = [seat % 4 for seat in range(leader, leader + 4) if hands[seat % 4] is not None]
    if len(trick) == len(seats):
        best = next(card for card in trick if all(card == other or not beats(other, card, trump) for other in trick)
                    and suit_of(card, trump) in (trump, suit_of(trick[0], trump)))  # fmt: skip
        winner = seats[trick.index(best)]
        return (winner % 2 == side) + (minimax(hands, trump, winner, side) if hands[winner] else 0)
    seat = seats[len(trick)]
    following = [card for card in hands[seat] if trick and suit_of(card, trump) == suit_of(trick[0], trump)]
    results = [
        minimax((*hands[:seat], hands[seat] - {card}, *hands[seat + 1 :]), trump, leader, side, (*trick, card))
        for card in following or hands[seat]
    ]
    return max(results) if seat % 2 == side else min(results)


@given(seed=st.integers(0, 10**9))
def test_every_point_of_the_last_four_tricks_matches_minimax(played_at_random, seed):
    for position, _ in played_at_random(seed).history():
        if position.phase is Phase.PLAY and len(position.tricks) > 1 and (seed % 6 == 0 or len(position.tricks) > 2):
            contract, trick, side = position.contract, position.tricks[-1], position.contract.maker % 2
            hands = tuple(None if seat in contract.absent else position.held(seat) for seat in range(4))
            to_come = minimax(hands, contract.trump, trick.seats[0], side, trick.cards)
            assert maker_tricks(position) == position.tricks_won[side] + to_come
    minimax.cache_clear()


@pytest.mark.parametrize(("trump", "leader", "out"), [(0, 0, None), (1, 1, 3), (2, 2, 3), (3, 3, 2)])
def test_whole_deals_match_minimax(trump, leader, out):
    deals = np.random.default_rng(trump).permuted(np.tile(np.arange(24), (2, 1)), axis=1)[:, :20].reshape(-1, 4, 5)
    expected = [
        minimax(tuple(None if s == out else frozenset(deal[s]) for s in range(4)), trump, leader, leader % 2)
        for deal in deals.tolist()
    ]
    minimax.cache_clear()
    assert solver.solve_deals(deals, trump, leader, out).tolist() == expected


@pytest.mark.parametrize("kind", KINDS)
def test_the_other_euchres_match_a_plain_search(kind):
    assert [*disagreements(KINDS[kind], 40)] == []


def test_threads_and_integer_types_do_not_change_bulk_results():
    deals = np.random.default_rng(0).permuted(np.tile(np.arange(24), (5000, 1)), axis=1)[:, :20].reshape(-1, 4, 5)
    tricks = solver.solve_deals(deals, 2, 1, threads=1)
    assert set(tricks) == set(range(6))
    assert np.array_equal(tricks, solver.solve_deals(deals.astype(np.uint8), np.int64(2), np.int8(1), threads=3))
    assert solver.solve_deals(deals[:0], 0, 0).shape == (0,)


GOOD = np.arange(20).reshape(1, 4, 5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((GOOD[0], 0, 0), "shape"),
        ((GOOD * 1.0, 0, 0), "shape"),
        ((np.concatenate([GOOD, GOOD // 2]), 0, 0), "Deal 1 is not"),
        ((GOOD + 5, 0, 0), "Deal 0 is not"),
        ((GOOD - 1, 0, 0), "Deal 0 is not"),
        ((GOOD, 4, 0), "out of range"),
        ((GOOD, 0, 1, 1), "cannot sit out"),
        ((GOOD, 0, 1, None, 0), "threads"),
    ],
)
def test_bad_bulk_input_is_refused(arguments, cause):
    with pytest.raises(solver.InputError, match=cause):
        solver.solve_deals(*arguments)


@given(seed=st.integers(0, 10**9), step=st.integers(0, 28))
def test_the_best_line_reaches_the_best_result(played_at_random, seed, step):
    end = played_at_random(seed)
    position = start = end.rewind(step % len(end.actions))
    solution = solver.solve(start)
    assert {choice.action for choice in solution.choices} == set(start.legal_actions())
    for action in solution.line:
        position = position.apply(action)
    assert position.phase is Phase.OVER
    assert position.points(start.turn) == solution.choices[0].points == max(c.points for c in solution.choices)
    assert position.maker_tricks == solution.choices[0].maker_tricks


def test_calls_are_solved_and_missing_hands_are_named():
    hands = "dealer: W\nnorth: JH JD AH KH QH\neast: 9C TC JC QC KC\nsouth: 9S TS JS QS KS\nupcard: 9H\n"
    solution = solver.solve(solver.parse(hands + "west: 9D TD QD KD AD"))
    assert solution.choices[:2] == ((Bid.ORDER_ALONE, 5, 4), (Bid.ORDER, 5, 2))
    with pytest.raises(solver.InputError, match="not known: West"):
        solver.solve(solver.parse(hands + "seat: N"))


def test_stored_positions():
    """Their answers came from `minimax` above, which is too slow for whole deals on every run."""
    check_positions(Path(__file__).parent / "data/solved.jsonl")


@pytest.mark.long
def test_reference_positions(shared):
    check_positions(shared / "solved_positions.jsonl")


def check_positions(path):
    for line in path.read_text().splitlines():
        row = json.loads(line)
        found = solver.solve(solver.parse(row["hand"])).to_dict()
        assert found["seat"] == row["seat"]
        assert {choice["action"]: choice["maker_tricks"] for choice in found["choices"]} == row["maker_tricks"]
