import gzip
import json

import pytest

from puzzles.readings import units
from solver.game.cards import card_code, card_label
from solver.game.errors import InputError
from trainer.api import learn
from trainer.api.context import Context
from trainer.backup import merging, transfer
from trainer.practice import course, stats
from trainer.practice.course import reading
from trainer.practice.lessons import READING
from trainer.storage import Progress
from trainer.wording import table_questions as words


def answer(progress, name, is_right, done=()):
    asked, _ = reading.draw(progress, name, done, 99)
    given = asked.question.answer if is_right else int(asked.question.answer == 0)
    assert reading.answer(progress, asked.id, asked.seen, given).is_right == is_right
    return asked


def record(progress):
    found = stats.summarize(progress).course["reading"]
    return found and tuple(found[key] for key in ("answers", "right", "waiting", "due"))


@pytest.mark.parametrize("name", READING)
def test_every_question_is_put_into_words(name):
    assert {key for key, _ in READING[name].findings} == units()[name].contrasts.keys()
    for question in map(units()[name].question, units()[name].rows):
        options = words.options(question)
        assert len({*options}) == len(options) > question.answer
        assert len(question.chances) in (0, len(options))
        assert words.asked(question).endswith("?")
        assert words.explained(question).endswith(".")


@pytest.mark.parametrize("name", READING)
def test_the_page_gets_the_tricks_and_then_a_table_without_them(progress, engine, name):
    sent = learn.reading_drill(Context(progress, engine), {"lesson": name})["question"]
    position = reading.Asked(READING[name], sent["id"]).question.position
    past = [card for trick in position.tricks[:-1] for card in trick.cards]
    assert len(sent["steps"]) == len(position.tricks)
    assert all(card_label(card) in " ".join(step["text"] for step in sent["steps"][1:]) for card in past)
    shown = {code for seat in sent["table"]["seats"] for code in (*seat["cards"], seat["played"])}
    assert shown.isdisjoint(map(card_code, past))
    assert sent["table"]["log"] == []
    assert not {"answer", "chances", "reason"} & sent.keys()


def test_a_miss_comes_back_in_other_suits_when_it_is_due_and_then_later(progress, set_time):
    assert record(progress) is None
    missed = answer(progress, "boss-cards", False)
    assert answer(progress, "boss-cards", True).id != missed.id
    assert record(progress) == (2, 1, 1, 0)
    set_time("2027-03-01T12:11-05:00")
    assert record(progress) == (2, 1, 1, 1)
    again = answer(progress, "boss-cards", True)
    assert again.id == missed.id
    assert again.question.position.upcard != missed.question.position.upcard
    set_time("2027-03-01T18:00-05:00")
    assert record(progress) == (3, 2, 1, 0)
    set_time("2027-04-01T12:00-05:00")
    assert record(progress) == (3, 2, 1, 1)
    assert reading.draw(progress, reading.MISSED, ()) == (reading.Asked(missed.lesson, missed.id, 2), 1)


def test_eight_different_questions_master_a_lesson_and_leave_the_rating_alone(progress):
    for _ in range(8):
        assert course.known(progress)["read-a-lead"].level != "mastered"
        answer(progress, "read-a-lead", True)
    summary = stats.summarize(progress)
    assert (summary.course["mastered"], summary.rating, summary.answers) == (1, None, 0)


def test_the_first_answer_stands_and_a_bad_one_stores_nothing(progress):
    asked = answer(progress, "count-trumps", False)
    assert not reading.answer(progress, asked.id, 0, asked.question.answer).is_right
    for given, cause in (
        ((asked.id, 1, 6), "6 answers"),
        ((asked.id, 5, 0), "not been asked"),
        (("x", 0, 0), "no such"),
    ):
        with pytest.raises(InputError, match=cause):
            reading.answer(progress, *given)
    with pytest.raises(InputError, match="not about reading"):
        reading.drilled("donate")
    assert record(progress)[:2] == (1, 0)


def test_answers_go_with_an_export_and_none_is_added_twice(progress, tmp_path, set_time):
    elsewhere = Progress(tmp_path / "elsewhere")
    answer(progress, "count-trumps", False)
    answer(progress, "read-a-pass", True)
    answer(elsewhere, "remember-voids", True)
    packed = transfer.pack(transfer.take_copy(progress))
    assert [merging.merge(elsewhere, transfer.unpack(packed)).readings for _ in range(2)] == [2, 0]
    merging.merge(progress, transfer.take_copy(elsewhere))
    set_time("2027-03-02T12:00-05:00")
    assert record(elsewhere) == record(progress) == (3, 2, 1, 1)
    assert course.known(elsewhere) == course.known(progress)

    damaged = json.loads(gzip.decompress(packed))
    damaged["readings"][1]["at"] = "noon"
    with pytest.raises(InputError, match="number 2 of its readings"):
        transfer.unpack(json.dumps(damaged).encode())
