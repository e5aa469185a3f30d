import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import InputError, parse
from solver.game.actions import Bid, Under
from solver.game.cards import card_code
from solver.game.position import UNKNOWN
from solver.game.rules import Rules
from solver.game.seats import WEST
from solver.notation.egn.writer import losses, write_egn
from solver.notation.handfile.writer import write_game, write_games
from solver.notation.reader import read, read_file
from solver.notation.record import Remark
from tests.records import PLAYED, TRICKS, egn, egn_deal, house_rules, random_game
from tests.solver.notation.egn.strict_egn import STRICT


def only_hand(text):
    ((hand,),) = (game.hands for game in read(text))
    return hand


def codes(cards):
    return {card_code(card) for card in cards}


def test_hands_are_rebuilt_from_the_play():
    position, truth = only_hand(egn()).sound, parse(PLAYED)
    assert position.hands[:WEST] == truth.hands[:WEST]
    assert (codes(position.hands[WEST]), position.discard) == ({"JC", "AS", "QH", "9H"}, UNKNOWN)
    assert only_hand(egn(egn_deal(discard="Td"), initialScore=[6, 7])).sound == truth


@pytest.mark.parametrize(
    "change",
    [
        lambda text: f"Here it is:\n```json\n{text}\n```\nThanks",
        lambda text: text.replace('"9c"', '"Nc"').replace('"Js"', '"R"').replace('"Jc"', '"L"'),
        lambda text: text.replace('s",\n      ', 't",\n      ').replace('"Past"', '"Pass"').replace('"Ac"', '"An"'),
        lambda text: text.replace('"Order"', '"order", // the dealer\n').replace('"dealer": 3', '"dealer": "3"'),
        lambda text: text.replace('"upCard"', '"kitty": ["", ""], "player_cards": [[""], [], [], []], "up_card"'),
        lambda text: text.replace('"', "”"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_files_that_break_the_schema(change):
    assert only_hand(change(egn())).position == only_hand(egn()).position


def test_the_ruleset():
    ruleset = {"std": False, "loner_lead": "LEFT_OF_LONER", "num_deals": 8, "loner_march_score": 5, "go_under": True}
    rules = only_hand(egn(ruleset=ruleset)).position.rules
    assert rules == Rules(stick=False, loner_lead_left=True, points=True, loner_march=5, go_under=True)


@pytest.mark.parametrize("ruleset", [{"std": False}, {}])
def test_a_thrown_in_hand_scores_nothing(ruleset):
    (game,) = read(egn(egn_deal(["Pass"] * 8, [], dealer=2), egn_deal(), ruleset=ruleset))
    assert not game.errors
    assert game.scores == [(0, 0), (0, 0), (0, 2)]


def test_the_play_goes_on_past_an_unknown_card():
    hand = only_hand(egn(egn_deal(tricks=[*TRICKS[:3], "AD Xx QH KD", TRICKS[4]])))
    assert (len(hand.sound.plays), hand.gap) == (20, None)
    assert hand.sound.hands[0] == parse(PLAYED).hands[0]
    assert codes(hand.sound.hands[2]) == {"TC", "QD", "KH", "AH"}
    assert hand.score_after((0, 0)) == (0, 2)


def test_hands_after_the_end_of_the_game_are_graded_on_points():
    (game,) = read(egn(egn_deal(), egn_deal(), initialScore=[0, 9]))
    assert [hand.position.rules.points for hand in game.hands] == [False, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (egn("AAEC"), "Deal 1: The packed deal 'AAEC' is damaged"),
        (egn(ruleset={"joker": True, "allow_no_trump": True}), "'notrump' and 'joker'"),
        (egn(egn_deal(aloneDefender=0)), "has not gone alone"),
        (egn(ruleset={"fast_break": True}), "'fast_break'.*fast break"),
        (egn(ruleset={"four_trick_tokens": True}), "'four_trick_tokens'"),
        ('{"fileType": "Euchre Match Notation", "games": [{}]}', "no 'gameData'"),
        ("[]", "no games"),
        (egn(egn_deal(cardExchanges=[{"sender": 1, "receiver": 3, "cards": ["Js"]}])), "gone alone"),
        (egn(egn_deal(tricks=["B"])), "add the rule 'joker'"),
        (egn(ruleset={"min_rank": 10}), "a 20-card deck"),
        (egn(ruleset={"num_players": 6}), "6 players"),
        (egn(egn_deal(isAlone=True)), "Trick 1 has 4 cards"),
        (egn(egn_deal(dealer=7)), "'dealer' is '7'"),
        (egn(initialScore=[10, 0]), "already won"),
        (egn(initialScore=[None, 3]), "'initialScore' is missing"),
        (egn()[:-40], "not valid JSON"),
        (egn() + egn(), "second JSON document"),
        ('{"name": 1}', "not an EGN game"),
        (b"\x01\x02\x00\x03\x00\x04 Euchre", "not a text file, nor binary EGN"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_broken_deal_is_placed_by_its_line():
    text = egn(egn_deal(), egn_deal(tricks=["AC 9C TC KS", "AS AC"]), egn_deal())
    (game,) = read(text)
    (error,) = game.errors
    assert "Deal 2: A♣ is played twice" in str(error)
    assert [line.strip() for line in text.splitlines()[error.line :][:2]] == ['"As",', '"Ac"']
    assert game.scores[-1] == (0, 4)


@settings(max_examples=60)
@given(st.integers(0, 999), house_rules)
def test_any_game_round_trips(seed, rules):
    game = random_game(seed, rules, most=4)
    assume(not game.hands[-1].position.is_redealt)
    written = write_egn(game)
    jsonschema.validate(json.loads(written), STRICT)
    assert [hand.position for hand in read(written)[0].hands] == [hand.position for hand in game.hands]


def test_a_date_in_another_form_is_kept_as_written():
    metadata = json.loads(write_egn(read(egn(date="1/2/2027"))[0]))["metadata"]
    assert "date" not in metadata and "1/2/2027" in metadata["description"]


def test_what_egn_cannot_hold_is_named():
    assert "renege=2" in losses(read(PLAYED + "rules: renege=2")[0])[0]
    assert "score" in losses(read(f"{PLAYED}---\n{PLAYED}")[0])[0]


def test_notes_and_what_ifs_survive_and_a_second_review_replaces_the_first():
    deal = egn_deal(callAnnotations={"3": ["[!] Bold"]}, discard="Td")
    deal["alternativeLines"] = [
        {"branchIndex": 1, "phases": [{"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": ["Order"]}]}
    ]
    once = write_egn(read(egn(deal))[0], [[Remark(4, "[?] the discard"), Remark(6, "[??] second card")]])
    twice = write_egn(read(once)[0], [[Remark(5, "[?] the lead")]])
    (first,), (second,) = json.loads(once)["deals"], json.loads(twice)["deals"]
    assert [note[:8] for note in first["phases"][0]["callAnnotations"]["3"]] == ["[!] Bold", "[?] the "]
    assert list(first["phases"][1]["playAnnotations"]) == ["1"]
    assert second["phases"][0]["callAnnotations"] == {"3": ["[!] Bold"]}
    assert list(second["phases"][1]["playAnnotations"]) == ["0"]
    assert second["alternativeLines"][0]["phases"][0]["calls"] == ["Order"]


def test_a_logged_game_survives_both_conversions():
    (original,) = read_file(Path(__file__).with_name("logged.egn"))
    written = write_egn(original)
    jsonschema.validate(json.loads(written), STRICT)
    assert written.count("branchIndex") == 1
    assert original.hands[0].remarks == (Remark(3, "[!] Thin, but right"), Remark(6, "[?] Too low"))
    for game in (original, *read(written), *read(write_game(original))):
        assert [hand.sound.maker_tricks for hand in game.hands] == [5, None, 4, 2]
        assert game.scores == [(6, 5), (6, 7), (6, 7), (6, 8), (6, 10)]
    assert read(written)[0].hands[0].remarks == original.hands[0].remarks


def test_a_flood_of_notes_is_cut_short_on_screen_but_kept_in_the_file():
    (game,) = read(egn(egn_deal(callAnnotations={"0": ["a note"] * 40, "1": ["a note"] * 40})))
    assert len(game.hands[0].remarks) == 50 and "first 50 notes" in game.hands[0].notes[0]
    assert write_egn(game).count("a note") == 80


def test_a_lone_defender():
    tricks = ["AC KS", "AS 9S", "JC TH", "QH KD", "9H QC"]
    hand = only_hand(egn(egn_deal(tricks=tricks, isAlone=True, aloneDefender=0)))
    assert (hand.position.contract.absent, hand.position.rules.defend_alone) == ({1, 2}, True)
    both_passed = only_hand(egn(egn_deal(tricks=["AC KC KS"], isAlone=True), ruleset={"defend_alone": True}))
    assert both_passed.position.answers == (Bid.PASS, Bid.PASS)


@pytest.mark.parametrize(
    "exchanges",
    [
        [{"receiver": 1, "cards": ["Js", "Ad", "9d"]}],
        [{"sender": 1, "receiver": 1, "cards": ["9d", "Ts", "9c"]}],
        [{"receiver": 1, "cards": []}],
    ],
)
def test_going_under_takes_its_place_among_the_bids(exchanges):
    position = only_hand(egn(egn_deal(cardExchanges=exchanges))).sound
    assert (position.bids[1], position.swapped) == (Under(), parse(PLAYED).hands[1])


def test_a_swap_by_a_seat_that_never_bid_is_taken_as_the_deal():
    hand = only_hand(egn(egn_deal(["Order"], cardExchanges=[{"receiver": 1, "cards": []}])))
    assert hand.position.bids == (Bid.ORDER,) and "East went under" in hand.notes[0]


def test_options_that_are_left_out_of_account_are_named():
    (game,) = read(egn(ruleset={"allow_no_trump": True, "partners_best": True, "moon": True, "sun": False}))
    assert game.hands[0].position.rules == Rules(notrump=True, partners_best=True)
    assert game.notes == ("Options that are not known here were left out of account: 'moon'.",)
    assert "after 8 deals" in read(egn(ruleset={"winning_score": 10, "num_deals": 8}))[0].notes[0]


def test_a_final_score_that_differs_is_reported_and_kept():
    assert read(egn(finalScore=[0, 2]))[0].alerts == []
    (game,) = read(egn(finalScore=[0, 3]))
    assert "as 0-3, but its hands add up to 0-2" in game.alerts[0].text
    assert json.loads(write_egn(game))["metadata"]["finalScore"] == [0, 3]
    assert "0-3" in write_game(game)


def test_a_trick_whose_winner_is_open_is_an_alert():
    text = egn(egn_deal(tricks=[*TRICKS[:2], "Xx Xx Xx Xx", "Xx Xx Xx Xx"]))
    (alert,) = read(text)[0].alerts
    assert (alert.kind, alert.hand, alert.trick) == ("unknown card", 1, 3)
    assert '"Xx"' in text.splitlines()[alert.line] and "who took trick 3" in alert.text


def test_a_match_seats_its_players_game_by_game():
    people = [{"id": f"p{number}", "name": name} for number, name in enumerate("ABCD")]
    games = [
        {"players": ids.split(), "gameData": json.loads(egn(title=title))}
        for ids, title in (("p0 p1 p2 p3", "First"), ("p3 p0 p1 p2", "Second"))
    ]
    found = read(json.dumps({"fileType": "Euchre Match Notation", "metadata": {"players": people}, "games": games}))
    assert [("".join(game.players), game.title) for game in found] == [("ABCD", "First"), ("DABC", "Second")]
    assert [game.title for game in read(write_games(found))] == ["First", "Second"]


def test_the_reference_games(shared):
    schema = json.loads((shared / "egn" / "egn-schema-v1.json").read_text())
    for name, expected in json.loads((shared / "egn" / "expected.json").read_text()).items():
        (original,) = read_file(shared / "egn" / name)
        written = write_egn(original)
        jsonschema.validate(json.loads(written), schema)
        assert written.count("branchIndex") == (shared / "egn" / name).read_text().count("branchIndex")
        for game in (original, *read(written), *read(write_game(original))):
            assert [hand.sound.maker_tricks for hand in game.hands] == expected["maker_tricks"]
            if renege := expected.get("renege"):
                found = game.hands[renege["deal"] - 1].renege
                assert [found.trick, card_code(found.played), card_code(found.held)] == list(renege.values())[1:]
            else:
                assert list(game.scores[-1]) == expected["score"]


def test_the_new_rules_are_written_to_the_published_schema(shared):
    schema = json.loads((shared / "egn" / "egn-schema-v1.json").read_text())
    rules = Rules(natural=True, defend_alone=True, go_under=True, farmer=True)
    for seed in range(8):
        jsonschema.validate(json.loads(write_egn(random_game(seed, rules))), schema)


def test_untidy_input_is_written_strictly():
    players = [{"name": "x" * 200, "id": "7", "age": 3}, "", None]
    deals = [
        egn_deal(["pass", "p", "PASS", "pick up"], callAnnotations={"0": "one", "x": []}),
        egn_deal(tricks=["AC AC"]),
    ]
    for text in (egn(*deals, players=players, date="last night", title=5, extra=1), PLAYED + "rules: points"):
        jsonschema.validate(json.loads(write_egn(read(text)[0])), STRICT)
