from functools import reduce

import solver
from solver.game.actions import ACTIONS_BY_CODE
from solver.game.position import Position
from trainer.wording.typical import parting

DEAL = """dealer: E
upcard: 9H
south: JH JD AS KS 9C
west: TH AD KD QD TD
north: AH QS JS TS AC
east: 9S 9D KC QC JC
"""
ORDERED = "order 9D"
DRAWN = "JH TH AH 9H AS TD TS 9S KS QD JS JC JD KD QS QC 9C AD AC KC"
TRUMPED = "AS TH TS 9S AD QS JC JD JH TD AH 9H KS QD JS QC 9C KD AC KC"


def parted(before, *lines):
    def after(position, moves):
        return reduce(Position.apply, (ACTIONS_BY_CODE[move.replace("_", " ")] for move in moves.split()), position)

    start = after(solver.parse(DEAL), before)
    return parting(start, [after(start, line) for line in lines])


def test_two_cards_part_at_the_trick_that_is_never_won_back():
    trick, text = parted(ORDERED, DRAWN, TRUMPED)
    assert trick == 1
    assert text.startswith("The lines part at trick 1. After playing J♥, South leads J♥ and it wins.")
    assert text.endswith("After playing A♠, West trumps South's A♠ lead with 10♥.")


def test_a_later_trick_is_marked_when_the_first_ones_go_alike():
    late = "JD TH AH 9H AS TD TS 9S KS QD JS JC JH KD AC QC 9C AD QS KC"
    trick, text = parted(ORDERED, DRAWN, late)
    assert trick == 5
    assert text.endswith("North wins South's 9♣ lead with A♣. After playing J♦, East wins South's 9♣ lead with K♣.")


def test_two_contracts_with_the_same_tricks_part_in_the_bidding():
    trick, text = parted("", f"order 9D {DRAWN}", f"pass pass order 9D {DRAWN}")
    assert trick is None
    assert text.startswith("The lines part in the bidding. After ordering, South ordered up 9♥ and took all five")
    assert "After passing, North ordered up 9♥" in text
