import pytest

import solver
from puzzles import bank
from puzzles.course import drills
from puzzles.kinds import Kind
from puzzles.sayings import WITH_A_JOKER, by_rules
from solver.explain import Theme
from solver.game.actions import Bid, action_from_code
from solver.game.seats import partner_of
from trainer.practice import answers, lessons, stats
from trainer.practice.lessons import LESSONS, advice_in, lesson_saving, lessons_at_stake
from trainer.practice.question import Question, Source

ANYONE = "maker partner defender"
# Whom and what each lesson is for, taken from its text and not from its test.
FOR = {
    ("bid", "round 1"): """bowers three-trumps right-plus-one turn-down-a-bower assist count-on-partner bower-up
        third-seat wait-for-next donate donate-early light-assist""",
    ("bid", "round 2"): """call-next crossing reverse-next all-stopped stop-nothing stuck-dealer right-in-round-two
        third-seat-next bare-right-next no-trump""",
    ("bid", "round 1, round 2"): "go-alone loner-needs-right loner-at-eight press take-partner joker partners-best",
    ("discard", f"{ANYONE} loner stopper"): "make-a-void discard-lowest",
    ("lead", "maker"): "draw-trump stop-drawing",
    ("lead", "partner"): "partners-call one-round",
    ("lead", "defender"): "no-trump-on-defence lead-an-ace",
    ("lead", "stopper"): "next-against-loner ace-against-loner long-against-loner",
    ("lead", "loner"): "loser-last",
    ("lead", "maker partner loner"): "end-play",
    ("lead", ANYONE): "boss-trump cash-a-winner",
    ("play", "defender stopper"): "trump-high duck-at-four which-ace",
    ("play", ANYONE): "second-hand-low third-hand-high trump-led",
    ("play", f"{ANYONE} loner stopper"): """winning-tricks partners-ace guard-the-left overtrump throw-off keep-winners
        last-card""",
}
MEANT = {name: meant for meant, names in FOR.items() for name in names.split()}


def role(position):
    """A stopper is one who defends against a loner."""
    if (contract := position.contract) is None:
        return f"round {position.round}"
    if position.turn == contract.maker:
        return "loner" if contract.alone else "maker"
    return "partner" if position.turn == partner_of(contract.maker) else "stopper" if contract.alone else "defender"


def lesson(hand, best, played):
    found = lesson_saving(solver.parse(hand.replace("; ", "\n")), action_from_code(best), action_from_code(played))
    return found and found.id


def test_every_error_in_every_puzzle_gets_a_lesson_for_its_role_and_decision_or_none():
    assert MEANT.keys() == LESSONS.keys()
    linked = set()
    for puzzle in (puzzle for rules in by_rules(LESSONS) for puzzle in bank.shipped(rules).values()):
        for found in lessons_at_stake(puzzle.position, puzzle.decision):
            kind, roles = MEANT[found.id]
            assert kind == Kind.from_position(puzzle.position), (puzzle.id, found.id)
            assert role(puzzle.position) in roles, (puzzle.id, found.id)
            assert found.rules.deck == puzzle.position.rules.deck or found.id in WITH_A_JOKER
            linked.add(found.id)
    assert linked == LESSONS.keys()


def test_a_miss_of_a_lessons_own_point_leads_back_to_it():
    for name, drill in drills().items():
        for puzzle in (bank.find(each, LESSONS[name].rules) for each in drill.plain):
            assert lesson_saving(puzzle.position, puzzle.decision.best.action, puzzle.tempting).id == name
            assert advice_in(LESSONS[name], puzzle.position) == LESSONS[name].point


def test_nobody_who_needed_a_saying_is_sent_to_the_lesson_that_calls_it_a_myth():
    for name in (name for name, each in LESSONS.items() if each.is_myth):
        for puzzle in map(bank.find, drills()[name].lookalikes):
            assert LESSONS[name] not in lessons_at_stake(puzzle.position, puzzle.decision)


@pytest.mark.parametrize(
    ("bids", "expected"), [("p p p order", "lead-an-ace"), ("order", "stop-drawing"), ("p p order", None)]
)
def test_the_same_lead_has_another_lesson_in_each_role(bids, expected):
    hand = f"seat: 1; hand: TH AS 9S QC 9C; upcard: 9H; bids: {bids}"
    assert lesson(hand, "AS", "TH" if expected == "stop-drawing" else "9C") == expected


