"""Cards blanked out of real deals, against trying every card in every gap by the plain rules."""

import math
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import solver
from solver.analysis.partial.completions import Completion, Completions
from solver.analysis.partial.roles import roles
from solver.analysis.view import own_view
from solver.game.actions import ACTIONS_BY_CODE
from solver.game.cards import CARDS, SUIT_LETTERS, UNKNOWN, suit_of
from solver.game.partial.deals import fits
from solver.game.position import Phase
from solver.game.rules import STANDARD
from solver.game.told import ANY_CARD, Blank, Part, Told
from solver.notation.handfile.writer import write_game
from solver.notation.record import Game, Hand
from tests import deals
from tests.solver.analysis.partial.test_told_in_part import likelihood
from trainer.api.analyse.possible import possible_actions


def moment(played_at_random, seed, last, rules=None):
    """The view of the seat on turn, at one of the `last` cards of a hand."""
    hands = (played_at_random(1000 * seed + retry, rules) for retry in range(1000))
    hand = next(hand for hand in hands if hand.plays)
    left = random.Random(seed).randint(1, min(last, len(hand.plays)))
    before = hand.rewind(len(hand.actions) - left).cut()
    return before.view(before.turn)


def late(played_at_random, seed, last, first=1, rules=None):
    """With four playing, so that few enough cards are unseen to try them all."""
    views = (moment(played_at_random, 100 * seed + retry, last, rules) for retry in range(100))
    return next(view for view in views if 20 - last <= len(view.plays) <= 20 - first)


def blanked(truth, seed, gaps, unnamed=0):
    """With so many cards laid down told by suit or not at all, the seat's own most often, and so many of its hand."""
    rng, seat, trump = random.Random(seed), truth.turn, truth.trump

    def blank(card):
        suit = suit_of(card, trump)
        return rng.choice(
            [ANY_CARD, Blank(f"?{SUIT_LETTERS[suit]}", frozenset(truth.rules.deck.suit_cards(suit, trump)))]
        )

    players = dict(enumerate([each for trick in truth.tricks for each in trick.seats][: len(truth.plays)]))
    players |= {"discard": seat} if truth.discard in CARDS else {}
    lost = sorted(players, key=lambda place: rng.random() / (3 if players[place] == seat else 1))[:gaps]
    vague = rng.sample(sorted(truth.hands[seat]), unnamed if seat != truth.went_under else 0)
    parts = tuple(Part.of(each) for each in map(blank, vague) if each != ANY_CARD)
    told = Told(
        hands=tuple(parts * (each == seat) for each in range(4)),
        discard=blank(truth.discard) if "discard" in lost else None,
        plays=tuple((place, blank(card)) for place, card in enumerate(truth.plays) if place in lost),
    )
    return replace(
        truth,
        hands=tuple(hand.difference(vague) for hand in truth.hands),
        discard=UNKNOWN if "discard" in lost else truth.discard,
        plays=tuple(UNKNOWN if place in lost else card for place, card in enumerate(truth.plays)),
        winners=winners(truth),
        told=told,
    )


def winners(position):
    return tuple(trick.winner for trick in position.tricks if trick.is_complete)


def told_in_full(view):
    """Every way to fill in the view that some deal allows. It shares nothing with the search."""
    seat, told, deck = view.turn, view.told, frozenset(view.rules.deck)
    unplayed = deck - {*view.plays}
    pools = [[card] if card != UNKNOWN else told.play(at).cards & unplayed for at, card in enumerate(view.plays)]
    kinds = [[min(way.cards) for way in part.ways] for part in told.hands[seat]]
    kinds += [deck] * (5 - len(view.hand(seat)) - len(kinds))
    hands = {view.hands[seat].union(cards) for cards in product(*kinds)}
    for hand, discard, *plays in product(hands, told.discard.cards & deck if told.discard else [view.discard], *pools):
        if len(hand) == 5 and view.upcard not in hand and len({*plays}) == len(plays):
            own = tuple(hand if each == seat else frozenset() for each in range(4))
            filled = replace(view, hands=own, discard=discard, plays=tuple(plays), winners=(), told=Told())
            if winners(filled) == view.winners and deals.fits(filled) and any(deals.every_fitting_deal(filled)):
                yield filled


def seen(position):
    return position.hand(position.turn), position.discard, position.plays


