import json
from collections import Counter
from dataclasses import replace

import pytest

from solver.game.styles import Style
from solver.notation.reader import read
from trainer.review.grading import grade_moves, list_moves
from trainer.review.scouting import Deed, Scouting
from trainer.review.settings import Settings

MONSTER = "hand: JH JD AH KH AD\n"
RUBBISH = "hand: 9C TC QC 9S TS\n"


def last_move(text):
    return grade_moves(list_moves(read(text)[0].hands[0])[-1:], Settings(samples=256))[0]


def scouted(*moves):
    scouting = Scouting()
    for move in moves:
        scouting.add_move(move)
    return scouting


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        (MONSTER + "seat: 4\nup: QH\nbids: p p p p", {"calls": (0, 1)}),
        (MONSTER + "seat: 4\nup: QH\nbids: p p p order", {"calls": (1, 1), "loners": (0, 1)}),
        (MONSTER + "seat: 1\nup: 9D\nbids: p p p p p", {"calls": (0, 1), "next calls": (0, 1)}),
        (MONSTER + "seat: 4\nup: 9S\nbids: p p p p p p p hearts alone", {"next calls": (0, 0), "loners": (1, 1)}),
        (RUBBISH + "seat: 1\nup: JH\nscore: 9-6\nbids: p", {"calls": (0, 1), "donations": (0, 1)}),
        (RUBBISH + "seat: 3\nup: 9H\nrules: natural, farmer\nbids: p p p", {}),
    ],
)
def test_only_a_real_chance_of_a_deed_is_counted(text, counts):
    leanings = scouted(last_move(text)).leanings
    assert {found.deed: (found.taken, found.engine) for found in leanings} == counts
    assert all("no clear lean" in found.text for found in leanings)


def test_a_lean_is_called_once_it_is_beyond_its_error():
    turns = Counter({(Deed.CALLS, True, True): 20, (Deed.CALLS, False, True): 15, (Deed.CALLS, False, False): 65})
    (found,) = Scouting(turns).leanings
    assert found.text == "Calls: 20 of 100 chances, the engine 35 (-15% ± 7%): too few."


def test_a_style_is_named_only_on_enough_decisions_and_games_add_up():
    habits = dict.fromkeys(Style, 0.5) | {Style.TIMID: 0.9}
    move = replace(last_move(MONSTER + "seat: 4\nup: QH\nbids: p p p p"), habits=habits)
    total = scouted(*[move] * 20)
    assert total.text == "Too few games to tell the style."
    total.add(Scouting.from_sums(json.loads(json.dumps(total.sums()))))
    assert (total.styles, total.leanings[0].chances) == ([Style.TIMID], 40)
    assert scouted(*[replace(move, habits=habits | {Style.CLUB: 0.9})] * 40).text.endswith("tell it from club.")
