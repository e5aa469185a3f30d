"""The weight of a deal, worked out again in plain Python from the networks' outputs."""

from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

import solver
from solver.analysis.deals import filled_in
from solver.analysis.estimates import values_of
from solver.analysis.preferences import popularity, preferences
from solver.analysis.view import View
from solver.analysis.weights import Plan, Sampler
from solver.game.actions import Bid, Under
from solver.game.cards import ACE, left_bower, next_suit, printed_suit, rank_of, right_bower, suit_of
from solver.game.position import Phase
from solver.game.styles import Style
from solver.game.touching import touching_groups

BLUNT = 0.02


def softened(scores, person):
    logits = person["sharpness"] * np.array([*scores.values()])
    sharp, blunt = (np.exp(scaled) / np.exp(scaled).sum() for scaled in (logits, logits / 4))
    judged = (1 - person.get("loose", 0)) * sharp + person.get("loose", 0) * blunt
    return dict(zip(scores, (1 - person["wild"]) * judged + person["wild"] / len(scores), strict=True))


def over_the_count(position, bid, person):
    """By how much the club player's count is above the line."""
    turned, place = printed_suit(position.upcard), position.passes % 4 + 1
    trump, cards = turned if bid.suit is None else bid.suit, {*position.held(position.turn)}

    def count(hand):
        trumps = sum(suit_of(card, trump) == trump for card in hand)
        aces = sum(rank_of(card) == ACE and printed_suit(card) != trump for card in hand)
        return 2 * trumps + 2 * (right_bower(trump) in hand) + (left_bower(trump) in hand) + aces

    if bid.suit is not None:
        return count(cards) - 6.5 + person["next"] * (place % 2) * (1 if trump == next_suit(turned) else -1)
    if place == 4:
        cards.add(position.upcard)
        return max(count(cards - {card}) for card in cards) - 6.5
    return count(cards) - 6.5 + (1 if place == 2 else -1)


def chances_of_a_kind(model, position, way, donates):
    person, view, turn = model.people[0], View(position, model), position.passes + 1
    bids = [Under() if isinstance(bid, Under) else bid for bid in view.actions]  # the ways of going under are one bid
    worth, points = (dict(zip(bids, values_of(view, in_points), strict=True)) for in_points in (False, True))
    ours, theirs = (10 - (position.score or (0, 0))[(position.turn + step) % 2] for step in (0, 1))
    may_donate = donates and turn in (1, 3) and position.score and theirs > 2 and (theirs <= 4 or ours <= 3)

    def appeal(bid):
        if isinstance(bid, Under) or not bid.is_call:
            return worth[bid] - worth[Bid.PASS] + person["going_alone"] * (bid is Bid.DEFEND_ALONE)
        (call,) = (
            each for each in worth if each in [*Bid] and each.is_call and each.suit == bid.suit and not each.is_alone
        )
        gain = worth[call] - worth.get(Bid.PASS, 0)
        sound = points[call] - person[{1: "ordering", 2: "assisting", 3: "ordering", 4: "picking_up"}.get(turn, "late")]
        own = (min(sound, gain) if turn < 4 else gain) if way == "waits" else sound
        own = person["per_count"] * over_the_count(position, bid, person) if way == "counts" else own
        own = max(own, gain) if may_donate and not bid.is_alone else own
        return own + worth[bid] - worth[call] + person["going_alone"] * bid.is_alone

    return softened({bid: appeal(bid) for bid in worth}, person)


def chance_of_bids(model, steps):
    """That one player, of a kind unknown, makes all of them."""
    total, person = 0, model.people[0]
    others = 1 - person["counts"]
    ways = {"counts": person["counts"], "waits": others * person["waits"], "plain": others * (1 - person["waits"])}
    for way, donates in product(ways, (False, True)):
        share = ways[way] * abs(1 - donates - person["donates"])
        chances = (chances_of_a_kind(model, position, way, donates) for position, _ in steps)
        bids = (Under() if isinstance(bid, Under) else bid for _, bid in steps)
        total += share * np.prod([each.get(bid, 0) for each, bid in zip(chances, bids, strict=True)])
    return total


def chance_of_card(model, position, card):
    person, groups = model.people[1], touching_groups(position)
    blunt = model.part(model.members, ({"sharpness": BLUNT},) * 2)  # whose chances give the scores back
    policy, usual = popularity(View(position, blunt)), preferences(View(position, model, style=Style.CLUB))
    usual = {each for each in usual if usual[each] > max(usual.values()) / 2}
    played = {max(group, key=policy.get): group for group in groups}
    habits = {each: person["habit"] / person["sharpness"] * bool(usual & {*played[each]}) for each in played}
    chances = softened({each: np.log(policy[each]) / BLUNT + habits[each] for each in played}, person)
    (own,) = (each for each in played if card in played[each])
    return chances[own] * ((1 - person["careless"]) * (card == own) + person["careless"] / len(played[own]))


def chance_of(model, steps):
    bids = [[step for step in steps if step[0].phase is Phase.BID and step[0].turn == seat] for seat in range(4)]
    cards = [chance_of_card(model, *step) for step in steps if step[0].phase is not Phase.BID]
    return np.prod([chance_of_bids(model, own) for own in bids] + cards)


@pytest.mark.parametrize("member", [0, 3])
@pytest.mark.parametrize(
    "text",
    [
        "seat: 3\nhand: JH QH 9S AS TC\nupcard: 9H\nround: 2\nscore: 6-8",
        "seat: 2\nhand: JC 9S TH QD AD\nupcard: QS\nbids: order\nplay: KH\nscore: 6-9",
        "seat: 1\nhand: JC 9S TH QD AD\nupcard: QS\nbids: pass, pass, pass, order",
        "seat: 2\nhand: JC 9S TH QD AD\nupcard: QS\nbids: p p p p hearts\nplay: JH TH 9H KH, AS",
        "seat: 2\nhand: JC 9S TH QD AD\nupcard: QS\nbids: order\nplay: JS 9S TS QS, AH TH 9H 9C, KS",
        "seat: 2\nhand: JC 9S TH QD AD\nup: QS\nbids: order alone, p, p\nrules: natural, defend-alone\nplay: JS",
    ],
    ids=["bids", "donation", "discard", "cards", "all", "house rules"],
)
def test_a_deal_weighs_the_chance_of_all_that_the_others_did(engine, text, member):
    model = engine.model.part([member])
    view = View(solver.parse(text), model)
    deals = Sampler(view, 0).draw(Plan(16), literal=True)
    assert len(deals) == 16
    for deal in deals:
        history = filled_in(view, deal).history()
        expected = chance_of(model, [step for step in history if step[0].turn != view.seat])
        assert deal["weight"] == pytest.approx(expected, rel=0.02)


def test_a_swap_weighs_the_chance_of_making_it_with_any_two_cards_kept(engine):
    model = engine.model.part([1])
    position = solver.parse("seat: 2\nhand: 9C TC 9D TD AS\nupcard: TH\nrules: go-under").rewind()
    view = View(position.apply(Under()).apply(Bid.PASS), model)  # only three low cards are left, so they went
    for deal in Sampler(view, 0).draw(Plan(8)):
        (start, swap), after = filled_in(view, deal).history()
        hands = [swap.cards | {*kept} for kept in combinations(after[0].swapped, 2)]
        swaps = [chance_of(model, [(replace(start, hands=(hand,) * 4), swap)]) for hand in hands]
        assert deal["weight"] == pytest.approx(np.mean(swaps) * chance_of(model, [after]), rel=0.02)
