"""The price of a rule of thumb, against plain analyses of each hand and against counting."""

from math import comb

import numpy as np
import pytest

import solver
from solver.always.traits import traits
from solver.explain.scene import Scene
from solver.game.actions import Bid, action_code
from solver.game.errors import InputError
from solver.notation.words.rules_of_thumb import parse_rule_of_thumb


def priced(engine, action, question, samples=8000, seed=0):
    position = solver.parse(question)
    return engine.price(position, parse_rule_of_thumb(action, position), samples, seed, 1)


def test_the_loss_is_the_mean_of_those_that_analyses_find(engine):
    fifths = ["JH", "AH", "AS", "AD", "JD", "QC"]
    told = "seat: 1\nupcard: 9H\nhand: KH QH 9C TS {}".format
    decisions = [engine.analyze(solver.parse(told(card)), 3072, reasons=False) for card in fifths]
    losses = [decision.choice(Bid.ORDER).loss for decision in decisions]
    price = priced(engine, "order", told(", " + " or ".join(fifths)), 24_000)
    assert price.hands == len(fifths)
    assert price.loss.mean == pytest.approx(np.mean(losses), abs=0.05)
    assert price.loss.mean > 0.15
    assert price.comes_up == pytest.approx(4 / 24 * len(fifths) / comb(23, 5))


def test_noise_does_not_flatter_the_best_choice(engine):
    """The two green aces are worth the same, so the luckier would seem to gain."""
    question = "seat: 1\nupcard: 9H\nbids: p p p order\nhand: AS AC 9S 9C QD"
    losses = [priced(engine, "AS", question, 100, seed).loss.mean for seed in range(60)]
    assert np.std(losses) > 0.03
    assert np.mean(losses) < 0.025


def test_a_donation_is_amended_to_spare_the_hands_that_stop_a_loner(engine):
    price = priced(engine, "order", "S1, jack of hearts up, we lead 9-6, ? ? ? ? ?", 30_000)
    assert price.amendment.instead == "pass"
    assert any(word in price.amendment.unless for word in ("bower", "trump"))
    assert 0.4 * price.loss.mean < price.amendment.saves.mean < 1.1 * price.loss.mean
    assert price.exceptions[0].loss.mean > price.loss.mean
    assert price.comes_up == pytest.approx(4 / 24)


def test_a_rule_that_is_always_right_costs_nothing(engine):
    price = priced(engine, "alone", "seat: 1\nupcard: 9H\nhand: JH JD AH KH, an off ace", 2000)
    assert (price.loss.mean, price.exceptions, price.amendment) == (0, (), None)
    assert price.best_in == pytest.approx(1)


def test_hands_that_cannot_follow_the_rule_are_left_out(engine):
    price = priced(engine, "AS", "seat: 1\nupcard: 9H\nbids: p p p order\nhand: 9C TC 9D TD, AS or 9S or TS", 600)
    assert price.hands == 1
    assert price.possible_in == pytest.approx(1 / 3, abs=0.08)


LEAD = "seat: 1\nupcard: 9H\nbids: p p order\nhand: JD TH AS 9S KD"
FIRST, SECOND = "seat: 1\nupcard: 9H\nhand: JD TH AS 9S KD", "seat: 1\nupcard: 9H\nround: 2\nhand: JD TH AS 9S KD"


@pytest.mark.parametrize(
    ("question", "text", "words", "choices"),
    [
        (LEAD, "trump", "lead a trump", "JD TH"),
        (LEAD, "Always lead my highest trump.", "lead your highest trump", "JD"),
        (LEAD, "a low trump", "lead your lowest trump", "TH"),
        (LEAD, "the off ace", "lead an off ace", "AS"),
        (LEAD, "next", "lead a next card", "KD"),
        (LEAD, "green", "lead a green card", "9S AS"),
        (LEAD, "a singleton", "lead a singleton", "KD"),
        (LEAD, "lowest card", "lead your lowest card", "9S"),
        (LEAD, "the left", "lead J♦", "JD"),
        (LEAD, "clubs", "lead a club", ""),
        (FIRST, "order it up", "order it up", "order"),
        (FIRST, "go alone", "go alone", "order alone"),
        (FIRST, "hearts", "order it up", "order"),
        (FIRST, "order, alone or not", "order it up (alone or not)", "order order alone"),
        (SECOND, "call next", "call next", "diamonds"),
        (SECOND, "next alone", "go alone in next", "diamonds alone"),
        (SECOND, "cross the river", "call your better green suit", "clubs spades"),
        (SECOND, "call", "call your best suit", "clubs diamonds spades"),
        (SECOND, "pass", "pass", "pass"),
    ],
)
def test_an_action_in_a_players_words(question, text, words, choices):
    position = solver.parse(question)
    rule = parse_rule_of_thumb(text, position)
    assert (rule.words, " ".join(sorted(map(action_code, rule.choices(position))))) == (words, choices)


@pytest.mark.parametrize(
    ("question", "text", "said"),
    [
        (FIRST, "next", "only in round two"),
        (FIRST, "lead trump", "stops at a bid"),
        (SECOND, "order", "turned down"),
        (SECOND, "hearts", "turned down"),
        (SECOND, "nxet", "Did you mean 'next'"),
        (SECOND, "pass pass", "not one bid"),
        (LEAD, "order", "not a card to lead"),
        (LEAD, "clubs", "None of these hands can lead a club"),
        (LEAD, "", "no action"),
        (LEAD, "trump " * 99, "longer than 200"),
    ],
)
def test_an_action_that_does_not_fit_is_refused(engine, question, text, said):
    with pytest.raises(InputError, match=said):
        priced(engine, text, question)


def test_trumps_are_told_by_the_suit_named():
    assert solver.parse("S1, 9h turned down, two small trumps in next, ? ? ?").told.hands[2][0].ways == (
        solver.parse("S1, 9h turned down, two small diamonds, ? ? ?").told.hands[2][0].ways
    )


def test_a_turned_joker_comes_up_once_in_the_deck(engine):
    hand = "seat: 4\nupcard: B\ntrump: hearts\nbids: none\nrules: british\nhand: JH JD AH KH, an off ace"
    price = priced(engine, "alone", hand, 400)
    assert (price.loss.mean, price.comes_up) == (0, pytest.approx(3 / comb(24, 5) / 25))


def test_the_card_to_pass_is_priced(engine):
    hand = "seat: 2\nupcard: 9H\nbids: p p p order alone\nrules: partners-best\nhand: JH 9C TC 9S, QS or TS"
    price = priced(engine, "lowest card", hand, 600)
    assert price.action == "pass your lowest card" and price.loss.is_shown


def test_no_trait_of_a_hand_in_no_trump_speaks_of_trumps():
    position = solver.parse("seat: 1\nupcard: 9H\nbids: p p p p notrump\nrules: notrump\nhand: AS KS JH JD AC")
    true = [trait.words for trait in traits(Scene(position), position.legal_actions()[0]) if trait.is_true]
    assert "you have an ace with its king" in true and "you have two or more aces" in true
    assert not any(word in words for words in true for word in ("trump", "bower", "side", "next"))
