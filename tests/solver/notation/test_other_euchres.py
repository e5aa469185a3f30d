"""The joker, larger decks, no trump, partner's best and the British game, in every format."""

import json
import random
from dataclasses import replace

import jsonschema
import pytest

from solver import InputError, parse
from solver.game.actions import Bid, action_code
from solver.game.cards import FULL_DECK, HEARTS, JOKER, NO_TRUMP, UNKNOWN, Deck, card_code
from solver.game.game import deal
from solver.game.position import Phase
from solver.game.rules import BRITISH, Rules
from solver.game.seats import SOUTH
from solver.notation.egn.writer import losses, write_egn
from solver.notation.handfile.writer import write
from solver.notation.question.draft import DraftError
from solver.notation.question.parser import read_asked
from solver.notation.question.readback import read_back
from solver.notation.reader import read, read_file
from solver.notation.record import Game
from solver.notation.words import kinds
from solver.notation.words.actions import parse_action
from solver.notation.words.described import parse_hand
from solver.notation.words.rules import parse_rules, rule_names, write_rules
from solver.notation.words.rules_of_thumb import parse_rule_of_thumb
from tests.deals import random_variant
from tests.records import EXPORT, egn, egn_deal, play_on
from tests.solver.notation.egn.strict_egn import STRICT

FIRST = "seat: 1 | upcard: 9H | hand: JH JD AH 9S 9C"
ASKED = "S1, 9h up, JH JD AH 9S 9C"


def hand(keys):
    return parse(keys.replace(" | ", "\n"))


def random_hands(count):
    for seed in range(count):
        rng = random.Random(seed)
        rules = rng.choice([BRITISH, Rules(notrump=True, call_for_best=True), *[random_variant(rng)] * 2])
        start = deal(rng, seed % 4, (0, 0), rules := replace(rules, go_under=False))
        while rules.joker and seed % 3 == 0 and start.upcard != JOKER:
            start = deal(rng, seed % 4, (0, 0), rules)
        yield play_on(rng, start, rng.choice([99, rng.randrange(14), rng.randrange(8)]))


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("british", BRITISH),
        ("british, to=21, no-canadian", replace(BRITISH, target=21, canadian=False)),
        ("to=21, British league", replace(BRITISH, target=21)),
        ("british joker-spades", replace(BRITISH, joker=False, joker_spades=True)),
        ("british no-defend-alone", replace(BRITISH, defend_alone_any=False)),
        ("british points", replace(BRITISH, points=True, target=10)),
        ("33 cards", Rules(cards=32, joker=True)),
        ("Benny, partner’s best", Rules(joker=True, partners_best=True)),
        ("farmer, no ace no face, no trump", Rules(farmer=True, no_ace_no_face=True, notrump=True)),
    ],
)
def test_rules(text, rules):
    assert parse_rules(text) == rules == parse_rules(write_rules(rules))


def test_the_british_game_is_called_by_its_name():
    assert write_rules(replace(BRITISH, target=21)) == "british, to=21"
    assert rule_names(BRITISH) == "British league game"
    assert parse_rules("notrump off, no-no-ace-no-face", Rules(notrump=True, no_ace_no_face=True)) == Rules()


def test_any_position_is_written_as_a_hand_file_and_read_back():
    for position in random_hands(100):
        for known in (position, *map(position.view, range(4))):
            assert parse(write(known)) == known


def test_any_position_is_written_as_egn_and_read_back():
    validator = jsonschema.Draft7Validator(STRICT)
    for position in random_hands(80):
        if not (position.is_redealt or (position.is_answering and position.answers)):  # which EGN cannot end on
            validator.validate(json.loads(written := write_egn(Game.from_positions([position]))))
            assert parse(written) == position


def test_a_take_over_leaves_other_programs_the_right_loner():
    (game,) = read("seat: 1\nrules: british\nupcard: 9H\nhand: B JD AH 9S 9C\nbids: order, take over, pass, pass")
    bidding = json.loads(write_egn(game))["deals"][0]["phases"][0]
    assert (bidding["calls"], bidding["isAlone"]) == (["Pass", "Pass", "Order"], True)
    assert "no call for taking over" in losses(game)[-1]


def test_the_joker_turned_up_in_egn():
    turned = egn_deal(["Pass"] * 7 + ["h"], []) | {"initialState": {"dealer": 3, "upCard": "B"}}
    position = parse(egn(turned, ruleset={"joker": True}))
    assert (position.bids, position.trump, position.contract.maker) == ((Bid.ORDER,), HEARTS, 3)
    turned["phases"][0]["calls"] = ["Order"]
    with pytest.raises(InputError, match="add the rule 'joker-spades'"):
        parse(egn(turned, ruleset={"joker": True}))


def test_answers_that_are_left_out_are_passes_unless_they_are_all_there_is_to_ask():
    british = f"{FIRST} | rules: british | bids: "
    (leading,) = read((british + "p p order").replace(" | ", "\n"))[0].hands
    assert (leading.position.phase, leading.position.turn) == (Phase.PLAY, SOUTH)
    assert "To ask about taking over, add '?'" in leading.notes[0]
    assert Bid.TAKE_OVER in hand(british + "p p order ?").legal_actions()
    ordered = hand(british + "p order")  # alone by the rules, so third seat leads
    assert (ordered.contract.alone, ordered.is_answering, ordered.turn) == (True, True, SOUTH)


