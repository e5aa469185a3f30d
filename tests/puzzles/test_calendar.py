import hashlib
from datetime import date, timedelta

import pytest

from puzzles import bank, daily
from puzzles.kinds import Kind

# Players have shared their results on these dates. If this fails, put the calendar and its puzzles back.
RELEASED = "224ba58a046c0991"


def test_the_puzzles_of_past_dates_never_change():
    days = [date(2025, 1, 1) + timedelta(days) for days in range(1500)]
    puzzles = [(p.id, p.hand) for day in days for p in daily.puzzles_for(day)]
    assert hashlib.sha256(repr(puzzles).encode()).hexdigest()[:16] == RELEASED


@pytest.mark.parametrize("first", [date(2025, 7, 1), date(2028, 1, 1), date.min])
def test_no_puzzle_repeats_within_a_year(first):
    ids = [name for days in range(366) for name in daily.ids_for(first + timedelta(days))]
    assert len(set(ids)) == 5 * 366


def test_any_date_has_five_bids_from_easy_to_hard():
    for day in [date.min, date.max, *(date(2027, 1, 1) + timedelta(days) for days in range(400))]:
        puzzles = daily.puzzles_for(day)
        assert [puzzle.kind for puzzle in puzzles] == [Kind.BID] * 5
        ratings = [puzzle.rating for puzzle in puzzles]
        assert ratings == sorted(ratings)
        assert ratings[0] < ratings[-1]


def test_a_planned_calendar_uses_no_puzzle_twice():
    bids = [puzzle for puzzle in bank.shipped().values() if puzzle.kind is Kind.BID][:23]
    days = [line.split() for line in daily.plan_calendar(bids, 4).splitlines()[1:]]
    assert [len(day) for day in days] == [5] * 4
    assert len({name for day in days for name in day}) == 20


def test_the_card_plays_never_change_and_none_repeats_within_a_year():
    puzzles = [daily.card_for(date(2025, 1, 1) + timedelta(days)) for days in range(1500)]
    assert hashlib.sha256(repr([(p.id, p.hand) for p in puzzles]).encode()).hexdigest()[:16] == "fc28bcecc5b55795"
    assert len({puzzle.id for puzzle in puzzles[200:566]}) == 366
    assert {puzzle.kind for puzzle in puzzles} == {Kind.LEAD, Kind.PLAY}
