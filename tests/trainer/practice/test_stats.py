import csv
import io
from datetime import date, timedelta

import pytest

from puzzles.bank import shipped
from puzzles.kinds import Kind
from solver.notation.handfile.parser import parse
from trainer.practice import answers, stats
from trainer.practice.question import Source
from trainer.storage import ProgressError

BIDS = [puzzle for puzzle in shipped().values() if puzzle.kind is Kind.BID]
DISCARDS = [puzzle for puzzle in shipped().values() if puzzle.kind is Kind.DISCARD]


def store(progress, puzzle, right):
    with progress.writing() as db:
        answers.store(db, Source.BANK, puzzle, puzzle.decision.best.action if right else puzzle.tempting)


def test_a_new_player_has_empty_figures_and_no_file(progress):
    summary = stats.summarize(progress)
    assert (summary.answers, summary.rating, summary.history, summary.weakest) == (0, None, (), ())
    assert not progress.folder.exists()


def test_only_first_tries_move_the_rating(progress):
    store(progress, BIDS[0], right=False)
    fallen = stats.summarize(progress).rating
    store(progress, BIDS[0], right=True)
    assert stats.summarize(progress).rating == fallen < answers.FIRST_RATING
    store(progress, BIDS[1], right=True)
    assert stats.summarize(progress).rating > fallen


def test_losses_are_charted_by_day_and_traced_to_a_theme(progress, set_time):
    for puzzle in DISCARDS[:3]:
        store(progress, puzzle, right=False)
    set_time("2027-03-02T23:30-05:00")
    store(progress, BIDS[0], right=True)
    summary = stats.summarize(progress)
    lost = sum(puzzle.decision.choice(puzzle.tempting).loss for puzzle in DISCARDS[:3])
    assert [period[:3] for period in summary.history] == [
        (date(2027, 3, 1), 3, pytest.approx(lost / 3, abs=1e-4)),
        (date(2027, 3, 2), 1, 0),
    ]
    assert summary.history[-1].rating == summary.rating
    assert (summary.weakest[0].missed, summary.weakest[0].drill) == (3, "euchre quiz --theme discard")


def test_a_long_history_is_charted_by_week(progress, set_time):
    for days in range(28):
        set_time(f"{date(2027, 3, 1) + timedelta(days)}T12:00+00:00")
        store(progress, BIDS[0], right=True)
    summary = stats.summarize(progress)
    assert (summary.period, [period.answers for period in summary.history]) == ("week", [7] * 4)


def test_damage_inside_a_record_is_reported(progress, set_time):
    store(progress, BIDS[0], right=True)
    progress.path.write_bytes(progress.path.read_bytes().replace(b"2027-03-01", b"2027-#3-01"))
    with pytest.raises(ProgressError, match="damaged"):
        stats.summarize(progress)


def test_the_export_holds_each_answer_with_its_hand(progress, set_time):
    store(progress, BIDS[0], right=False)
    (row,) = csv.DictReader(io.StringIO(stats.export_csv(progress)))
    assert (row["at"], row["puzzle"], row["is_right"]) == ("2027-03-01T12:00:00-05:00", BIDS[0].id, "0")
    assert parse(row["hand"]) == BIDS[0].position


def test_a_theme_is_said_to_shrink_on_new_puzzles_and_never_on_those_that_come_back(progress):
    def discards():
        return next(row for row in stats.summarize(progress).to_dict()["weakest"] if row["theme"] == "discard")

    for right in (False, True):
        for puzzle in DISCARDS[:6]:
            store(progress, puzzle, right)
    assert discards()["trend"]["direction"] is None
    for puzzle in DISCARDS[6:12]:
        store(progress, puzzle, right=True)
    words = "It is shrinking: you missed 6 of your first 6 new puzzles on it, and 0 of the last 6."
    assert discards()["trend"]["words"] == words


def test_themes_are_ordered_by_the_figure_that_they_show_first(progress):
    for number, puzzle in enumerate(BIDS[:20] + DISCARDS[:5]):
        store(progress, puzzle, right=number % 3 == 0)
    shown = [float(row["words"].split()[0]) for row in stats.summarize(progress).to_dict()["weakest"]]
    assert len(shown) == stats.WEAKEST_THEMES and shown == sorted(shown, reverse=True)
