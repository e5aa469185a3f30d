import random
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.explain.themes import Theme, detect
from solver.game.actions import ACTIONS_BY_CODE
from solver.game.game import deal
from solver.game.position import Phase
from solver.notation.handfile.parser import parse

FIRST = "seat: 1; hand: JD AD 9D KS TC; up: QH"
WEAK = "seat: 1; hand: 9C QD 9D KS TC; up: JH"
DEFENDING = "up: QH; bids: p p p order; hand: JD 9H AC 9C KS"
ORDERED = "up: QH; bids: p p p order; hand: AH 9H AC 9C KS"


@pytest.mark.parametrize(
    ("hand", "best", "played", "expected"),
    [
        (FIRST, "pass", "order", "thin-order"),
        (FIRST, "order", "pass", "missed-order"),
        ("seat: 1; hand: JD JH AD KD 9H; up: QH", "pass", "order", "missed-wait"),
        ("seat: 1; hand: JD JH AD AS 9H; up: QH; round: 2", "pass", "diamonds", "missed-wait"),
        (FIRST, "order", "order alone", "thin-loner"),
        (FIRST, "order alone", "order", "missed-loner"),
        (f"{FIRST}; round: 2", "diamonds", "pass", "missed-next"),
        (f"{FIRST}; round: 2", "diamonds", "spades", "missed-next wrong-suit"),
        (f"{FIRST}; round: 2", "diamonds alone", "diamonds", "missed-loner"),
        (f"{FIRST}; round: 2", "spades", "pass", "missed-call"),
        (f"{FIRST}; round: 2", "pass", "clubs", "thin-call"),
        ("seat: 4; hand: JD AD 9D KS TC; up: QH; round: 2", "spades", "clubs", "wrong-suit stuck-dealer"),
        (f"{WEAK}; score: 9-6", "order", "pass", "donation late-score"),
        (f"{WEAK}; score: 9-8", "pass", "order", "thin-order late-score"),
        (f"{WEAK}; score: 9-6; rules: points", "pass", "order", "thin-order"),
        ("seat: 1; hand: JD AH KH KS TC; up: QH; score: 9-6", "order", "pass", "missed-order late-score"),
        (f"seat: 4; {ORDERED}", "KS", "9C", "discard"),
        (f"seat: 1; {ORDERED}", "AC", "AH", "trump-lead"),
        (f"seat: 1; {ORDERED}", "AC", "KS", "side-lead"),
        (f"seat: 1; {DEFENDING}", "AC", "9H", "unguarded-left trump-lead"),
        (f"seat: 2; {DEFENDING}; play: AD", "KS", "9H", "unguarded-left second-hand-low"),
        (f"seat: 2; {ORDERED}; play: TC", "9C", "AC", "second-hand-low"),
        (f"seat: 2; {ORDERED}; play: TC", "AC", "9C", "following-suit"),
        (f"seat: 2; {ORDERED}; play: AD", "9H", "KS", "trumping-in"),
        (f"seat: 2; {ORDERED}; play: AD", "9C", "KS", "throwing-off"),
        (f"seat: 3; {ORDERED}; play: TC QC", "AC", "9C", "third-hand-high"),
        (f"seat: 3; {ORDERED}; play: AD 9D", "KS", "9H", "partners-trick"),
        ("seat: 1; hand: JH AH 9H AC KS; up: QH; bids: order alone", "JH", "KS", "trump-lead playing-alone"),
        ("seat: 1; hand: 9D TD 9C AC KS; up: QH; bids: p p p order alone", "AC", "KS", "side-lead loner-defence"),
    ],
)
def test_a_mistake_gets_the_name_that_players_use(hand, best, played, expected):
    position = parse(hand.replace("; ", "\n"))
    assert list(detect(position, ACTIONS_BY_CODE[best], ACTIONS_BY_CODE[played])) == expected.split()


@given(st.integers(0, 10**9))
def test_every_difference_has_a_theme_that_hidden_cards_do_not_change(seed):
    rng = random.Random(seed)
    position = deal(rng, seed % 4, (rng.randrange(10), rng.randrange(10)))
    while position.phase is not Phase.OVER:
        legal = position.legal_actions()
        assert detect(position, legal[0], legal[0]) == ()
        for best, played in permutations(legal, 2):
            themes = detect(position, best, played)
            assert len(themes) == len(set(themes)) > 0
            assert themes == detect(position.view(position.turn), best, played)
        position = position.advance(legal[0] if rng.random() < 0.6 else rng.choice(legal))


def test_every_theme_has_words_of_its_own():
    assert len({theme.label for theme in Theme}) == len({theme.meaning for theme in Theme}) == len(Theme)
