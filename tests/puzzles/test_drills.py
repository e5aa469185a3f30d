from collections import Counter
from dataclasses import replace

import pytest

import solver
from puzzles import bank
from puzzles.bank import VARIANTS_BANK_FILE, Bank
from puzzles.course import FIGURES_FILE, VARIANT_DRILLS_FILE, VARIANT_FIGURES_FILE, Drills, Survey, Tally
from puzzles.course import drills as shipped_drills
from puzzles.daily import daily_ids
from puzzles.generation import drills, survey
from puzzles.generation.self_play import decisions
from puzzles.generation.stories import shows
from puzzles.sayings import IDS, advice_on, is_lookalike, rules_of
from puzzles.sayings.advice import advise
from solver.game.actions import action_code
from solver.game.errors import InputError
from solver.game.rules import BRITISH
from solver.notation.handfile import parser as handfile


@pytest.mark.parametrize("name", IDS)
def test_a_lesson_has_enough_puzzles_that_neither_habit_nor_place_gives_away(name):
    drill, places = shipped_drills()[name], Counter()
    assert len(drill.asked) >= 28
    assert 0.44 <= len(drill.plain) / len(drill.asked) <= 0.56
    for puzzle in (bank.find(each, rules_of(name)) for each in drill.asked):
        advice, legal = dict(advice_on(puzzle.position, [name]))[name], puzzle.position.legal_actions()
        assert not puzzle.is_retired
        assert puzzle.position.rules == rules_of(name)
        assert {is_lookalike(name, advice, answer) for answer in puzzle.answers} == {puzzle.id in drill.lookalikes}
        assert is_lookalike(name, advice, puzzle.tempting) != (puzzle.id in drill.lookalikes)
        assert advice.divides(puzzle.answers, puzzle.tempting)
        assert puzzle.id in drill.lookalikes or not advice.is_exception
        assert len(puzzle.answers) <= len(legal) / 2
        places.update(legal.index(answer) for answer in puzzle.answers)
        places["last"] += legal[-1] in puzzle.answers
    assert max(places.values()) <= 0.57 * len(drill.asked)


def test_no_puzzle_is_in_two_lessons_or_in_a_lesson_and_on_a_date():
    ids = [name for drill in shipped_drills().values() for name in (*drill.asked, drill.worked, drill.exception)]
    assert len(ids) == len({*ids} - daily_ids())


@pytest.mark.parametrize("name", IDS)
def test_a_worked_deal_fits_its_puzzle_and_shows_what_the_saying_is_about(name):
    drill = shipped_drills()[name]
    puzzle, (right, wrong) = bank.find(drill.worked, rules_of(name)), map(handfile.parse, drill.lines)
    position, count = puzzle.position, len(puzzle.position.actions)
    assert right.hands == wrong.hands
    assert right.rewind(count).view(position.turn) == position
    assert (right.actions[count], wrong.actions[count]) == (puzzle.decision.best.action, puzzle.tempting)
    assert right.points(position.turn) > wrong.points(position.turn)
    assert shows(name, position, (right, wrong))
    assert not dict(advice_on(position))[name].is_exception
    assert dict(advice_on(bank.find(drill.exception, rules_of(name)).position))[name].is_exception


@pytest.mark.parametrize(("card", "thrown", "is_shown"), [("9H", "9H TH JC", True), ("AD", "TH JC AD", False)])
def test_a_lead_to_partners_void_shows_nothing_if_partner_follows(card, thrown, is_shown):
    deal = f"dealer: E\nsouth: 9D TD QS JS 9C\nwest: TS KS AS TC QC\nnorth: {card} 9S JC KC TH\neast: JH JD AH KD AC\n"
    start = f"{deal}upcard: QH\nbids: p, p, p, order alone\ndiscard: AC\nplay: "
    right = handfile.parse(f"{start}9D {card} KD, KC QH 9C, JH JS TH, JD TD 9S, AH QS JC")
    wrong = handfile.parse(start + "QS 9S QH, JH 9C {}, JD JS {}, AH TD {}, KD 9D KC".format(*thrown.split()))
    assert (right.points(2), wrong.points(2)) == (-1, -4)
    assert shows("next-against-loner", right.rewind(5).view(2), (right, wrong)) == is_shown


