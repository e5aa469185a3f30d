from datetime import date

import pytest

from puzzles.daily import puzzles_for
from solver.game.actions import Bid
from solver.game.errors import IllegalError, InputError
from trainer.practice import clock, daily, stats
from trainer.storage import Progress

DAY = date(2027, 3, 1)


def play(progress, day, numbers=range(1, 6), wrong=()):
    for number in numbers:
        puzzle = puzzles_for(day)[number - 1]
        daily.answer(progress, day, number, puzzle.tempting if number in wrong else puzzle.decision.best.action)


def test_a_day_resumes_and_ends_in_a_line_without_spoilers(progress, set_time):
    play(progress, DAY, [1, 2], wrong=[2])
    resumed = daily.current(Progress(), DAY)
    assert resumed.question.number == 3
    assert [feedback.is_right for feedback in resumed.answered] == [True, False]
    play(progress, DAY, [3, 4, 5])
    done = daily.current(progress, DAY)
    assert done.question is None
    assert done.result_line() == "Euchre daily 2027-03-01 🟩🟥🟩🟩🟩 4/5"
    assert done.result_line(symbols=False) == "Euchre daily 2027-03-01 +-+++ 4/5"


def test_the_first_answer_stands(progress):
    puzzle = puzzles_for(DAY)[0]
    first = daily.answer(progress, DAY, 1, puzzle.tempting)
    assert daily.answer(progress, DAY, 1, puzzle.decision.best.action) == first
    assert first.cost == puzzle.decision.choice(puzzle.tempting).loss
    assert first.rating_change < 0
    assert stats.summarize(progress).answers == 1


def test_an_illegal_or_early_answer_stores_nothing(progress):
    legal = puzzles_for(DAY)[0].position.legal_actions()
    with pytest.raises(IllegalError):
        daily.answer(progress, DAY, 1, next(bid for bid in Bid if bid not in legal))
    for number in (0, 2, 6):
        with pytest.raises(InputError, match="has not been asked"):
            daily.answer(progress, DAY, number, Bid.PASS)
    assert stats.summarize(progress).answers == 0


@pytest.mark.parametrize(
    ("times", "now", "expected"),
    [
        pytest.param(["03-01T00:01-05:00", "03-02T23:59-05:00"], "03-03T23:59-05:00", (2, 2), id="today is still open"),
        pytest.param(["03-01T12:00-05:00", "03-02T12:00-05:00"], "03-04T00:01-05:00", (0, 2), id="a day missed"),
        pytest.param(["03-01T23:50-05:00", "03-03T00:10-05:00"], "03-03T09:00-05:00", (1, 1), id="missed narrowly"),
        pytest.param(["03-01T12:00Z", "03-02T12:00Z", "03-04T12:00Z"], "03-04T13:00Z", (1, 2), id="an older run"),
        pytest.param(["03-13T23:30-05:00", "03-14T23:30-04:00"], "03-15T00:30-04:00", (2, 2), id="summer time"),
        pytest.param(["03-01T20:00-08:00", "03-03T09:00+11:00"], "03-03T10:00+11:00", (2, 2), id="the date line"),
        pytest.param(["03-01T09:00+11:00", "03-02T09:00+11:00"], "03-01T18:00-08:00", (2, 2), id="flying back a day"),
        pytest.param(
            ["03-01T12:00-05:00", "11-20T12:00-05:00", "03-02T12:00-05:00"], "03-02T13:00-05:00", (2, 2), id="bad clock"
        ),
    ],
)
def test_streaks(progress, set_time, times, now, expected):
    for time in times:
        set_time(f"2027-{time}")
        play(progress, clock.today())
    set_time(f"2027-{now}")
    assert daily.current(progress, clock.today()).streak == expected


def test_a_day_begun_before_midnight_counts_when_it_is_finished(progress, set_time):
    set_time("2027-03-01T23:59-05:00")
    play(progress, DAY, [1, 2])
    set_time("2027-03-02T19:00-05:00")
    today = daily.current(progress, clock.today())
    assert (today.unfinished, today.streak.current) == (DAY, 0)
    play(progress, DAY, [3, 4, 5])
    play(progress, clock.today())
    assert daily.current(progress, clock.today()).result_line().endswith("5/5, streak 2")


def test_old_dates_do_not_build_a_streak(progress, set_time):
    for day in (26, 27, 28):
        play(progress, date(2027, 2, day))
    play(progress, DAY)
    assert daily.current(progress, DAY).streak == (1, 1)


def test_dates_as_people_write_them(set_time):
    assert {clock.parse_date(text) for text in ("2027-03-01", " 2027/3/1", "Today")} == {DAY}
    assert clock.parse_date("yesterday") == date(2027, 2, 28)
    for text in ("01/03/2027", "2027-02-30", "soon", "", "2027-1-" + "9" * 30):
        with pytest.raises(InputError, match="is not a date"):
            clock.parse_date(text)


@pytest.mark.parametrize("ahead", [[1], [1, 2, 3, 4, 5]])
def test_a_date_answered_ahead_counts_when_it_comes_and_not_before(progress, set_time, ahead):
    play(progress, date(2027, 3, 4), ahead)
    streaks = []
    for day in range(1, 6):
        set_time(f"2027-03-0{day}T12:00-05:00")
        play(progress, clock.today())
        streaks.append(daily.current(progress, clock.today()).streak)
    assert streaks == [(day, day) for day in range(1, 6)]


@pytest.mark.parametrize("time", ["10:00+00:00", "23:59-05:00", "23:59+13:00"])
def test_tomorrows_puzzles_wait_for_midnight(progress, set_time, time):
    set_time(f"2027-03-01T{time}")
    play(progress, DAY)
    play(progress, date(2027, 3, 2))
    assert daily.current(progress, DAY).streak == (1, 1)
    set_time(f"2027-03-02T00:00{time[5:]}")
    assert daily.current(progress, clock.today()).streak == (2, 2)