def test_cards_passed_that_are_left_out_are_unseen():
    assert hand(f"{FIRST} | rules: partners-best | bids: p p p order alone").passed == (UNKNOWN, UNKNOWN)
    assert hand(f"{FIRST} | rules: call-for-best | bids: order alone").phase is Phase.EXCHANGE
    assert hand(f"{FIRST} | rules: partners-best | bids: order alone | play: KH").passed == (UNKNOWN, UNKNOWN)


@pytest.mark.parametrize(
    ("keys", "line", "said"),
    [
        ("seat: 1 | upcard: 9H | hand: B JD AH 9S 9C", 3, "add the rule 'joker'"),
        ("seat: 1 | upcard: 8H | hand: JH JD AH 9S 9C", 2, "add the rule 'cards=28'"),
        ("seat: 1 | upcard: 9H | hand: R+1, green seven | rules: cards=28", 3, "no sevens.*'cards=32'"),
        (f"{FIRST} | bids: order | play: JH 7H", 5, "'cards=32'"),
        (f"{FIRST} | bids: p p p p NT", 4, "Add the rule 'notrump'"),
        (f"{FIRST} | bids: order alone | passed: KH", 5, "Add the rule 'partners-best'"),
        (f"{FIRST} | bids: order | passed: KH | rules: partners-best", 5, "has not gone alone"),
        (f"{FIRST} | bids: order alone | passed: 9C KH | rules: partners-best", 5, "from North and then.*South"),
        ("seat: 4 | upcard: joker | hand: JH JD AH 9S 9C | rules: joker", 2, "that suit is not given"),
        ("seat: 1 | upcard: 9H | hand: R+1 | rules: notrump | bids: p p p p nt", 3, "No trump was called"),
    ],
)
def test_faults_have_their_line_and_their_fix(keys, line, said):
    with pytest.raises(InputError, match=said) as caught:
        hand(keys)
    assert caught.value.line == line


def test_kinds_of_card_are_those_of_the_deck():
    def could_be(text, trump=HEARTS, deck=FULL_DECK):
        return {card_code(card) for card in kinds.cards_of(parse_hand(text, trump, HEARTS, deck=deck).parts[-1])}

    assert could_be("small trump") == {"7H", "8H", "9H", "TH", "QH"}
    assert could_be("R+1") == could_be("Benny + 1") == could_be("any trump") - {"B", "JH", "JD"}
    assert "B" not in could_be("a heart") | could_be("?H") | could_be("x")
    assert could_be("top three trumps") == {"JD"}
    assert could_be("small diamond", NO_TRUMP, Deck()) == {"9D", "TD", "JD", "QD"}


def test_actions_at_a_prompt_and_as_rules_of_thumb():
    answering = hand(f"{FIRST} | rules: british | bids: p p order ?")
    passing = hand(f"{FIRST} | rules: call-for-best | bids: order alone")
    calling = hand(f"{FIRST} | rules: notrump | round: 2")
    for text, position, code in [
        ("alone", answering, "take over"),
        ("take it over", answering, "take over"),
        ("pass 9C", passing, "9C"),
        ("NT alone", calling, "notrump alone"),
    ]:
        assert action_code(parse_action(text, position)) == code
        assert [*map(action_code, parse_rule_of_thumb(text, position).actions)] == [code]


@pytest.mark.parametrize(
    ("question", "keys"),
    [
        (
            "We play with a joker. S1, 9h up, Benny JD AH 9S 9C",
            "seat: 1 | upcard: 9H | hand: B JD AH 9S 9C | rules: joker",
        ),
        (f"{ASKED}. Partner's best is off, and no trump is not allowed", FIRST),
        (f"{ASKED}, no joker. My partner Benny is timid", f"{FIRST} | table: partner timid"),
        (
            "32 cards. S1, 9h up, the ace, 8, 7 of clubs and both bowers",
            "seat: 1 | up: 9H | hand: AC 8C 7C JH JD | rules: cards=32",
        ),
        ("S1, up 9-7, king of hearts up, JH JD AH 9S 9C", "seat: 1 | up: KH | hand: JH JD AH 9S 9C | score: 9-7"),
        (
            f"{ASKED}, turned down. Partner called no trump",
            f"{FIRST} | rules: notrump | maker: partner | trump: no trump",
        ),
        (
            f"{ASKED}. I took my partner's best, the KH. What do I discard?",
            f"{FIRST} | rules: partners-best | bids: order alone | passed: KH",
        ),
        (
            f"{ASKED}. I went alone, passed partner the 9C, and he gave me the KH",
            f"{FIRST} | rules: call-for-best | bids: order alone | passed: 9C KH",
        ),
        (f"{ASKED}. I ordered and partner took it over", f"{FIRST} | rules: partner-alone | bids: order, take over"),
        (
            f"British rules. {ASKED}. Partner ordered. Should I go alone?",
            f"{FIRST} | rules: british | bids: p p order ?",
        ),
        (
            f"British rules. {ASKED}. Partner ordered. What do I lead?",
            f"{FIRST} | rules: british | bids: p p order p p p",
        ),
        (
            "Cornish league, S1, JH JD AH 9S 9C. Dealer turned up the Benny and named clubs",
            "seat: 1 | hand: JH JD AH 9S 9C | rules: british | up: B | bids: clubs",
        ),
    ],
)
def test_questions(question, keys):
    assert parse(question) == hand(keys)


