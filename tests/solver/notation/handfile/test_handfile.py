import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import InputError, parse
from solver.game.actions import Bid
from solver.game.game import deal
from solver.game.position import UNKNOWN, Phase
from solver.game.rules import Rules
from solver.game.seats import EAST, NORTH, SOUTH, WEST
from solver.notation.handfile.writer import write, write_game, write_games
from solver.notation.reader import read
from solver.notation.text import clean_name
from solver.notation.words.cards import parse_cards
from tests.records import BIDS, DEAL, PLAYED, TRICKS, house_rules, play_on, positions, random_game

HAND = "seat: 2\nhand: JD AH 9H AC TS\nupcard: QH\n"
SCORED = HAND + "score: 3-8\n"


def test_three_lines_are_enough():
    position = parse(HAND)
    assert (position.seat, position.dealer, position.turn) == (SOUTH, NORTH, SOUTH)
    assert (position.bids, position.score) == ((Bid.PASS,), None)


@pytest.mark.parametrize(
    "data",
    [
        SCORED.encode("utf-8-sig"),
        SCORED.replace("QH", "Q♥").encode("utf-16"),
        SCORED.encode("utf-16-be"),
        ("Café night\n" + SCORED.replace("-", "–")).encode("cp1252"),
        SCORED.replace("\n", "\r\n\r\n"),
        SCORED.replace("\n", "\r"),
        SCORED.replace(":", " ="),
        SCORED.replace(":", ""),
        SCORED.upper(),
        "Round 12\nDealer woes\n" + SCORED,
        "Tuesday: league night\nHand 3: a close one\nRound 2\u2019s best\n---\n" + SCORED + "---\n",
        "```\n" + SCORED.replace("\n", "  # noted\n") + "```",
        "".join(f"> - {line}\n" for line in reversed(SCORED.splitlines())),
        SCORED + "bids:\ndiscard:\nplay:\nscore: 3-8\n",
        "dealer: north\nseat: S\nsouth: JD AH 9H AC TS\nUp Card: QH\nscore: down 8-3\nbidding: p",
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(data):
    assert parse(data) == parse(SCORED)


@pytest.mark.parametrize(
    "text",
    [
        HAND + "round: 2",
        HAND + "round: 2\nbids: pass",
        HAND + "bids: p p p p\n p",
        HAND.replace("2", "R2S2"),
        HAND.replace("upcard", "turned down"),
    ],
)
def test_ways_to_say_round_two(text):
    assert parse(text).bids == (Bid.PASS,) * 5


def test_the_score_is_the_seats_own_side_first():
    assert parse(DEAL + "score: 6-7").score == (6, 7)
    assert parse(DEAL + "score: 6-7\nseat: E").score == (7, 6)
    assert read(DEAL + "score: 6-7", flags={"seat": "E"})[0].hands[0].position.score == (6, 7)


@pytest.mark.parametrize(
    "play",
    [
        "play: " + " ".join(TRICKS),
        "play: " + " / ".join(TRICKS),
        "play:\n" + "\n".join(trick.replace(" ", ", ") for trick in TRICKS),
        "\n".join(f"Trick {number}: {trick}" for number, trick in enumerate(TRICKS, 1)),
    ],
)
def test_ways_to_lay_out_the_play(play):
    assert parse(f"{DEAL}score: 6-7\n{BIDS}{play}\ndiscard: TD") == parse(PLAYED)


def test_a_discard_that_is_left_out():
    assert parse(DEAL + BIDS).phase is Phase.DISCARD
    assert parse(DEAL + BIDS + "seat: N").discard == UNKNOWN
    assert parse(PLAYED.replace("discard: TD", "")).completed() == parse(PLAYED)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HAND + "scroe: 9-6", 4, "Did you mean 'score'"),
        ("scroe: 9-6\n" + HAND, 1, "Did you mean 'score'"),
        ("scroe 9-6\n" + HAND, 1, "Did you mean 'score'"),
        ("tally: 9-6\n" + HAND, 1, "not a key"),
        (HAND + "trump: hearts", 4, "'maker' is missing"),
        (HAND + "I think it was 9-6 by then", 4, "not understood"),
        (HAND + "up: 9C", 4, "twice, here and on line 3"),
        (HAND + "score: 10-3", 4, "already won"),
        (HAND + "rules: to=7\nscore: 3-7", 5, "already won"),
        (HAND.replace("TS", "JD"), 2, "J♦ is in the hand twice"),
        (HAND.replace("TS", "QH"), 2, "both the up-card"),
        (HAND.replace(" TS", ""), 2, "has 4"),
        (HAND.replace("2", "5"), 1, "not a seat"),
        (HAND.replace("2", "W"), 1, "needs the dealer"),
        (HAND.replace("seat: 2\n", ""), 1, "'seat' is missing"),
        (HAND.replace("upcard: QH", ""), 1, "'upcard' is missing"),
        ("seat: 1\nupcard: QH", 1, "'hand' is missing"),
        (HAND + "west: JD ? ? ? ?", 2, "both in"),
        (HAND + "south: JD AH 9H AC KS", 2, "differ"),
        (HAND + "bids: clubs", 4, "round one"),
        (HAND + "bids: p p p p hearts", 4, "turned down"),
        (HAND + "bids: order, pass", 4, "after trump was named"),
        (HAND + "bids: pppppppp", 4, "stick the dealer"),
        (HAND + "bids: pass, order\nrules: canadian", 4, "must go alone"),
        (HAND + "bids: order\nround: 2", 4, "round 2 is named"),
        (HAND + "bids: pass, order alone\ndiscard: 9C", 5, "sits out"),
        (HAND + "play: AS", 4, "before trump"),
        (HAND + "bids: order\nplay: AC", 5, "East's turn"),
        (HAND + "bids: order\nplay: KH TS", 5, "follow suit"),
        (HAND.replace("AH 9H", "AD 9D") + "bids: order\nplay: KH AC", 5, "left bower"),
        (HAND + "bids: order\nplay: KC AC 9C,\n TS AS 9S KS", 5, "Trick 1 has 3 cards"),
        (HAND + "bids: order\nplay: KC AC 9C TC\n TS AX", 6, "'AX' has no suit"),
        ("Just some words.", 1, "no hand here"),
    ],
)
def test_an_error_names_its_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line
    assert caught.value.fix


