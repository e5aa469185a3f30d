"""Hands told in part on the Analyse screen: what the deck offers, and that a setup means what a hand file does."""

import random
from dataclasses import replace

import pytest

import solver
from solver.game.actions import action_code
from solver.game.cards import JACK, STANDARD_DECK, SUIT_LETTERS, UNKNOWN, card_code, rank_of, suit_of
from solver.game.errors import InputError
from solver.game.game import deal
from solver.game.position import Phase
from solver.game.seats import SEAT_LETTERS, SOUTH, seat_number
from trainer.api.analyse import entering, grids, question, verdicts
from trainer.api.analyse.replaying import position_of
from trainer.api.analyse.setups import SETUP_FIELDS
from trainer.api.fields import Fields
from trainer.api.positions import table_json

ORDERED = {"hand": ["JH", "AH", "9S", "KC", "QC"], "upcard": "TH", "seat": 1}
DEALER = ["pass"] * 3 + ["order"]


def built(setup):
    return position_of(Fields({name: setup[name] for name in setup if name != "played"}, *SETUP_FIELDS))


def legal(reply):
    return [each["action"] for each in reply["table"]["legal"]]


@pytest.mark.parametrize(
    ("setup", "text"),
    [
        ({"hand": ["JH", "xH", "x", "?C", "?"], "upcard": "9H"}, "seat: 1\nhand: JH xH x ?C ?\nupcard: 9H"),
        (ORDERED | {"upcard": "?D"}, "seat: 1\nhand: JH AH 9S KC QC\nupcard: a diamond"),
        (ORDERED | {"upcard": "xD"}, "seat: 1\nhand: JH AH 9S KC QC\nupcard: small diamond"),
        (
            {"hand": ["JS", "JC", "AS", "x", "x"], "upcard": "9H", "actions": ["pass"] * 4 + ["spades"]},
            "seat: 1\nhand: JS JC AS x x\nupcard: 9H\nbids: pass, pass, pass, pass, spades",
        ),
        (
            ORDERED | {"actions": ["order", "KC", "xC", "?", "?C-E"]},
            "seat: 1\nhand: JH AH 9S KC QC\nupcard: TH\nbids: order\nplay: KC xC ? (any club)\nwon: E",
        ),
        (
            ORDERED | {"seat": 4, "actions": [*DEALER, "?"]},
            "seat: 4\nhand: JH AH 9S KC QC\nupcard: TH\nbids: pass, pass, pass, order\ndiscard: ?",
        ),
        (
            ORDERED | {"dead": "9C", "suppose": "partner has JC, left has no hearts"},
            "seat: 1\nhand: JH AH 9S KC QC\nupcard: TH\ndead: 9C\nsuppose: partner has JC, left has no hearts",
        ),
    ],
)
def test_what_is_tapped_means_the_same_as_the_hand_file(ask, setup, text):
    reply = ask(entering.describe, **setup)
    assert built(setup) == built(reply["setup"]) == solver.parse(text) == solver.parse(reply["hand_file"])


@pytest.mark.parametrize(
    "line",
    [
        "S3, 9h up, R+1 and a green ace, down 6-8",
        "S1R2, down 6-8, A♠ turned down, J♦ J♥ A♣ J♣ 9♣",
        "second seat, a diamond up, R-Q-9, green king doubleton",
        "S1, QH up, R+1, x x x, no clubs, suppose partner has at least two trumps, dead: 9S",
        "S1R2, diamonds turned down, R+2 in clubs, off ace",
        "dealer, 9H up, I picked it up, JH 9H AS KS x",
    ],
)
def test_a_question_opens_as_the_position_that_the_terminal_reads(ask, line):
    reply = ask(question.ask, text=line)
    assert built(reply["setup"]) == solver.parse(line)
    assert len(ask(entering.describe, **reply["setup"])["table"]["seats"][0]["cards"]) == 5
    assert reply["reading"][0].startswith("You are South")


def test_a_question_keeps_the_house_rules_and_the_table_unless_it_gives_its_own(ask):
    usual = {"rules": "canadian", "table": "partner timid", "seat": 2}
    setup = ask(question.ask, text="9h up, R+1", **usual)["setup"]
    assert {name: setup[name] for name in usual} == usual
    setup = ask(question.ask, text="S3, 9h up, R+1, table: partner bold", **usual)["setup"]
    assert (setup["seat"], setup["table"]) == (3, "partner bold")


@pytest.mark.parametrize(
    ("text", "words"), [("S3, 9h up, R+1, wibble", "wibble"), (" ", "no question"), ("9h up, R+1", "seat")]
)
def test_a_question_that_is_not_understood_says_where(ask, text, words):
    with pytest.raises(InputError, match=words) as refusal:
        ask(question.ask, text=text)
    assert "--" not in str(refusal.value)


def test_the_winner_is_asked_for_only_where_the_cards_leave_it_open(ask):
    def after(*cards):
        return ask(entering.describe, **ORDERED, actions=["order", *cards])

    waiting = after("KC", "?", "xC", "?")
    assert [each["label"] for each in waiting["winners"]] == ["South", "West", "East"]
    assert not any(seat["winning"] or seat["tricks"] for seat in waiting["table"]["seats"])
    assert waiting["setup"]["actions"][-1] == "?"
    won = after("KC", "?", "xC", waiting["winners"][1]["action"])
    assert (won["winners"], won["table"]["turn"], [seat["hidden"] for seat in won["table"]["seats"]]) == (
        [],
        "W",
        [0, 4, 4, 4],
    )
    assert after("JH", "?", "?", "?")["setup"]["actions"][-1] == "?-S"
    assert after("KC", "?", "xC", "?-N")["winners"] == waiting["winners"]
    assert "needs its winner" in after("KC", "?", "xC", "?", "AS")["dropped"]