@pytest.mark.parametrize(
    ("question", "reading"),
    [
        ("S1, 9h up, Benny JD AH 9S 9C", "rules: british"),
        (f"{ASKED}, turned down. We never call no trump", "rules: notrump"),
        (f"{ASKED}. I went alone, and partner passed me the ace. What do I discard?", "passed: AS"),
    ],
)
def test_what_could_be_a_wrong_guess_is_asked_and_the_answer_settles_it(question, reading):
    with pytest.raises(DraftError) as caught:
        read_asked(question)
    assert reading in caught.value.draft.to_dict()["doubts"][0]["readings"]
    assert reading in write(read_asked(question, dict([reading.split(": ")]))[0].hands[0].position)


def test_a_question_stays_in_the_players_own_kind_of_euchre():
    (game,) = read_asked(
        "S1, 9h up, B JD AH 9S 9C, game to 21, we are in the barn, they have 3", {"usual rules": "british"}
    )
    assert (game.hands[0].position.rules, game.hands[0].position.score) == (replace(BRITISH, target=21), (20, 3))


def test_a_position_is_said_back():
    keys = "seat: 4 | up: B | hand: JH JD AH 9S 9C | rules: british, partners-best | bids: hearts, take over"
    assert read_back(hand(f"{keys} | discard: 9C | passed: B"))[1:-1] == [
        "The joker was turned up, and the dealer named hearts unseen.",
        "You were dealt J♥ J♦ A♥ 9♠ 9♣.",
        "You picked it up.",
        "North (partner) took the hand over alone.",
        "The discard was 9♣.",
        "You passed the joker to North (partner).",
    ]


def export(options, *changes):
    text = EXPORT.replace('allowNotrump\\":true', options.replace('"', '\\"'))
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        text = text.replace(old, new)
    return read(text)[0]


WITH_JOKER = ("JT..A9.9 ", "T..A9.9.H ", "HJDJ", "HJDJSJ", "HT SJ", "HT JH")


def test_a_trickster_joker_is_never_the_jack_of_hearts():
    for options in ('withJoker":true', 'noWatching":true'):
        game = export(options, *WITH_JOKER)
        position = game.hands[0].checked()
        assert JOKER in position.plays and position.rules == Rules(joker_spades=True) and not game.notes
    turned = export('withJoker":true', "SKSQHJDJ", "JHSKSQHJDJ", "W:SK", "W:JH", "CT SK", "CT JH")
    assert turned.hands[0].checked().upcard == JOKER


def test_a_trickster_hand_is_not_refused_for_an_option_that_it_did_not_use():
    both = 'allowNotrump":true,"withJoker":true'
    unused, dealt = export(both), export(both, *WITH_JOKER)
    assert unused.hands[0].checked().rules == Rules(notrump=True) and "24 cards were dealt" in unused.notes[0]
    assert dealt.hands[0].checked().rules == Rules(joker_spades=True) and "without no trump" in dealt.notes[0]
    with pytest.raises(InputError, match="not supported: a joker with no trump"):
        export(both, *WITH_JOKER, "Pass ♠", "Pass Pass\nNT - - -")


def test_other_trickster_options():
    game = export('allowMisdeal":true,"misdealType":"NoAceNoFace","deckSize":28', "HJDJ", "HJDJS8H8D8C8")
    assert game.hands[0].checked().rules == Rules(no_ace_no_face=True, cards=28) and not game.notes


def test_trickster_lists_the_cards_passed_in_any_order():
    start = EXPORT[: EXPORT.index("Pass")] + "Pass Pass Pass Pass\nPass NTalone - -\n"
    lines = '[CardsPassed "W:E:SA"]\n', '[CardsPassed "E:W:C9"]\n'
    for text in (start + "".join(lines), start + "".join(lines[::-1])):
        position = parse(text)
        assert (position.trump, [*map(card_code, position.passed)]) == (NO_TRUMP, ["9C", "AS"])


def test_the_reference_export(shared):
    (game,) = read_file(shared / "variants" / "notrump-call-for-best.ptn")
    assert (game.hands[0].checked().maker_tricks, game.notes) == (5, ())


@pytest.mark.parametrize(("said", "rules"), [("Standard rules", ""), ("we play standard rules, no stick", "no-stick")])
def test_standard_rules_overrule_the_usual_game(said, rules):
    games = read(f"{said}. Seat 1, JH JD AH KH AS, QH up", None, {"usual rules": "british"})
    assert games[0].hands[0].position.rules == parse_rules(rules)