def test_flags_stand_in_for_keys_and_take_the_blame():
    flags = {"seat": "2", "hand": "JD AH 9H AC TS", "upcard": "QH"}
    assert read("", flags=flags)[0].hands[0].position == parse(HAND)
    assert read(HAND + "score: 1-1", flags={"score": "3-8"})[0].hands[0].position == parse(SCORED)
    (game,) = read(f"{HAND}rules: points\n---\n{HAND}rules: to=7", flags={"rules": "canadian"})
    assert [hand.position.rules for hand in game.hands] == [
        Rules(canadian=True, points=True),
        Rules(canadian=True, target=7),
    ]
    with pytest.raises(InputError, match=r"^--score: 'x' is not a score"):
        read(HAND, "hand.txt", {"score": "x"})


def test_the_deal_the_score_the_seat_and_the_rules_carry_over():
    (game,) = read(PLAYED + "seat: S\nrules: to=11\n---\nhand: JD AH 9H AC TS\nupcard: QH")
    second = game.hands[1].position
    assert (second.dealer, second.seat, second.score, second.rules.target) == (NORTH, SOUTH, (6, 9), 11)


def test_a_broken_hand_spoils_only_itself():
    (game,) = read(f"{PLAYED}---\nupcard: 8H\nbids: pass\n---\nupcard: 9H\nbids: pass", "night.txt")
    assert [(error.file, error.line) for error in game.errors] == [("night.txt", 12)]
    assert (game.hands[2].position.dealer, game.scores[-1]) == (EAST, (6, 9))


def test_a_hand_after_the_winning_one_starts_a_new_game():
    games = read(PLAYED.replace("6-7", "6-8") + "---\nupcard: 9H\nbids: pass")
    assert [game.scores for game in games] == [[(6, 8), (6, 10)], [(0, 0), (0, 0)]]


def test_a_hand_thrown_in_once_it_is_decided_still_scores():
    decided = f"{DEAL}bids: order\ndiscard: TD\nplay: {', '.join(TRICKS[:3])}\n"
    assert read(decided + "---\nupcard: 9H\nbids: pass")[0].scores[-1] == (0, 2)
    assert read(decided)[0].scores[-1] == (0, 0)


def test_a_renege_is_kept_for_review_but_is_an_error_to_parse():
    text = PLAYED.replace("AS 9S TS QD", "AS 9S 9D QD").replace("9D AH", "TS AH")
    (hand,) = read(text)[0].hands
    assert (hand.renege.seat, hand.renege.trick, len(hand.sound.plays)) == (EAST, 2, 6)
    assert hand.score_after((0, 0)) == (4, 0)
    with pytest.raises(InputError, match="East must follow suit in trick 2"):
        parse(text)


@settings(max_examples=200)
@given(positions())
def test_any_position_round_trips(position):
    assert parse(write(position)) == position


@settings(max_examples=40)
@given(st.integers(0, 9999), house_rules)
def test_every_moment_round_trips_for_every_seat(seed, rules):
    rng = random.Random(seed)
    end = play_on(rng, deal(rng, seed % 4, (1, 2), replace(rules, go_under=True, defend_alone=seed % 3 > 0)))
    for position in (*map(end.rewind, range(len(end.bids) + 3)), end):
        for known in (position, *map(position.view, range(4))):
            assert parse(write(known)) == known
    rebuilt = replace(end.view(0), seat=None).completed()
    assert parse(write(rebuilt)) == rebuilt


SWAP = "seat: 1\nupcard: QH\nrules: go-under\n"


