import random

import pytest

from solver.game.cards import STANDARD_DECK, card_code
from solver.game.rules import STANDARD
from solver.game.seats import SOUTH
from trainer.api.analyse import correcting, entering, question
from trainer.api.analyse.setups import setup_json

# South picks up and takes three tricks.
PLAY = "AC 9C KC TC  AS 9S TS 9H  JH TH QH 9D  AH TD JD QD  QS JS KH KD"
HAND = {"hand": ["JH", "AH", "9H", "TC", "AD"], "upcard": "KH", "seat": 4}
SETUP = HAND | {"actions": ["pass", "pass", "pass", "order", "AD", *PLAY.split()]}
FIRST_CARD = 5


def correct(ask, setup=SETUP, **change):
    found = ask(correcting.correct, setup=setup, **change)
    whole = setup | {name: change[name] for name in ("hand", "upcard") if name in change}
    position = ask(entering.describe, **whole | {"actions": found["actions"], "taken": found["taken"]})
    assert not position["dropped"] and position["setup"]["actions"] == found["actions"]
    return " ".join(found["actions"]), " ".join(found["notes"])


def dealt(old, new):
    return {"hand": [new if code == old else code for code in HAND["hand"]], "upcard": new if old == "KH" else "KH"}


def swapped(one, other):
    return " ".join({one: other, other: one}.get(code, code) for code in SETUP["actions"])


@pytest.mark.parametrize(("old", "new"), [("TC", "JC"), ("AD", "KS")])
def test_a_corrected_card_is_played_or_discarded_in_place_of_the_old_one(ask, old, new):
    assert correct(ask, **dealt(old, new)) == (swapped(old, new), "")


def test_a_card_that_another_played_changes_places_and_says_so(ask):
    note = "The two cards changed places, so North's card in trick 1 is now 10♣."
    assert correct(ask, **dealt("TC", "9C")) == (swapped("TC", "9C"), note)


def test_the_up_card_follows_its_dealer(ask):
    setup = {
        "hand": ["JH", "AH", "9S", "TC", "AD"],
        "upcard": "KH",
        "seat": 1,
        "actions": ["order", "JH", "9H", "TH", "KH"],
    }
    assert correct(ask, setup, hand=setup["hand"], upcard="QH") == ("order X JH 9H TH QH", "")


def test_a_move_is_corrected_where_it_stands(ask):
    assert correct(ask, at=FIRST_CARD + 1, action="QC") == (swapped("9C", "QC"), "")
    assert correct(ask, at=FIRST_CARD + 1, action="9C") == (swapped("", ""), "")
    actions, notes = correct(ask, at=FIRST_CARD - 1, action="KH")
    assert actions == swapped("AD", "KH")
    assert notes == "The two cards changed places, so your card in trick 5 is now A♦. That gives trick 5 to North."


def test_when_the_lead_changes_each_seat_keeps_its_card(ask):
    actions, notes = correct(ask, at=FIRST_CARD, action="QC")
    assert actions.split()[FIRST_CARD:13] == ["QC", "9C", "KC", "TC", "TS", "9H", "AS", "9S"]
    assert (len(actions.split()), notes) == (25, "That gives trick 1 to East.")


def test_a_card_that_cannot_be_right_is_forgotten_and_the_rest_stay(ask):
    actions, notes = correct(ask, at=FIRST_CARD + 5, action="QC")  # North shows out of spades, and later has one
    assert "AS QC TS 9H JH TH QH 9D AH TD JD QD ? JS KH KD-S" in actions
    assert len(actions.split()) == 25 and actions.count("?") == 1
    assert "does not fit: North's card in trick 5" in notes


def test_another_maker_keeps_the_play_and_a_pass_says_what_it_drops(ask):
    assert correct(ask, at=1, action="order") == (" ".join(["pass", "order", "AD", *PLAY.split()]), "")
    assert correct(ask, at=3, action="pass") == ("pass pass pass pass", "Took back 21 moves that no longer fitted.")


def test_no_correction_of_a_card_shortens_a_finished_hand_unsaid(ask, played_at_random):
    rng, finished = random.Random(1), 0
    for seed in range(12):
        position = played_at_random(seed, STANDARD)
        setup = setup_json(position, SOUTH)
        new = card_code(rng.choice(sorted({*STANDARD_DECK} - position.hands[SOUTH] - {position.upcard})))
        found = ask(correcting.correct, setup=setup, hand=[new, *setup["hand"][1:]], upcard=setup["upcard"])
        is_whole = len(found["actions"]) == len(setup["actions"])
        assert is_whole or "Took back" in found["notes"][-1]
        finished += is_whole
    assert finished >= 10


def test_a_pasted_hand_file_takes_the_usual_terms_where_it_is_silent(ask):
    text, usual = "seat: 2\nhand: JH JD AH KH AS\nupcard: QH\n", {"rules": "canadian", "table": "partner timid"}

    def opened(more):
        found = ask(question.open_hand_file, text=text + more, **usual)
        return found["setup"]["rules"], found["setup"]["table"], len(found["notes"])

    assert opened("") == ("canadian", "partner timid", 0)
    assert opened("rules: standard\ntable: left bold\n") == ("", "left bold", 0)
    assert opened("bids: pass, order\n") == ("", "partner timid", 1)
