import json
import random
import subprocess
import sys
from contextlib import suppress
from itertools import combinations

import pytest
from typer.testing import CliRunner

from solver.game.actions import Bid, Under, action_code, action_from_code
from solver.game.cards import NINES_AND_TENS, STANDARD_DECK, suit_of
from solver.game.errors import IllegalError
from solver.game.game import deal
from solver.game.partial.deals import fits
from solver.game.position import UNKNOWN, Phase
from solver.game.rules import Rules
from solver.game.seats import SEATS, SOUTH
from solver.notation.house_rules import HOUSE_RULES
from trainer.api import terms
from trainer.api.analyse import entering, question, verdicts
from trainer.api.analyse.possible import possible_actions
from trainer.api.context import Context
from trainer.cli.app import app as cli
from trainer.storage import Progress

LONER = {"hand": ["JH", "JD", "AH", "KH", "QH"], "upcard": "9H"}
LOW = {"hand": ["9S", "TS", "9C", "TC", "AD"], "upcard": "QH", "rules": "go-under"}
EVERY_RULE = Rules(natural=True, defend_alone=True, go_under=True, farmer=True)


def legal(reply):
    return [each["action"] for each in reply["table"]["legal"]]


def test_the_calls_load_no_web_framework():
    script = "import sys, trainer.api.calls; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert "trainer.api.play" in loaded
    assert not {"fastapi", "starlette", "pydantic", "uvicorn", "anyio", "trainer.web", "numba"} & set(loaded)


def test_the_engine_that_is_handed_in_does_the_work(engine):
    class Quick:
        def analyze(self, position, *_, **__):
            return engine.analyze(position, 8, threads=1)

    assert verdicts.analyze(Context(Progress(), Quick()), LONER)(print)["verdict"]["samples"] == 8


@pytest.mark.parametrize("actions", [["pass"], ["order", "KC", "9C"], ["order", "KC", "9C", "TC", "AC"]])
def test_a_past_decision_is_graded_as_at_the_terminal(ask, actions):
    position = ask(entering.describe, hand=["JH", "AH", "9S", "KC", "QC"], upcard="TH", score=[4, 6], actions=actions)
    asked = position["question"]
    if "played" not in asked:
        position = ask(entering.describe, **asked | {"actions": [*asked["actions"], legal(position)[-1]]})
    shown = ask(verdicts.analyze, **position["question"])["verdict"]
    result = CliRunner().invoke(cli, ["analyze", "-", "--json", "--threads", "1"], input=position["hand_file"])
    printed = json.loads(result.stdout)["decisions"][-1]
    for choice in shown["choices"]:
        del choice["label"], choice["cost"], choice["brief_cost"], choice["words"]
    assert shown["played"]
    assert {name: shown[name] for name in printed} == printed


def test_the_depth_is_about_the_choice_that_was_made(ask):
    for played, label in (("pass", "Pass"), ("order", "Order it up")):
        assert ask(verdicts.explain, **LONER, played=played, samples=200)["compared"] == ["Order it up alone", label]


def test_a_seat_that_must_hold_the_suit_is_offered_nothing_else(ask):
    setup = {"hand": ["KH", "QD", "JD", "TD", "QC"], "upcard": "AD", "actions": ["order", "X", "QC", "KS", "JH"]}
    assert set(ask(entering.describe, **setup)["possible"]) == {"9C", "TC", "JC", "KC", "AC"}
    linked = ask(entering.describe, **setup | {"actions": [*setup["actions"], "9S"]})
    assert (linked["setup"]["actions"], "no deal" in linked["dropped"]) == (setup["actions"], True)


def test_bids_that_no_deal_allows_are_not_offered(ask):
    # Only two nines and tens are left for the others.
    setup = {"hand": ["9S", "TS", "9C", "TC", "9D"], "upcard": "TD", "rules": "go-under, farmer", "actions": ["pass"]}
    assert legal(ask(entering.describe, **setup)) == ["pass", "order", "order alone"]
    assert legal(ask(entering.describe, **LONER, rules="natural, go-under", actions=["pass"]))[-2:] == [
        "order alone",
        "under",
    ]
    holds_all = LONER | {"hand": ["JH", "TH", "AH", "KH", "QH"]}
    assert legal(ask(entering.describe, **holds_all, rules="natural", actions=["pass"])) == ["pass"]