@pytest.mark.parametrize(
    "text",
    [
        "hand: 9S TC 9D AH KH\nbids: under 9S TC 9D\ntaken: JH AS QD",
        "hand: 9S TC 9D AH KH\nbids: go under\ntook: JH AS QD",
        "hand: 9S TC 9D AH KH\nbids: went under with 9♦, 10♣ and the nine of spades\nswapped: AH KH JH AS QD",
        "hand: JH AS QD AH KH\nbids: under 9S-TC-9D\ntaken: JH AS QD",
    ],
)
def test_ways_to_write_going_under(text):
    position = parse(SWAP + text)
    assert (position.hands[SOUTH], position.swapped) == (
        {*parse_cards("9S TC 9D AH KH")},
        {*parse_cards("JH AS QD AH KH")},
    )
    assert [bid.value for bid in position.bids] == ["under 9S 9D TC"]


@pytest.mark.parametrize("bids", ["under", "under 9S TC 9D", "under ? ? ?"])
def test_a_hand_given_as_it_was_after_the_swap(bids):
    position = parse(f"{SWAP}hand: JH AS QD AH KH\nbids: {bids}, order")
    assert position.knows_hand(SOUTH) and not position.rewind().knows_hand(SOUTH)


def test_a_swap_without_the_cards_taken_gets_a_note():
    assert "'taken'" in read(f"{SWAP}hand: 9S TC 9D AH KH\nbids: under")[0].hands[0].notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bids: under 9S TC", "three cards"),
        ("bids: under 9S TC AH", "a nine or a ten"),
        ("bids: under\ntaken: JH AS", "3 different"),
        ("bids: under\ntaken: JH AS QH", "not face down"),
        ("bids: under\nswapped: JH AS QD QS KH", "does not fit"),
        ("taken: JH AS QD", "nobody goes under"),
        ("bids: under, pass, under", "one player"),
    ],
)
def test_faulty_swaps(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(f"{SWAP}hand: 9S TC 9D AH KH\n{text}")


def test_the_defenders_passes_may_be_left_out_once_the_play_begins():
    lone = DEAL + "rules: defend-alone\nbids: pass, pass, pass, order alone"
    assert parse(lone).is_answering
    assert parse(lone + "\nplay: AC") == parse(lone + ", pass, pass\nplay: AC")
    assert parse(lone + "\ndiscard: TD").phase is Phase.PLAY
    assert parse(lone + ", pass, defends alone\nplay: AH 9H, KH QH").contract.lone_defender == SOUTH


def test_the_same_dealer_follows_a_redeal():
    (game,) = read("dealer: W\nrules: farmer\nupcard: 9H\nbids: pass, redeal\n---\nupcard: 9S\nbids: pass")
    assert [hand.position.dealer for hand in game.hands] == [WEST, WEST]


def test_the_play_can_show_that_a_call_was_not_natural():
    with pytest.raises(InputError, match="South needs a spade"):
        parse(f"dealer: W\nupcard: KS\nrules: natural\nbids: pass, pass, order\nplay: {', '.join(TRICKS)}")


def test_a_saved_file_with_points_and_a_target_opens_with_a_note():
    (game,) = read(HAND + "rules: points, to=11")
    assert game.hands[0].position.rules == Rules(points=True) and "'to=11' does nothing" in game.notes[0]


def test_a_dealer_known_only_from_the_play_round_trips():
    position = replace(parse(PLAYED), hands=(frozenset(),) * 4, discard=UNKNOWN).completed().view(WEST)
    assert len(position.hands[WEST]) == 4
    assert parse(write(position)) == position


names = st.text(st.sampled_from(list("ab ,#\"'*:-é<_|;`\\“1")), max_size=8).map(clean_name).filter(bool)


@settings(max_examples=30)
@given(st.integers(0, 999), house_rules, st.tuples(names, names, names, names), names)
def test_any_game_round_trips(seed, rules, players, title):
    game = replace(random_game(seed, rules, most=4), players=players, title=title)
    (found,) = read(write_game(game))
    assert [hand.position for hand in found.hands] == [hand.position for hand in game.hands]
    assert (found.players, found.title) == (players, title)


def test_several_games_round_trip():
    games = [random_game(1, most=3), random_game(2, most=2)]
    assert [game.scores for game in read(write_games(games))] == [game.scores for game in games]


@pytest.mark.parametrize(
    "text",
    [
        "seat: R2S2  # all passed\nhand: Jd-Ah-9h-Ac-10s\nturned down: Qh\nscore: down 8-3",
        "seat: 2nd\nhand: ♠T ♥A9 ♦J ♣A\nupcard: ♥Q\nscore: 3/8\nround: 2",
        "Dealer: North\nSeat: South\nUp: queen of hearts\nScore: 3 to 8\nBidding: p p p p p\n"
        "My hand: jack of diamonds, ace of hearts, nine of hearts, ace of clubs, ten of spades",
    ],
)
def test_whole_files_in_other_dialects(text):
    assert parse(text) == parse(SCORED + "round: 2")


def test_the_reference_hands(shared):
    plain = parse((shared / "hands" / "plain.txt").read_bytes())
    same = list(shared.glob("hands/same-*"))
    assert same
    assert all(parse(path.read_bytes()) == plain for path in same)
