import json
import random

import pytest

from solver import InputError
from solver.game.cards import card_label
from solver.game.rules import STANDARD
from solver.game.seats import SOUTH
from solver.notation.egn.writer import write_egn
from solver.notation.reader import read
from solver.notation.record import Game, Hand
from tests.records import EXAMPLES, PLAYED

GAME = (EXAMPLES / "game.txt").read_text(encoding="utf-8")
SWAPPED = GAME.replace("AH 9C JH QH, JS TC QS TD", "AH 9C JH QS, JS TC QH TD")


def dealers(game):
    return [hand.position and hand.position.dealer for hand in game.hands]


def test_a_typo_does_not_split_a_game():
    (game,) = read(SWAPPED)
    (alert,) = game.alerts
    assert game.scores == read(GAME)[0].scores and game.scores[-1] == (8, 11)
    assert (alert.kind, alert.hand, alert.line, alert.trick) == ("renege", 8, 72, 2)
    assert "Q♠ in trick 2 and Q♥ in trick 3 have changed places" in alert.text
    assert (game.hands[7].renege.seat, len(game.hands[7].sound.plays)) == (SOUTH, 7)


def test_nor_does_it_end_an_egn_game_early():
    (game,) = read(write_egn(read(SWAPPED)[0]))
    assert game.scores[-1] == (8, 11) and not any(hand.notes for hand in game.hands)


def test_a_renege_that_ends_the_record_is_scored_as_one():
    (game,) = read(SWAPPED[: SWAPPED.index("---\nnorth: 9S TD AC")])
    assert (game.scores[-1], game.hands[-1].is_typo) == ((6, 12), False)


@pytest.mark.parametrize(("next_score", "is_typo"), [("4-0", False), ("0-2", True)])
def test_the_next_score_tells_a_typo_from_a_renege(next_score, is_typo):
    text = PLAYED.replace("6-7", "0-0").replace("AS 9S TS QD", "AS 9S 9D QD").replace("9D AH", "TS AH")
    assert read(f"{text}---\nscore: {next_score}\nupcard: 9H\nbids: pass")[0].hands[0].is_typo == is_typo


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("AD KC QH KD", "AD KS QH KD", "trick 4. The likely slip: K♠ in trick 4 should be K♣"),
        ("AC 9C TC KS", "AC TC 9C KS", "10♣ in trick 1 and 9♣ in trick 1 have changed places"),
        ("AD KC QH KD", "AD KX QH KD", "'KX' has no suit. That is in trick 4."),
    ],
)
def test_a_wrong_card_is_placed_and_explained(old, new, said):
    with pytest.raises(InputError, match=said):
        read(PLAYED.replace(old, new))


def test_a_misspelt_dealer_spoils_one_hand():
    (game,) = read(GAME.replace("dealer:", "dealr:"))
    assert [error.line for error in game.errors] == [3]
    assert dealers(game)[1:] == dealers(read(GAME)[0])[1:]


@pytest.mark.parametrize("line", ["dealer: Q", "", "dealer: N\nrules: canadain"])
def test_a_fault_that_every_hand_depends_on_is_reported_once(line):
    with pytest.raises(InputError) as caught:
        read(GAME.replace("dealer: N", line))
    assert caught.value.line in (3, 4)


def test_a_wrong_dealer_or_a_lost_hand_blames_one_line():
    blocks = GAME.split("---\n")
    for text in (GAME.replace("dealer: N", "dealer: E"), "---\n".join(blocks[:2] + blocks[3:])):
        (error,) = read(text)[0].errors
        assert "The play fits if" in error.fix


def test_a_stray_line_between_dividers_does_not_move_the_deal():
    (game,) = read(GAME.replace("---\nnorth: KS QS", "---\nI think it was 0-1\n---\nnorth: KS QS"))
    assert [error.line for error in game.errors] == [14] and dealers(game)[2:] == dealers(read(GAME)[0])[2:]


def test_a_missing_divider_is_mended_with_a_note():
    (game,) = read(GAME.replace("---\nnorth: KS QS", "north: KS QS"))
    assert game.scores == read(GAME)[0].scores
    assert game.notes == ("Line 13 was taken to start a new hand, though no --- is above it.",)


def test_a_missing_divider_that_could_be_in_two_places_is_one_error():
    (game,) = read(GAME.replace("---\nnorth: KS QS", "rules: to=10\nnorth: KS QS"))
    assert len(game.errors) == 1 and dealers(game)[2:] == dealers(read(GAME)[0])[2:]


def test_a_repair_is_named_only_if_it_is_the_true_one_and_is_otherwise_listed(played_at_random):
    said = []
    for seed in range(30):
        if not (hand := played_at_random(seed, STANDARD)).plays:
            continue
        game, size = json.loads(write_egn(Game((Hand(hand),)))), len(hand.tricks[0].seats)
        start, (bidding, play) = game["deals"][0]["initialState"], game["deals"][0]["phases"]
        if seed % 3:
            del start["playerCards"]
            bidding.pop("discard", None)
        one, other = sorted(random.Random(seed).sample(range(len(hand.plays)), 2))
        first, second = play["tricks"][one // size], play["tricks"][other // size]
        first[one % size], second[other % size] = second[other % size], first[one % size]
        try:
            text = " ".join(alert.text for alert in read(json.dumps(game))[0].alerts if alert.kind == "renege")
        except InputError as error:
            text = str(error)
        if text:
            was = (f"{card_label(hand.plays[a])} in trick {b // size + 1}" for a, b in ((other, one), (one, other)))
            assert " and ".join(was) + " have changed places" in text
            assert ("likely slip" in text) == (text.count("changed places") + text.count("should be") == 1)
            said.append("likely slip" in text)
    assert 5 < sum(said) < len(said) - 5
