import json
import random
from dataclasses import replace
from itertools import product
from math import comb

import pytest

from solver.engine import default_engine
from solver.game.actions import Bid
from solver.notation.reader import read
from solver.notation.record import Game
from tests.records import egn
from trainer.review import praise
from trainer.review.coaching import Coaching
from trainer.review.grading import review_game
from trainer.review.habits import Rate, Trend
from trainer.review.series import Label, labels, numbered
from trainer.review.settings import Settings
from trainer.review.summary import Totals, player_summaries

QUICK = Settings(samples=64)
# Nearly a sure lone march.
STRONG = "seat: 1\nhand: JH JD AH KH AS\nupcard: QH\nbids: "
MISSED, TAKEN = f"{STRONG}order", f"{STRONG}order alone"
# One point wins, and their loner would lose it.
DONATION = "seat: 1\nscore: 9-6\nhand: 9C TC 9D TS QS\nupcard: JH\nbids: order"


def review(*hands, settings=QUICK):
    return review_game(Game(tuple(read(text)[0].hands[0] for text in hands)), settings)


def coaching(reviewed):
    (player,) = player_summaries(reviewed)
    return player.coaching.to_dict()


@pytest.fixture(scope="module")
def games():
    return review(*[MISSED] * 3), review(*[TAKEN] * 3)


def over(*reviews, ranks=None):
    totals = Totals()
    for place, reviewed in enumerate(reviews):
        totals.add(replace(reviewed, label=Label(f"Game {place + 1}", ranks[place] if ranks else place)))
    return totals.chosen.coaching.to_dict()


def test_one_error_is_a_slip_with_its_hand_lesson_and_drill():
    reviewed = review(TAKEN, MISSED)
    found, (error,) = coaching(reviewed), reviewed.hands[1].graded
    (leak,) = found["leaks"]
    assert leak["words"] == f"{error.loss:.2f} points lost. One slip in 2 chances."
    assert (leak["habit"], leak["trend"], found["habits"]) == (False, None, [])
    assert leak["lesson"] == error.lesson.to_dict()
    assert leak["drill"]["address"] == f"#quiz?lesson={error.lesson.id}"
    (spot,) = leak["hands"]
    assert spot["where"] == "Hand 2, round 1" and spot["text"].startswith(f"Ordering cost {error.loss:.2f} points")
    assert spot["scene"][0] == "First seat. Holding J♥ J♦ A♥ K♥ A♠, with Q♥ up."


def test_the_same_errors_are_a_habit_only_among_few_chances(games):
    missed, taken = games
    assert [(leak["errors"], leak["chances"]) for leak in coaching(missed)["habits"]] == [(3, 3)]
    diluted = over(missed, *[taken] * 5)
    assert (diluted["habits"], diluted["leaks"][0]["errors"], diluted["leaks"][0]["chances"]) == ([], 3, 18)


def test_a_habit_is_what_the_usual_rate_seldom_gives():
    for errors, chances in product(range(12), range(1, 40)):
        if errors <= chances:
            ways = sum(comb(chances, count) * 7 ** (chances - count) for count in range(errors, chances + 1))
            assert Rate(errors, chances).is_habit == (20 * ways <= 8**chances)
    assert Rate(5000, 20_000).is_habit and not Rate(1, 1).is_habit


def test_a_leak_shrinks_in_the_order_of_play_and_only_on_enough_evidence(games):
    missed, taken = games
    series = (missed, missed, taken, taken)
    (leak,) = over(*series)["leaks"]
    assert leak["trend"]["words"] == (
        "It is shrinking: 6 errors in 6 chances over the first 2 games, and 0 in 6 over the last 2 games."
    )
    assert {spot["where"][:12] for spot in over(taken, missed)["leaks"][0]["hands"]} == {"Game 2, hand"}
    assert over(*series, ranks=[3, 2, 1, 0])["leaks"][0]["trend"]["direction"] == "growing"
    assert over(missed, taken)["leaks"][0]["trend"]["direction"] is None
    unordered = over(*series, ranks=[None] * 4)
    assert unordered["leaks"][0]["trend"] is None and "name the files" in unordered["note"]


def test_a_steady_player_is_seldom_told_of_a_change():
    rng = random.Random(0)
    trends = [Trend.of([Rate(rng.random() < 0.3, 1) for _ in range(60)]) for _ in range(1000)]
    assert 0 < sum(trend.direction is not None for trend in trends) <= 50


def test_a_kept_game_adds_up_as_a_fresh_one_does(games):
    (player,) = player_summaries(games[0])
    kept = Coaching.from_sums(json.loads(json.dumps(player.coaching.sums())))
    assert kept.to_dict() == player.coaching.to_dict()


def test_a_sound_donation_is_praised_and_an_easy_loner_or_a_hinted_choice_is_not():
    found = coaching(review(TAKEN, DONATION, settings=Settings()))["praise"]
    assert (found["title"], found["where"]) == ("A sound donation", "Hand 2, round 1")
    assert "most often by passing" in found["text"] and found["scene"][0].startswith("First seat, ahead 9-6.")
    assert coaching(review(TAKEN, DONATION, settings=Settings(helped=frozenset({(2, 0)}))))["praise"] is None


def test_praise_is_the_same_however_the_hand_turned_out():
    lost, won = (
        coaching(review(f"{DONATION}\nresult: {result}", settings=Settings()))["praise"]
        for result in ("euchred", "made")
    )
    assert lost == won is not None


def test_praise_that_fresh_deals_do_not_bear_out_is_dropped():
    (move,) = review(MISSED).hands[0].graded
    order, alone = (move.decision.choice(bid) for bid in (Bid.ORDER, Bid.ORDER_ALONE))
    fluke = (replace(order, loss=0.0, popularity=0.4), replace(alone, loss=0.3, loss_error=0.1, popularity=0.6))
    lucky = replace(move, decision=replace(move.decision, choices=fluke))
    assert praise.merit(lucky.decision) > 0 and not lucky.is_unclear
    assert praise.best_of(praise.shortlist([lucky]), QUICK, default_engine()) is None


def named(*files, dates=None):
    (game,) = read(egn())
    dated = [replace(game, egn={"metadata": {"date": date}}) for date in dates or [None] * len(files)]
    found = labels([(replace(each, file=file), 0) for each, file in zip(dated, files, strict=True)])
    return [label.name for label in found], [label.rank for label in found]


def test_games_are_named_briefly_and_ordered_only_by_numbers_or_dates():
    assert named("/home/ann/game-10.txt", "/home/ann/game-9.egn") == (["game-10.txt", "game-9.egn"], [1, 0])
    assert named("/home/ann/may/a.txt", "/home/ann/june/a.txt") == (["may/a.txt", "june/a.txt"], [None, None])
    assert named("a.egn", "b.egn", dates=["2027-02-01T20:00", "2027-01-09"])[1] == [1, 0]
    assert named("a.egn", "b.egn", dates=["2/1/2027", "1/9/2027"])[1] == [None, None]
    assert named("a.egn") == ([""], [0])
    assert labels(numbered(read(egn()) * 2)) == [Label("Game 1", 0, 1), Label("Game 2", 1, 2)]
