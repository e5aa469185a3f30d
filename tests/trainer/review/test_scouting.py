import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from solver.engine import default_engine
from solver.game.game import deal
from solver.game.position import Phase
from solver.game.seats import SEATS, SOUTH
from solver.game.styles import Style
from solver.notation.reader import read
from solver.notation.record import Game
from trainer.review.grading import grade_moves, list_moves, review_game
from trainer.review.scouting import BidKind, Scouting
from trainer.review.settings import Settings
from trainer.review.summary import Totals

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
    turns = Counter(
        {(BidKind.CALLS, True, True): 20, (BidKind.CALLS, False, True): 15, (BidKind.CALLS, False, False): 65}
    )
    (found,) = Scouting(turns).leanings
    assert found.text == "Calls: 20 of 100 chances, the engine 35 (-15% ± 7%): less often."


def test_a_style_is_named_only_on_enough_decisions_and_games_add_up():
    habits = dict.fromkeys(Style, 0.5) | {Style.TIMID: 0.9}
    move = replace(last_move(MONSTER + "seat: 4\nup: QH\nbids: p p p p"), likelihoods=habits)
    total = scouted(*[move] * 20)
    assert total.text == "Too few games to tell the style."
    total.add(Scouting.from_sums(json.loads(json.dumps(total.sums()))))
    assert (total.styles, total.leanings[0].chances) == ([Style.TIMID], 40)
    assert scouted(*[replace(move, likelihoods=habits | {Style.CLUB: 0.9})] * 40).text.endswith("tell it from club.")


@pytest.mark.parametrize("style", [Style.TIMID, Style.BOLD, Style.CLUB])
def test_a_player_of_each_style_is_found_out(style):
    engine = default_engine()
    players, hands = [engine.player(style.value if seat == SOUTH else "policy") for seat in SEATS], []
    for number in range(48):
        position = deal(random.Random(number), number % 4)
        while position.phase is not Phase.OVER:
            position = position.advance(players[position.turn](position, 32 * number + len(position.actions)))
        hands.append(position)
    totals = Totals()
    for start in range(0, 48, 12):
        game = Game.from_positions([hand.view(SOUTH) for hand in hands[start : start + 12]])
        totals.add(review_game(game, Settings("South", samples=64, threads=1)))
    (south,) = totals.players
    assert south.scouting.styles[0] is style
    calls = south.scouting.leanings[0]
    assert calls.deed is BidKind.CALLS and (calls.lean > 0) == (style is Style.BOLD)
