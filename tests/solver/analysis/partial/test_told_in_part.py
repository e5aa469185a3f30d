"""A hand told in part, against analysing each way of telling it in full."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

import solver
from solver.analysis.deals import filled_in
from solver.analysis.partial.completions import Completions
from solver.analysis.view import View, own_view
from solver.analysis.weights import Plan, Sampler
from solver.game.actions import ACTIONS_BY_CODE, Bid
from solver.game.cards import STANDARD_DECK, card_code
from solver.game.errors import InputError
from solver.game.position import UNKNOWN
from solver.game.rules import STANDARD
from tests.deals import fits

LATE = """dealer: W
seat: S
hand: AS KS KH QH TD
upcard: 9H
bids: pass, pass, pass, pass, spades
play: JS 9S KS TS, AD 9D TD KD, {}
"""


def likelihood(model, position):
    """The chance of the others' actions, added up over the deals that fit."""
    sampler = Sampler(View(position, model), 0)
    return sampler.total * sampler.draw(Plan(500), range(6), literal=True)["weight"].mean()


def assert_is_the_weighted_mean(engine, question, told_in_full):
    weights = np.array([likelihood(engine.model, position) for position in told_in_full])
    verdicts = [engine.analyze(position, 1536, seed) for seed, position in enumerate(told_in_full)]
    whole = engine.analyze(question, 6144)
    assert whole.completions == len(told_in_full)
    for choice in whole.choices:
        points = np.average([verdict.choice(choice.action).points for verdict in verdicts], weights=weights)
        assert choice.points == pytest.approx(points, abs=0.05)
    return whole, verdicts, weights / weights.sum()


def test_a_class_is_worth_the_weighted_mean_of_its_hands(engine):
    text = "seat: 3\nhand: JH QH AS 9C {}\nupcard: 9H"
    hands = [solver.parse(text.format(card)) for card in ("JD", "AH", "KH", "TH")]
    whole, verdicts, _ = assert_is_the_weighted_mean(engine, solver.parse(text.format("a trump")), hands)
    assert np.ptp([verdict.choice(Bid.ORDER).points for verdict in verdicts]) > 0.2
    assert sum(choice.popularity for choice in whole.choices) == pytest.approx(1, abs=1e-3)


def test_an_up_card_of_unknown_rank_is_weighed_by_the_passes(engine):
    """A jack is the least likely to be turned down."""
    text = "seat: 1\nround: 2\nhand: JD AD 9H QC KS\nupcard: {}"
    hands = [solver.parse(text.format(f"{rank}H")) for rank in "TJQKA"]
    question = solver.parse(text.format("a heart"))
    chosen = Completions(own_view(question), engine.model, 0).some(16)
    expected = np.array(
        [likelihood(engine.model, hand) * engine.popularity(hand.rewind())["expert"][Bid.PASS] for hand in hands]
    )
    assert [each.position.upcard for each in chosen] == [hand.upcard for hand in hands]
    assert [each.weight for each in chosen] == pytest.approx(expected / expected.sum(), abs=0.02)
    assert min(chosen, key=lambda each: each.weight) == chosen[1]


def test_a_forgotten_card_is_averaged_over_what_it_could_have_been(engine):
    told = [solver.parse(LATE.format(f"AC {card}")) for card in ("TC", "QC", "JH", "TH")]
    question = solver.parse(LATE.format("AC ?"))
    found = Completions(own_view(question), engine.model, 0).some(64)
    weights = {each.position.plays[-1]: each.weight for each in found}
    expected = np.array([likelihood(engine.model, position) for position in told])
    own = np.array([weights[position.plays[-1]] for position in told])
    assert own / own.sum() == pytest.approx(expected / expected.sum(), abs=0.04)

    small = [solver.parse(LATE.format(f"AH {card}")) for card in ("TH", "JH")]
    question = solver.parse(LATE.format("AH xH"))
    assert_is_the_weighted_mean(engine, question, small)


def can_be_dealt(model, position):
    try:
        return fits(position) and Sampler(View(position, model), 0).total > 0
    except InputError:
        return False