@pytest.mark.parametrize("seed", range(16))
def test_the_true_deal_is_accepted_and_its_every_legal_card_is_a_choice(engine, played_at_random, seed):
    truth = moment(played_at_random, seed, last=19)
    view = blanked(truth, seed, gaps=1 + seed % 8, unnamed=seed % 3 // 2)
    question = solver.parse(write_game(Game((Hand(view),))))
    assert fits(view) and set(truth.legal_actions()) <= set(possible_actions(view, view.rules.deck))

    verdict = engine.analyze(question, 48)
    assert len({choice.action for choice in verdict.choices}) == len(verdict.choices)
    named = {choice.action for choice in verdict.choices if not choice.name}
    unnamed = [choice.name for choice in verdict.choices if choice.name]
    missing = set(truth.legal_actions()) - named
    remainders = Completions(own_view(question), engine.model, 0).fillings.remainders.values()
    assert missing & view.held(view.turn) <= frozenset().union(*remainders)
    assert len(missing & view.held(view.turn)) <= sum(name.endswith("still held") for name in unnamed)
    assert len(missing) <= len(unnamed)


@pytest.mark.parametrize("seed", range(12))
def test_the_search_finds_just_what_brute_force_does(engine, played_at_random, seed):
    truth = late(played_at_random, seed, last=5)
    view = blanked(truth, seed, gaps=3 - seed % 2, unnamed=seed % 2)
    expected = list(told_in_full(view))
    completions = Completions(view, engine.model, 0)
    assert seen(truth) in map(seen, expected)
    assert completions.count == len(expected)
    assert {seen(completions._completion(each).position) for each in completions.fillings} == {*map(seen, expected)}
    legal = {card for position in expected for card in position.legal_actions()}
    assert set(possible_actions(view, view.rules.deck)) == legal


def chance(engine, position):
    """Of the deal and of all that was done, by the sampler of hands told in full."""
    own = [(before, action) for before, action in position.history() if before.turn == position.turn]
    return likelihood(engine.model, position) * math.prod(
        engine.popularity(before.cut())["expert"][action] for before, action in own
    )


@pytest.mark.parametrize("seed", range(4))
def test_each_value_is_the_weighted_mean_over_the_completions_that_allow_it(engine, played_at_random, seed):
    view = blanked(late(played_at_random, seed, last=6, first=5, rules=STANDARD), seed, gaps=2)
    expected = list(told_in_full(view))
    weights = np.array([chance(engine, position) for position in expected])
    verdicts = [engine.analyze(position, 512) for position in expected]
    legal = roles(Completions(view, engine.model, 0), [Completion(position, 1.0, ()) for position in expected])
    verdict = engine.analyze(view, 6144)
    assert {choice.name or choice.action for choice in verdict.choices} == {role for each in legal for role in each}
    for choice in verdict.choices:
        role = choice.name or choice.action
        is_open = np.array([role in each for each in legal])
        points = [own.choice(each[role]).points for own, each in zip(verdicts, legal, strict=True) if role in each]
        assert choice.open_in == pytest.approx(weights @ is_open / weights.sum(), abs=0.06)
        mean = np.average(points, weights=weights[is_open])
        assert choice.points == pytest.approx(mean, abs=0.05 + choice.points_error)


TWO_CLUBS = "seat: 4\nhand: JS AS KS 9D QD\nupcard: QS\nmaker: me\ndiscard: {}\nplay: 9H AH TH"


def test_the_one_of_two_cards_that_is_still_held_is_a_choice_and_can_be_best(engine):
    verdict, full = (engine.analyze(solver.parse(TWO_CLUBS.format(card)), 2048) for card in ("a diamond", "9D"))
    assert (verdict.best.name, verdict.best.open_in, len(verdict.choices)) == ("diamond still held", 1, 5)
    assert verdict.best.points == pytest.approx(full.best.points, abs=0.06)
    trumped = ACTIONS_BY_CODE["QS"]
    assert engine.grade(solver.parse(TWO_CLUBS.format("a diamond")), trumped).choice(trumped).grade.is_error


def test_choices_are_ranked_within_the_cases_that_allow_them(engine):
    """With A♦ thrown, the hand is worse and a trump may be played. That does not make the trump a bad play."""
    text = "seat: 4\nhand: 9S TS AD KC 9H\nupcard: QS\nmaker: me\ndiscard: {}\nplay: 9D TD KD"
    verdict, thrown = (engine.analyze(solver.parse(text.format(card)), 4096) for card in ("?", "AD"))
    assert len(verdict.choices) == 6 and any("share of the possible cases" in note for note in verdict.notes)
    assert verdict.choice(ACTIONS_BY_CODE["AD"]).is_best
    for choice in thrown.choices:
        own = verdict.choice(choice.action)
        assert own.open_in < 0.2
        assert own.points == pytest.approx(choice.points, abs=own.points_error + choice.points_error)
        assert own.loss == pytest.approx(choice.loss, abs=own.loss_error + choice.loss_error)


def test_a_card_that_ends_a_trick_with_a_gap_is_graded_whoever_took_it(engine):
    position = solver.parse("seat: 4\nhand: JS AS KS 9D QD\nupcard: QS\nmaker: me\ndiscard: 9D\nplay: 9H ? TH")
    assert position.phase is Phase.PLAY
    counts = {engine.grade(position, ACTIONS_BY_CODE[card], 48).completions for card in ("QD", "QS", "JS")}
    assert counts == {16}  # any card but the dealer's six and the two played
