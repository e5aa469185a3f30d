import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.symmetry import SWAPS, disguises, identify, swap_action, swap_position, swap_words
from solver.game.game import deal
from solver.game.position import Phase
from solver.game.rules import STANDARD
from solver.notation.handfile.parser import parse
from solver.notation.handfile.writer import write
from tests.deals import random_variant


@settings(max_examples=20)
@given(st.integers(0, 10**9), st.sampled_from(SWAPS), st.booleans())
def test_a_hand_in_other_suits_is_the_same_hand(seed, swap, is_variant):
    rng = random.Random(seed)
    position = deal(rng, seed % 4, (3, 7), random_variant(rng) if is_variant else STANDARD)
    while position.phase is not Phase.OVER:
        other = swap_position(position, swap)
        assert identify(other) == identify(position)
        assert set(other.legal_actions()) == {swap_action(action, swap) for action in position.legal_actions()}
        position = position.advance(rng.choice(position.legal_actions()))
    assert swap_position(position, swap).points(0) == position.points(0)


def test_an_id_is_fixed_for_ever_and_ignores_the_chair():
    south = parse("seat: 2\nscore: 7-5\nhand: JH AH 9S KC QC\nup: TH")
    west = parse("seat: W\ndealer: E\nscore: 7-5\nhand: JH AH 9S KC QC\nup: TH")
    assert identify(south) == identify(west) == "019607dc67b3"


JOKER_UP = "seat: 4\nhand: JH AH 9S KC QC\nup: joker\n"


def test_the_suit_named_for_a_joker_is_part_of_an_id_and_of_a_disguise():
    hearts, clubs = (parse(f"{JOKER_UP}rules: british\ntrump: {suit}\nbids: none") for suit in ("hearts", "clubs"))
    assert identify(hearts) == "5bb58cfc7fc6" != identify(clubs)
    for position in (hearts, parse(f"{JOKER_UP}rules: joker-spades")):
        others = [parse(write(swap_position(position, swap))) for swap in disguises(position)]
        assert {identify(other) for other in others} == {identify(position)}
        assert position not in others


def test_an_id_tells_apart_what_matters():
    position = parse("seat: 2\nscore: 7-5\nhand: JH AH 9S KC QC\nup: TH")
    others = [
        replace(position, score=(5, 7)),
        replace(position, rules=replace(position.rules, stick=False)),
        parse("seat: 3\nscore: 7-5\nhand: JH AH 9S KC QC\nup: TH"),
        parse("seat: 2\nscore: 7-5\nhand: JH AH 9D KC QC\nup: TH"),  # next, not green
    ]
    assert len({identify(each) for each in [position, *others]}) == 5


def test_a_reason_changes_suits_with_its_puzzle():
    text = "Hearts are led: 10♥ beats a heart, and J♠ no club. Club players call clubs."
    swapped = "Spades are led: 10♠ beats a spade, and J♥ no diamond. Club players call diamonds."
    assert swap_words(text, (1, 0, 3, 2)) == swapped