@pytest.mark.parametrize("seed", range(8))
def test_the_completions_are_just_those_that_the_rules_allow(engine, played_at_random, seed):
    hand = played_at_random(seed, STANDARD)
    before = hand.rewind(len(hand.actions) - len(hand.tricks[0].seats) - 1 - seed % 3).cut()
    view = before.view(before.turn)
    players = [seat for trick in view.tricks for seat in trick.seats][: len(view.plays)]
    blanks = [index for index, seat in enumerate(players) if seat != view.turn][seed % 2 :: 3][:2]
    winners = tuple(trick.winner for trick in view.tricks if trick.is_complete)

    def filled(cards):
        plays = dict(enumerate(view.plays)) | dict(zip(blanks, cards, strict=True))
        return replace(view, plays=tuple(plays.values()))

    expected = {
        position.plays
        for position in map(filled, permutations(set(STANDARD_DECK) - set(filled([UNKNOWN] * 2).plays), 2))
        if tuple(trick.winner for trick in position.tricks if trick.is_complete) == winners
        and can_be_dealt(engine.model, position)
    }
    completions = Completions(replace(filled([UNKNOWN] * 2), winners=winners), engine.model, 0)
    assert view.plays in expected
    assert completions.count == len(expected)
    assert {each.position.plays for each in completions.some(200)} <= expected


def test_the_fact_that_decides_is_named_with_an_example_of_each_side(engine):
    verdict = engine.analyze(solver.parse("seat: 4\nhand: KD QH 9C 9S ?\nupcard: TH"))
    shares = {choice.action: choice.best_in for choice in verdict.choices}
    assert sum(shares.values()) == pytest.approx(1, abs=0.01)
    assert min(shares[Bid.ORDER], shares[Bid.PASS]) > 0.1
    assert "trump" in verdict.depends_on[0]
    assert {example.action for example in verdict.examples} == {Bid.ORDER, Bid.PASS}


def test_a_choice_is_an_error_only_if_it_is_one_for_nearly_all(engine):
    lost = engine.grade(solver.parse("seat: 4\nhand: JH JD AH x x\nupcard: TH"), Bid.PASS)
    assert lost.choice(Bid.PASS).grade.is_serious
    open_ = engine.grade(solver.parse("seat: 4\nhand: KH 9C 9S ? ?\nupcard: TH"), Bid.PASS)
    choice = open_.choice(Bid.PASS)
    assert (choice.loss > 0.1, choice.is_unsettled, choice.grade.is_error) == (True, True, False)
    assert open_.depends_on[0].startswith("Passing is an error for ")


def test_listing_the_other_hands_changes_nothing(engine):
    question = solver.parse("dealer: W\nseat: S\nhand: JH QH AS x x\nupcard: 9H")
    others = frozenset(ACTIONS_BY_CODE[code] for code in ("JD", "AH", "KH", "AC", "AD"))
    peeking = replace(question, hands=(others, *question.hands[1:]))
    assert engine.analyze(peeking, 768) == engine.analyze(question, 768)


def test_what_is_supposed_or_dead_holds_in_every_deal(engine):
    text = "dealer: W\nseat: S\nhand: AH QH AS 9C TC\nupcard: 9H\n"
    position = solver.parse(text + "suppose: partner has JH, left has no hearts\ndead: JD")
    view = View(position, engine.model)
    deals = [filled_in(view, deal) for deal in Sampler(view, 0).draw(Plan(300))]
    assert len(deals) > 20
    for deal in deals:
        north, east, _, west = ({*map(card_code, hand)} for hand in deal.hands)
        assert "JH" in north
        assert not any(card.endswith("H") for card in west)
        assert "JD" not in north | east | west
    plain, supposing = engine.analyze(solver.parse(text), 512), engine.analyze(position, 512)
    assert supposing.choice(Bid.ORDER).points > plain.choice(Bid.ORDER).points + 0.5
    assert ["what-if" in " ".join(verdict.notes) for verdict in (plain, supposing)] == [False, True]


def test_gaps_that_no_cards_can_fill_are_refused(engine):
    """East followed to the first trick with a nine, and cannot have won it from a king."""
    question = solver.parse(LATE.format("AC ?"))
    impossible = replace(question, plays=(UNKNOWN, *question.plays[1:]), winners=(1, 1))
    with pytest.raises(InputError, match="No cards for the gaps"):
        engine.analyze(impossible)