def seen_by_south(seed, rules):
    rng = random.Random(seed)
    position = deal(rng, seed % 4, rules=rules)
    while position.phase is not Phase.OVER:
        actions = position.legal_actions()
        position = position.apply(Bid.PASS if Bid.PASS in actions and rng.random() < 0.5 else rng.choice(actions))
        yield position.view(SOUTH)


@pytest.mark.parametrize("rules", [Rules(), EVERY_RULE])
def test_whatever_happens_in_a_real_deal_is_possible(rules):
    assert all(fits(view) for seed in range(100) for view in seen_by_south(seed, rules))


def entered_at_random(seed, rules):
    """Each position on the way, as South taps any of the moves on offer for as long as there is one."""
    rng = random.Random(seed)
    view = deal(rng, seed % 4, rules=rules).view(SOUTH)
    while True:
        yield view
        if view.turn == SOUTH or view.phase is Phase.BID:
            candidates = [action for action in view.legal_actions() if action not in Under.choices(NINES_AND_TENS)]
        else:
            candidates = [UNKNOWN] if view.phase is Phase.DISCARD else STANDARD_DECK
        if not (offered := possible_actions(view, candidates)):
            return
        view = view.apply(rng.choice(offered))


@pytest.mark.parametrize("rules", [Rules(), EVERY_RULE])
def test_a_hand_entered_at_random_never_reaches_a_dead_end(rules):
    assert {list(entered_at_random(seed, rules))[-1].phase for seed in range(30)} == {Phase.OVER}


def test_late_in_a_hand_the_cards_on_offer_are_those_of_some_deal():
    def has_deal(view):
        def share(seats, cards):
            if not seats:
                return True
            seat = seats[0]
            may_hold = {card for card in cards if suit_of(card, view.trump) not in view.voids[seat]}
            may_hold -= set() if seat == view.dealer and view.is_picked_up else {view.upcard}
            hands = combinations(may_hold, 5 - len(view.played[seat]))
            return any(share(seats[1:], cards - set(hand)) for hand in hands)

        return share(
            [seat for seat in SEATS if seat != SOUTH], set(STANDARD_DECK) - view.hands[SOUTH] - set(view.plays)
        )

    views = [view for seed in range(30) for view in entered_at_random(seed, Rules()) if len(view.plays) > 10]
    views = [view for view in views if view.phase is Phase.PLAY and view.turn != SOUTH and not view.contract.alone]
    refused = 0
    for view in views:
        after = []
        for card in STANDARD_DECK:
            with suppress(IllegalError):
                after.append(view.apply(card))
        assert [fits(each) for each in after] == [has_deal(each) for each in after]
        refused += sum(not fits(each) for each in after)
    assert refused > 20


def test_going_under_asks_for_the_cards_taken_and_goes_on_with_them(ask):
    assert len([action for action in legal(ask(entering.describe, **LOW)) if action.startswith("under")]) == 4
    taking = ask(entering.describe, **LOW, actions=["under 9S TS 9C"])
    assert (taking["taking"], legal(taking), len(taking["possible"])) == (True, [], 18)
    assert taking["question"]["played"] == action_code(action_from_code("under 9S TS 9C"))
    swapped = ask(entering.describe, **taking["setup"] | {"taken": ["JH", "JD", "AH"]})
    assert set(swapped["table"]["seats"][0]["cards"]) == {"JH", "JD", "AH", "TC", "AD"}
    assert ask(question.open_hand_file, text=swapped["hand_file"])["setup"] == swapped["setup"]
    clash = ask(entering.describe, **LOW, actions=["under 9S TS 9C", "pass"], taken=["JH", "JD", "AD"])
    assert (clash["taking"], "three cards taken" in clash["dropped"]) == (True, True)


def test_a_link_cut_short_keeps_the_moves_before_the_cut(ask):
    reply = ask(entering.describe, **LONER, actions=["order", "X", "JH", "T"])
    assert (reply["setup"]["actions"], "'T' is not" in reply["dropped"]) == (["order", "X", "JH"], True)


def test_every_house_rule_is_offered_and_a_broken_one_is_left_out(ask):
    offered = ask(terms.describe, rules="canadian, jokr, to=7", table="partner timid, left sleepy")
    assert len(offered["switches"] + offered["numbers"]) == len(HOUSE_RULES)
    assert (offered["rules"], offered["table"], offered["most_score"]) == ("canadian, to=7", "partner timid", 6)
    assert ["jokr" in offered["dropped"][0], "sleepy" in offered["dropped"][1]] == [True, True]
    assert ask(terms.describe, rules="points, point-race")["rules"] == "point-race"