def test_an_own_hand_told_in_part_plays_any_card_that_it_could_hold(ask):
    setup = {"hand": ["JH", "AH", "AS", "xC", "xC"], "upcard": "TH", "seat": 2, "actions": ["order", "AC"]}
    reply = ask(entering.describe, **setup)
    assert (legal(reply), set(reply["possible"])) == ([], {"9C", "TC", "JC", "QC"})
    assert set(reply["vague"]) == {"x", "xC", "?C", "?"}
    assert reply["table"]["seats"][0]["cards"] == ["JH", "AH", "AS", "xC", "xC"]


def test_a_dealer_with_four_known_cards_may_still_hold_the_fifth(ask):
    setup = {"hand": ["JH", "AH", "KC", "QC", "?"], "upcard": "TH", "seat": 4, "actions": [*DEALER, "?", "AS"]}
    reply = ask(entering.describe, **setup | {"actions": [*setup["actions"], "?", "?"]})
    assert "KS" in reply["possible"]


def test_after_an_own_card_is_forgotten_the_table_says_that_one_is_gone(ask):
    reply = ask(entering.describe, **ORDERED, actions=["order", "?", "AC", "9C", "TC-W", "AS", "KS", "QS"])
    own = reply["table"]["seats"][0]
    assert (len(own["cards"]), own["gone"], own["hidden"]) == (5, 1, 0)
    assert (legal(reply), reply["possible"]) == (["9S", "JH", "AH", "QC", "KC"][: len(legal(reply))], [])


def test_a_what_if_that_cannot_be_true_is_set_aside_and_the_moves_stay(ask):
    reply = ask(entering.describe, **ORDERED, actions=["order", "KC"], suppose="partner has JH")
    assert ("J♥" in reply["unused"], reply["setup"]["actions"]) == (True, ["order", "X", "KC"])
    assert "suppose" not in reply["question"]
    with pytest.raises(InputError, match="cannot both be true"):
        ask(verdicts.analyze, **ORDERED, suppose="partner has JH")


def test_a_supposition_keeps_the_meaning_it_had_when_it_was_made(ask):
    setup = ORDERED | {"suppose": "left has exactly one club", "since": 2}
    assert ask(entering.describe, **setup, actions=["order", "KC"])["possible"] == ["9C", "TC", "JC", "AC"]
    later = ask(entering.describe, **setup, actions=["order", "KC", "9C", "TC", "JC", "QC"])
    assert (later["unused"], "AC" in later["possible"]) == (None, False)


def test_a_past_decision_is_graded_with_what_the_later_play_shows(ask):
    setup = {"hand": ["JH", "AH", "AS", "x", "x"], "upcard": "TH", "actions": ["order", "JH", "?", "?", "?", "9C"]}
    asked = ask(entering.describe, **setup)["question"]
    assert (asked["played"], asked["later"]) == ("9C", ["9C"])
    assert ask(verdicts.analyze, **asked, samples=32)["verdict"]["played"] == "9C"
    bid = asked | {"actions": [], "later": [*asked["actions"], "9C"], "played": "order", "samples": 64}
    few, all_ = (ask(verdicts.analyze, **bid | more)["verdict"]["completions"] for more in ({}, {"later": None}))
    assert (few, all_) == (10, 55)


def test_a_hand_told_in_part_has_its_grids(ask):
    grid = ask(grids.grid, hand=["JH", "JD", "AH", "KH", "x"], upcard="9H", vary="upcard", samples=24)
    assert [cell["upcard"] for cell in grid["cells"]] == ["9H", "TH", "QH"]


def blurred(rng, card, trump):
    suit, is_small = SUIT_LETTERS[suit_of(card, trump)], rank_of(card) < JACK
    return rng.choice([card_code(card)] * 2 + ["?", f"?{suit}"] + [f"x{suit}"] * is_small)


@pytest.mark.parametrize("seed", [1, 2, 5])
def test_a_real_hand_can_be_entered_however_little_is_remembered(ask, seed):
    rng = random.Random(seed)
    real = deal(rng, seed % 4)
    hand = [card_code(card) for card in sorted(real.hands[SOUTH])]
    setup = {"hand": hand[: 3 + seed % 3] + ["?"] * (2 - seed % 3), "seat": seat_number(SOUTH, real.dealer)}
    setup |= {"upcard": ("?" if seed % 2 else card_code(real.upcard)[0]) + card_code(real.upcard)[1], "actions": []}
    while real.phase is not Phase.OVER:
        action = rng.choice(real.legal_actions())
        before, real = real, real.apply(action)
        if before.phase is Phase.DISCARD and before.dealer != SOUTH:
            continue
        reply = ask(entering.describe, **setup)
        offered = [*legal(reply), *reply["possible"], *reply["vague"]]
        assert action_code(action) in offered
        code = blurred(rng, action, real.trump) if action in STANDARD_DECK else action_code(action)
        setup["actions"] = [*reply["setup"]["actions"], code if code in offered else action_code(action)]
        if winners := ask(entering.describe, **setup)["winners"]:
            winner = SEAT_LETTERS[real.tricks[len(before.tricks) - 1].winner]
            (setup["actions"][-1],) = (each["action"] for each in winners if each["action"].endswith(winner))
    reply, entered = ask(entering.describe, **setup), built(setup)
    assert (reply["dropped"], entered.tricks_won, UNKNOWN in entered.plays) == (None, real.tricks_won, True)
    assert replace(solver.parse(reply["hand_file"]), winners=()) == replace(entered, winners=())
    for before, _ in entered.history():
        assert len(table_json(before, SOUTH)["seats"]) == 4
