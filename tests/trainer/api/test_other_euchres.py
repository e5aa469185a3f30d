"""Analyse and the rules' controls under the other euchres. Nothing here needs their kernels."""

import random

import pytest

from solver.game.cards import HAND_SIZE, NO_TRUMP, card_code
from solver.game.errors import InputError
from solver.game.position import Phase
from solver.game.rules import BRITISH, Rules
from solver.game.seats import SEATS
from tests.deals import random_variant
from trainer.api import terms
from trainer.api.analyse import correcting, entering, odds, question, verdicts
from trainer.api.analyse.setups import UNSEEN, setup_json
from trainer.api.positions import table_json

TRICKSTER = Rules(notrump=True, call_for_best=True)
JOKER_UP = {"hand": ["JH", "AH", "9S", "KC", "QC"], "upcard": "B", "seat": 3, "rules": "british"}
LONER = {"hand": ["JH", "JD", "AH", "9S", "KC"], "upcard": "TH", "seat": 1, "rules": "call-for-best"}


def tap_through(ask, hand, seat):
    """Each move that the seat saw is on offer in its turn, and the table then shows the cards truly held."""
    whole = setup_json(hand, seat)
    for count, code in enumerate(whole["actions"]):
        if code == UNSEEN:
            continue
        reply, real = ask(entering.describe, **whole | {"actions": whole["actions"][:count]}), hand.rewind(count)
        table = reply["table"]
        assert (reply["dropped"], reply["setup"]["actions"]) == (None, whole["actions"][:count])
        assert code in [*reply["possible"], *(each["action"] for each in table["legal"])] or code == "under"
        thrown = real.passed[1:] if real.rules.partners_best else ()  # which the loner's partner never sees
        assert {*table["seats"][0]["cards"]} == {*map(card_code, real.held(seat).difference(thrown))}
        sizes = [len(each["cards"]) + each["hidden"] for each in table["seats"]]
        assert sizes == [len(real.held((seat + step) % 4)) for step in SEATS]
        assert not (real.trump == NO_TRUMP and table["marks"])
    end = ask(entering.describe, **whole)
    assert end["table"]["phase"] == "over"
    assert ask(question.open_hand_file, text=end["hand_file"])["setup"] == end["setup"]


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_hand_is_tapped_through(ask, played_at_random, seed):
    rules = [BRITISH, TRICKSTER, random_variant(random.Random(seed))][seed % 3]
    tap_through(ask, played_at_random(seed, rules), seed % 4)


def test_a_turned_joker_shows_no_suit_until_the_dealers_is_given(ask):
    asking = ask(entering.describe, **JOKER_UP)
    assert asking["naming"] and not asking["table"]["marks"] and not asking["table"]["joker_suit"]
    with pytest.raises(InputError, match="the suit that the dealer named"):
        ask(verdicts.analyze, **JOKER_UP)
    named = ask(entering.describe, **JOKER_UP, named="H")
    assert (named["naming"], named["table"]["turn"], named["table"]["marks"]["B"]) == (False, "W", "trump")
    assert ask(entering.describe, **JOKER_UP, named="H", actions=["order"])["all_pass"] == ["pass"] * 3


def test_a_card_of_another_deck_is_refused_with_the_rule_that_has_it(ask):
    for cards, rule in [({"upcard": "B"}, "joker"), ({"hand": ["7H", "?", "?", "?", "?"]}, "cards=32")]:
        with pytest.raises(InputError, match=rule):
            ask(entering.describe, **LONER | cards)


def test_a_card_from_partner_may_be_forgotten(ask):
    reply = ask(entering.describe, **LONER, actions=["order alone", "9S", "?"])
    own = reply["table"]["seats"][0]
    assert (sorted(own["cards"]), own["hidden"]) == (["AH", "JD", "JH", "KC"], 1)
    assert {"JH", "AS"} <= {*reply["possible"]} and "9S" in reply["possible"]


def test_defenders_are_shown_no_passed_card(played_at_random):
    hand = next(hand for seed in range(99) if (hand := played_at_random(seed, TRICKSTER)).passers)
    start = hand.rewind(len(hand.actions) - len(hand.plays))
    assert start.phase is Phase.PLAY
    for seat in SEATS:
        table = table_json(start.view(seat), seat)
        assert ("Passed" in [row["title"] for row in table["log"]]) == (seat in hand.passers)
        assert [each["hidden"] for each in table["seats"]] == [0, HAND_SIZE, HAND_SIZE, HAND_SIZE]


def test_a_corrected_gift_is_played_in_place_of_the_old_one(ask):
    setup = LONER | {"actions": ["order alone", "9S", "AS", "AS", "TS", "QS"]}
    found = ask(correcting.correct, setup=setup, at=3, action="KS")
    assert found["actions"] == ["order alone", UNSEEN, "9S", "KS", "KS", "TS", "QS"]
    assert found["notes"] == ["That card was passed, so your card in trick 1 is now K♠."]


def test_rules_that_cannot_go_together_are_not_offered(ask):
    british = ask(terms.describe, rules="british")
    switches = {each["word"]: each for each in british["switches"]}
    assert british["presets"][0]["is_on"] and british["deck"]["joker"] and not british["has_other"]
    assert {word for word, each in switches.items() if each["clash"]} == {"notrump", "joker-spades", "go-under"}
    assert "“Joker”" in switches["notrump"]["clash"]
    under = ask(terms.describe, rules="go-under")
    assert under["presets"][0]["clash"]
    assert [each["values"] for each in under["numbers"] if each["word"] == "cards"] == [[[24, "24: nine to ace"]]]


def test_odds_with_no_hand_are_of_the_usual_deck(ask):
    request = ask(question.ask, text="how often am I dealt the ace of spades?", rules="cards=32")["odds"]
    (answer,) = ask(odds.odds, **request)["odds"]
    assert "16%" in " ".join(answer["sentences"])  # 5 in 32
