from collections import Counter
from dataclasses import replace

import pytest

import solver
from puzzles.generation import readings
from puzzles.generation.probes import PROBES
from puzzles.readings import READINGS_FILE, Ask, Readings, TableQuestion, units
from puzzles.symmetry import SWAPS
from solver.game.cards import card_code
from solver.game.seats import EAST, NORTH, SOUTH, WEST
from solver.notation.words.cards import parse_card

FACTS = ("count-trumps", "boss-cards", "remember-voids")
PARTNER_SUIT = dict(zip("SCHD", "CSDH", strict=True))


def questions(name):
    return [units()[name].question(each) for each in units()[name].rows]


def by_hand(question):
    """The answer to a question of fact, from the cards' names alone."""
    position = question.position
    trump = card_code(position.upcard)[1]
    trump = trump if position.is_picked_up else position.bids[-1].value[0].upper()
    trumps = [f"J{trump}", f"J{PARTNER_SUIT[trump]}", *(rank + trump for rank in "AKQT9")]
    known = [*position.hand(SOUTH), *position.plays]
    known += [position.upcard] * (position.dealer == SOUTH or not position.is_picked_up)
    seen = {*map(card_code, known)}
    out = [card for card in trumps if card not in seen]
    if question.ask is Ask.TRUMPS_OUT:
        return len(out)
    if question.ask is Ask.TOP_TRUMP:
        return [*map(card_code, question.rivals)].index(out[0])
    card = card_code(question.cards[0])
    suit = trumps if card in trumps else [each for rank in "AKQJT9" if (each := rank + card[1]) not in trumps]
    if question.ask is Ask.BOSS:
        return 0 if {*suit[: suit.index(card)]} <= seen else 1
    void = {
        seat
        for trick in position.tricks
        for seat, played in zip(trick.seats, trick.cards, strict=False)
        if seat != SOUTH and card_code(trick.cards[0]) in suit and card_code(played) not in suit
    }
    assert len(void) < 2
    return [WEST, NORTH, EAST].index(*void) if void else 3


@pytest.mark.parametrize("name", FACTS)
def test_a_fact_has_its_exact_answer_in_any_suits_and_follows_two_tricks(name):
    for question in questions(name):
        assert len(question.position.tricks) > 2
        for swapped in map(question.swapped, SWAPS[::3]):
            assert swapped.answer == by_hand(swapped) == question.answer


@pytest.mark.parametrize("name", [name for name in PROBES if name not in FACTS])
def test_a_chance_is_asked_only_if_one_answer_is_far_ahead(name, engine):
    for question in questions(name):
        first, second, *_ = sorted(question.chances, reverse=True)
        assert first - second >= 0.199 and first >= 2.49 * second > 0
    for question, swap in zip(questions(name)[1:3], SWAPS[-2:], strict=True):
        swapped = question.swapped(swap)
        again = readings.with_chances(swapped, engine.reading(swapped.position, seed=9))
        assert again.chances == pytest.approx(swapped.chances, abs=0.08)
    assert units()[name].contrasts
    for contrast in units()[name].contrasts.values():
        assert contrast.positions >= 30 and contrast.likelier > 1.3 * contrast.other


@pytest.mark.parametrize("name", PROBES)
def test_no_place_gives_the_answer_away_and_only_south_is_shown(name):
    found = questions(name)
    assert len(units()[name].asked) == 32
    assert max(Counter(question.answer for question in found).values()) <= 17
    assert all(question.position == question.position.view(SOUTH) for question in found)


def test_the_questions_are_for_the_engines_model(engine):
    assert Readings.read(READINGS_FILE).model == engine.identity


def test_a_jack_turned_down_is_not_out_when_it_becomes_the_left():
    position = solver.parse("dealer: E\nseat: S\nhand: AD 9S TS QC KC\nupcard: JH\nbids: p p p p diamonds")
    assert TableQuestion(position, Ask.TRUMPS_OUT).answer == 5
    assert TableQuestion(position, Ask.BOSS, cards=(parse_card("AD"),)).answer == 1


def test_making_them_again_keeps_those_that_hold_and_drops_the_rest():
    old = Readings.read(READINGS_FILE).lessons["count-trumps"]
    stray = replace(old.question(old.worked), ask=Ask.TOP_TRUMP)
    found = Readings(1, "any", {"count-trumps": replace(old, rows={stray.id: stray.to_row()} | old.rows)})
    list(readings.fill(found, 32, 0))
    assert found.lessons["count-trumps"].rows.keys() == old.rows.keys()


def test_a_lesson_that_keeps_all_its_questions_is_still_measured_afresh(monkeypatch):
    monkeypatch.setattr(readings, "PROBES", {"read-an-assist": PROBES["read-an-assist"]})
    monkeypatch.setattr(readings, "MEASURED", 1)
    old = units()["read-an-assist"]
    found = Readings(1, "any", {"read-an-assist": replace(old, rows=dict(list(old.rows.items())[:6]))})
    list(readings.fill(found, 1, 20))
    assert [each.positions for each in found.lessons["read-an-assist"].contrasts.values()] == [1, 1]
