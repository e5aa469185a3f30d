import json
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from solver.analysis.leanings import evidence
from solver.analysis.preferences import popularity
from solver.analysis.view import View
from solver.engine import default_engine
from solver.game.actions import Bid
from solver.game.game import deal
from solver.game.leanings import BID_LEANINGS, GRID, UNIT, Evidence
from solver.game.position import UNKNOWN, Phase
from solver.game.seats import SEATS, SOUTH
from solver.game.styles import Leanings, Scouted, Style
from solver.notation.reader import parse, read
from solver.notation.record import Game
from trainer.bench.strength.scouting import COMMON, scout
from trainer.review.grading import grade_moves, list_moves, review_game
from trainer.review.scouting import BidKind, Scouting, with_evidence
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


@pytest.mark.parametrize(
    "text",
    [
        "hand: JH 9H AS TC QD\nseat: 3\nup: KH\nbids: p p",
        "hand: JD JH AD KS 9C\nseat: 1\nup: 9H\nbids: p p p p",  # its first pass says that it waits
        RUBBISH + "seat: 1\nup: JH\nscore: 9-6",
        "hand: 9C TC 9S AH KH\nseat: 1\nup: QH\nrules: farmer, going-under",
        "hand: JH AH AS AC QD\nseat: 1\nup: 9H\nrules: defend-alone\nbids: p p p order alone",
        "hand: JH 9S AC TC QD\nseat: 1\nup: TH\nbids: p p order",
    ],
)
def test_the_grid_has_the_chances_that_the_kernels_give_such_a_player(engine, text):
    position, model = parse(text), engine.model.part([0])
    names = BID_LEANINGS if position.phase is Phase.BID else ("cards",)
    points = [*enumerate(product(*map(GRID.get, names)))]
    for action in position.legal_actions():
        found, gaps = evidence(View(position, model), action), []
        for place, point in random.Random(0).sample(points, 10):
            player = Scouted("", Leanings(**dict(zip(names, point, strict=True))))
            chance = popularity(View(position, model, style=player))[action]
            gaps.append(math.log(chance) - UNIT * (found.by_bids or found.by_cards)[place])
        assert max(gaps) - min(gaps) < 0.05


def verdicts(scouting):
    return {each.name: each.verdict for each in scouting.grid.fit() if each.verdict in ("more", "less")}


@pytest.mark.parametrize(
    ("leanings", "said", "words"),
    [
        (Leanings(calls=-0.7, cards=1.5), {"calls": "less", "cards": "more"}, "calls less readily"),
        (Leanings(alone=1, cards=-2), {"alone": "more", "cards": "less"}, "plays the cards less accurately"),
    ],
)
def test_a_players_own_leanings_are_found(leanings, said, words):
    scouting = scout(Scouted("Ann", leanings), 100, 0)
    assert verdicts(scouting).items() >= said.items()
    assert words in scouting.fitted("Ann").words


def test_a_beginner_is_told_from_an_accurate_player():
    beginner, accurate = scout("beginner", 60, 0), scout("policy", 60, 0)
    assert (verdicts(beginner)["cards"], verdicts(accurate)["cards"]) == ("less", "more")
    assert Style.BEGINNER not in accurate.styles


def test_few_hands_say_nothing_and_are_drawn_towards_the_common_player():
    player = Scouted("Ann", Leanings(cards=-3))
    few, many = (scout(player, hands, 0).fitted("Ann") for hands in (1, 60))
    assert "too few to tell" in few.words
    assert many.scouted.leanings.cards < -1.5 < few.scouted.leanings.cards
    assert Scouting().fitted("Ann").scouted.leanings == Leanings()


def test_the_fit_adds_up_over_games_and_through_json():
    first, second = (scout(COMMON, 4, seed) for seed in range(2))
    total = Scouting.from_sums(json.loads(json.dumps(first.sums())))
    total.add(second)
    assert total.grid == second.grid.plus(first.grid) != first.grid.plus(Evidence())
    assert len(total.grid.by_bids) == len(first.grid.by_bids)


def test_a_dealer_who_picks_up_counts_though_the_discard_is_not_recorded(engine):
    position = deal(random.Random(1), SOUTH)
    for bid in (Bid.PASS, Bid.PASS, Bid.PASS, Bid.ORDER):
        position = position.advance(bid)
    position = position.advance(discard := min(position.hands[SOUTH]))
    while position.phase is not Phase.OVER:
        position = position.advance(position.legal_actions()[0])
    hands = tuple(hand - {discard} for hand in position.hands)
    (hand,) = Game.from_positions([replace(position, hands=hands, discard=UNKNOWN)]).hands
    own = [move for move in list_moves(hand) if move.seat == SOUTH and move.action != UNKNOWN]
    grid = scouted(*(with_evidence(move, engine) for move in own)).grid
    choices = [before for before, _ in position.history() if before.turn == SOUTH and len(before.legal_actions()) > 1]
    assert (grid.bids, grid.cards) == (1, len(choices) - 2)