@pytest.mark.parametrize(
    ("name", "hand", "advised", "is_exception"),
    [
        ("bowers", "seat: 2\nhand: JH JD 9S TC QC\nupcard: 9H", "order, order alone", False),
        ("bowers", "seat: 1\nhand: JH JD 9S TC QC\nupcard: 9H", "order, order alone", True),
        ("bowers", "seat: 2\nhand: JH JS 9S TC QC\nupcard: 9H", None, None),
        ("donate", "seat: 1\nhand: 9S TS 9C TC QD\nupcard: JH\nscore: 9-6", "order", False),
        ("donate", "seat: 1\nhand: 9S TS 9C TC JD\nupcard: JH\nscore: 9-7", "order", True),
        ("donate", "seat: 1\nhand: 9S TS 9C TC QD\nupcard: JH\nscore: 9-8", None, None),
        ("make-a-void", "seat: 4\nhand: JH AH 9S TS KC\nupcard: 9H\nbids: p p p order", "KC", False),
        ("make-a-void", "seat: 4\nhand: JH AH 9S TS AC\nupcard: 9H\nbids: p p p order", "AC", True),
        ("guard-the-left", "seat: 2\nhand: JD 9H TS KS QD\nupcard: TH\nbids: order\nplay: AC", "KS, QD, TS", True),
        (
            "guard-the-left",
            "seat: 3\nhand: JD 9H TS KS QD\nupcard: TH\nbids: p order\nplay: AC 9C",
            "KS, QD, TS",
            False,
        ),
        ("guard-the-left", "seat: 2\nhand: JD 9H JH KS QD\nupcard: TH\nbids: order\nplay: AC", None, None),
    ],
)
def test_a_saying_speaks_only_where_it_fits(name, hand, advised, is_exception):
    advice = dict(advice_on(solver.parse(hand))).get(name)
    said = advice and (", ".join(sorted(map(action_code, advice.actions))), advice.is_exception)
    assert said == (advised and (advised, is_exception))


def test_a_saying_is_right_or_wrong_only_when_one_side_of_it_is_an_error():
    decision = bank.find(shipped_drills()["bowers"].worked).decision
    best, rival = decision.choices[:2]
    assert survey.tallied(Tally(), advise([best.action], unless=False), decision) == (1, 1, 0, rival.loss, 0)
    assert survey.tallied(Tally(), advise([rival.action], unless=False), decision) == (1, 0, 1, 0, rival.loss)
    close = replace(decision, choices=(best, replace(rival, loss=0.01), *decision.choices[2:]))
    assert survey.tallied(Tally(), advise([best.action], unless=False), close) == (1, 0, 0, 0, 0)


@pytest.fixture
def short_games(monkeypatch):
    for module in (drills, survey):
        monkeypatch.setattr(module, "decisions", lambda rng, _, rules: decisions(rng, 0, rules)[:8])


def test_an_interrupted_survey_ends_with_the_same_figures(tmp_path, short_games):
    def measured(found, games):
        list(survey.measure(found, (1, 1), games))
        return found

    whole = measured(Survey(3, "any"), 2)
    measured(Survey(3, "any"), 1).write(tmp_path / "figures.json")
    assert measured(Survey.read(tmp_path / "figures.json"), 2) == whole
    assert max(tally.positions for both in whole.lessons.values() for tally in both) == 1


def test_an_interrupted_search_ends_with_the_same_drills(tmp_path, short_games):
    def filled(found, lessons, games):
        list(drills.fill(found, lessons, 2, games))
        return found, lessons

    whole = filled(Bank(1), Drills(3), 4)
    for part, name in zip(filled(Bank(1), Drills(3), 2), ("bank.gz", "drills.json"), strict=True):
        part.write(tmp_path / name)
    assert filled(Bank.read(tmp_path / "bank.gz"), Drills.read(tmp_path / "drills.json"), 4) == whole
    assert whole[0].puzzles.keys() == {name for drill in whole[1].lessons.values() for name in drill.asked} != set()


def test_the_figures_are_of_the_engine_that_ships(engine):
    assert Survey.read(FIGURES_FILE).model == engine.identity


def test_the_other_euchres_puzzles_and_figures_are_of_their_own_model(engine):
    made = (
        Bank.read(VARIANTS_BANK_FILE, any_model=True),
        Drills.read(VARIANT_DRILLS_FILE),
        Survey.read(VARIANT_FIGURES_FILE),
    )
    assert {each.model for each in made} == {engine.identity_for(BRITISH)} != {engine.identity}


def test_damaged_figures_are_reported(tmp_path):
    (tmp_path / "figures.json").write_bytes(FIGURES_FILE.read_bytes()[:99])
    with pytest.raises(InputError, match="cannot be read"):
        Survey.read(tmp_path / "figures.json")