@pytest.mark.parametrize(
    ("hand", "best", "played", "expected"),
    [
        ("seat: 1; hand: AD KD QD 9S TC; upcard: 9H; bids: p p p p", "diamonds", "pass", "call-next"),
        ("seat: 1; hand: AD KD QD 9S TC; upcard: 9H; bids: p p p p", "diamonds alone", "diamonds", None),
        ("seat: 4; hand: JH JD QS KS 9C; upcard: 9H; rules: no-stick", "order", "pass", "bowers"),
        ("seat: 4; hand: JH JD AS KS 9C; upcard: 9H; rules: no-stick", "order alone", "order", "go-alone"),
        ("seat: 4; hand: JH JD AS KS 9C; upcard: 9H; rules: to=11", "order alone", "order", None),
        ("seat: 4; hand: JH JD AS KS ?; upcard: 9H", "order", "pass", None),
        ("seat: 4; hand: JH JD AS KS 9C; upcard: 9H; score: 9-5", "pass", "order alone", None),
        ("seat: 4; hand: JH JD QS KS 9C; upcard: 9H; rules: joker", "order", "pass", None),
        ("seat: 4; hand: JH JD QS KS 9C; upcard: 9H; rules: cards=32", "order", "pass", None),
        ("seat: 4; hand: JH JD QS KS 9C; upcard: 9H; rules: notrump", "order", "pass", "bowers"),
        ("seat: 4; hand: JH QH AS KS 9C; upcard: 9H; rules: british", "order", "order alone", "joker"),
        ("seat: 4; hand: JH QH AS KS 9C; upcard: 9H; rules: british", "order alone", "order", None),
        ("seat: 1; hand: AD KD QD 9S TC; upcard: 9H; bids: p p p p; rules: notrump", "diamonds", "notrump", None),
        ("seat: 1; hand: AD KD AS 9S TC; upcard: 9H; bids: p p p p; rules: notrump", "notrump", "pass", "no-trump"),
        ("seat: 1; hand: AD KD QS 9S TC; upcard: 9H; bids: p p p p p clubs; rules: notrump", "AD", "9S", "lead-an-ace"),
        ("seat: 1; hand: AD KD QS 9S TC; upcard: 9H; bids: p p p p p notrump; rules: notrump", "AD", "9S", None),
        ("seat: 1; hand: AD KD QS 9S TC; upcard: 9H; bids: p p p p p clubs; rules: joker", "AD", "9S", "lead-an-ace"),
    ],
)
def test_a_lesson_is_linked_only_if_its_advice_is_the_best_choice(hand, best, played, expected):
    assert lesson(hand, best, played) == expected


def test_a_house_rules_own_choice_has_no_lesson():
    position = solver.parse("seat: 4\nhand: 9S TS 9C TC 9D\nupcard: JH\nrules: farmer")
    assert lesson_saving(position, Bid.PASS, Bid.ORDER).id == "turn-down-a-bower"
    assert lesson_saving(position, Bid.REDEAL, Bid.ORDER) is None


def test_an_error_in_an_exception_is_given_the_exceptions_words():
    puzzle = bank.find(drills()["make-a-void"].exception)
    found = lesson_saving(puzzle.position, puzzle.decision.best.action, puzzle.tempting)
    assert advice_in(found, puzzle.position) == LESSONS["make-a-void"].exception


@pytest.mark.parametrize("name", ["third-seat", "second-hand-low", "one-round"])
@pytest.mark.parametrize("sort", ["plain", "lookalikes"])
def test_feedback_and_progress_give_one_lesson_for_one_miss(progress, name, sort):
    puzzle = bank.find(getattr(drills()[name], sort)[0])
    with progress.writing() as db:
        stored = answers.store(db, Source.BANK, puzzle, puzzle.tempting)
        feedback = answers.feedback(db, stored, Question(1, Source.BANK, puzzle.position, None), puzzle)
    assert {row.lesson for row in stats.summarize(progress).weakest} == {feedback.lesson}


def test_a_habit_gets_the_commonest_lesson_of_its_errors_and_no_other():
    bowers, alone = LESSONS["bowers"], LESSONS["go-alone"]
    assert lessons.lesson_for_theme(Theme.MISSED_LONER, [bowers, alone]) is alone
    assert lessons.lesson_for_theme(Theme.MISSED_LONER, [alone, bowers, bowers]) is bowers
    assert lessons.lesson_for_theme(Theme.MISSED_LONER, [None]) is None
