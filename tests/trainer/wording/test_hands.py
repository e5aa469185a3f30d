from functools import reduce

import pytest

from solver import parse
from solver.game.actions import Bid, action_from_code
from solver.game.position import Position
from solver.notation.reader import read
from tests.records import BIDS, DEAL, PLAYED
from trainer.wording import hands
from trainer.wording.numbers import counted, signed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (DEAL, "Round one: K♠ is up. North to bid."),
        (DEAL + "bids: p p p p p p p", "Round two: K♠ was turned down. West must name trump."),
        (DEAL + BIDS, "West picked up K♠. West to discard."),
        (DEAL + "bids: p p p p p hearts alone", "East called hearts alone (K♠ down). Trick 1: North to lead."),
        (DEAL + "rules: no-stick\nbids: p p p p p p p p", "Everyone passed, and the hand was thrown in."),
        (PLAYED, "West picked up K♠. A march: 2 points to East-West."),
        (PLAYED.replace(BIDS, "bids: order\n"), "North ordered up K♠. Euchred with 0 tricks: 2 points to East-West."),
    ],
)
def test_a_situation_and_a_finished_hands_result_are_the_same_words(text, words):
    assert hands.situation(parse(text)) == words
    (hand,) = read(text)[0].hands
    assert (hands.result(hand) == words) == hand.is_finished


def test_only_the_dealer_picks_it_up():
    assert hands.choice_label(parse(DEAL), Bid.ORDER) == "Order it up"
    assert hands.choice_label(parse(DEAL + "bids: p p p"), Bid.ORDER_ALONE) == "Pick it up alone"


def test_numbers():
    assert [counted(count, "day") for count in (0, 1, 1000)] == ["0 days", "1 day", "1,000 days"]
    assert (signed(-0.001), signed(-0.01)) == ("+0.00", "-0.01")


def after(rules, *codes, deal=DEAL):
    return reduce(Position.apply, map(action_from_code, codes), parse(f"{deal}rules: {rules}"))


@pytest.mark.parametrize(
    ("rules", "codes", "words"),
    [
        ("go-under", ["pass", "under 9C 9D TS"], "Round one: K♠ is up. East went under. East to bid."),
        ("defend-alone", ["order alone"], "North ordered up K♠ alone. East may defend alone."),
        (
            "defend-alone, go-under",
            ["pass", "under 9C 9D TS", "pass", "pass", "pass", "clubs alone", "pass", "defend alone"],
            "East went under. North called clubs alone (K♠ down). West defended alone. Trick 1: North to lead.",
        ),
        (
            "farmer",
            ["pass", "redeal"],
            "East called a redeal. A farmer's hand: the same dealer deals again.",
        ),
    ],
)
def test_the_house_rules_bids_are_told(rules, codes, words):
    assert hands.situation(after(rules, *codes, deal=DEAL.replace("JS TS", "TS TD").replace("9H TD", "9H JS"))) == words


def test_a_loner_short_of_five_is_told_why_it_is_a_euchre():
    deal = "dealer: W\nnorth: JS JC AS KS 9H\neast: AH KH QH JH TH\nwest: 9D TD JD QD KD\nup: QS\n"
    play = "JS KH QS JC QH TD AS JH JD KS TH 9D 9H AH QD"
    position = after("alone-takes-five", "order alone", "KD", *play.split(), deal=deal)
    assert hands.outcome(position) == "Euchred with 4 tricks, since a loner needs all five: 2 points to East-West."


def test_a_rule_is_recalled_only_where_it_changes_the_choices():
    rules = "go-under, natural, to=7"
    labels = [
        [line.partition(":")[0] for line in hands.reminders(after(rules, *["pass"] * count))] for count in range(3)
    ]
    assert labels == [[], ["Going under"], ["Natural trump to call"]]
