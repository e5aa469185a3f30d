import json
import random
from dataclasses import replace

import pytest

from solver import parse
from solver.engine import default_engine
from solver.explain.themes import Theme
from solver.game.actions import action_code
from solver.game.position import Phase
from solver.game.seats import EAST, NORTH, SEATS, SOUTH, WEST
from solver.notation.egn.writer import write_egn
from solver.notation.reader import read
from solver.notation.record import Game
from solver.notation.words.seats import SeatName
from solver.results import Grade
from tests.records import DEAL, PLAYED, TRICKS, egn, egn_deal, play_on, random_game
from trainer.review.annotate import annotated_egn
from trainer.review.copies import originals
from trainer.review.grading import list_moves, review_game
from trainer.review.hindsight import look_back, with_grade
from trainer.review.settings import Settings
from trainer.review.summary import Totals, game_document, player_summaries, side_summaries

QUICK = Settings(samples=64)
# South passes up a certain lone march, twice.
TIMID = "seat: 4\nhand: JH JD AH KH AS\nupcard: QH\nrules: no-stick\nbids: p p p p p p p p"


def review(text, settings=QUICK):
    return review_game(read(text)[0], settings)


def verdicts(reviewed, seat):
    return [move.decision for hand in reviewed.hands for move in hand.graded if move.seat == seat]


def test_every_unforced_decision_is_graded_and_no_other():
    (hand,) = review(PLAYED).hands
    unforced = [action for position, action in parse(PLAYED).history() if len(position.legal_actions()) > 1]
    assert [move.decision.played for move in hand.graded] == unforced
    assert len(unforced) < len(hand.moves)
    assert hand.result == "West picked up K♠. A march: 2 points to East-West."


def test_a_plain_blunder_is_found_explained_and_tagged():
    reviewed = review(TIMID)
    (south,) = player_summaries(reviewed)
    worst = south.costliest[0].move
    assert (worst.grade, worst.moment, action_code(worst.decision.best.action)) == (
        Grade.BLUNDER,
        "round 1",
        "order alone",
    )
    assert Theme.MISSED_LONER in worst.themes and worst.why
    assert south.lost_bidding > 3 and south.lost_play == 0
    assert south.error_rate == pytest.approx(south.lost_bidding / 2)
    assert json.loads(annotated_egn(reviewed))["deals"][0]["phases"][0]["callAnnotations"]["3"][0].startswith("[??] ")


@pytest.mark.parametrize("seat", SEATS)
def test_grades_ignore_unseen_cards_and_later_play(seat):
    rng = random.Random(seat)
    position = parse(PLAYED)
    cut = position.rewind(len(position.actions) - len(position.plays) + 6)
    # Deal the cards that the seat has not seen afresh, until the record so far still holds.
    while True:
        fixed = [cut.hands[other] if other == seat else cut.hands[other] & {*cut.plays, cut.discard} for other in SEATS]
        free = [card for card in cut.rules.deck if card != cut.upcard and not any(card in hand for hand in fixed)]
        rng.shuffle(free)
        other = replace(cut, hands=tuple(hand | {free.pop() for _ in range(5 - len(hand))} for hand in fixed))
        if all(action in before.legal_actions() for before, action in other.history()):
            break
    other = play_on(rng, other)
    assert other.hands != position.hands and other.plays != position.plays
    settings = replace(QUICK, seat=SeatName(seat))
    early, first, second = (
        verdicts(review_game(Game.from_positions([p]), settings), seat) for p in (cut, position, other)
    )
    assert early and first[: len(early)] == early == second[: len(early)]


def test_grades_do_not_depend_on_threads_or_on_who_else_is_graded():
    alone, together = (review(egn(), replace(QUICK, threads=threads)) for threads in (1, 3))
    narrowed = review(egn(), replace(QUICK, player="player 2"))
    assert game_document(alone) == game_document(together)
    assert [move.decision for move in narrowed.hands[0].graded] == verdicts(alone, EAST)
    assert side_summaries(narrowed) == []


def test_an_unknown_discard_is_said_and_the_rest_is_graded():
    reviewed = review(egn())
    assert [decision.kind for decision in verdicts(reviewed, WEST)][:2] == [Phase.BID, Phase.PLAY]
    assert "one card unknown" in reviewed.hands[0].notes[0]
    assert reviewed.hands[0].hindsight is not None


def test_a_partner_who_sat_out_is_not_graded():
    tricks = ["AC TC KS", "AS 9S QD", "JC QC KC", "QH TH KH", "AH 9H KD"]
    (hand,) = review(egn(egn_deal(tricks=tricks, isAlone=True))).hands
    assert {move.seat for move in hand.graded} == {NORTH, SOUTH, WEST}
    assert "too little of their hand: Player 2" in hand.notes[0]


def test_a_renege_is_scored_and_only_what_came_before_is_graded():
    tricks = [TRICKS[0], "AS 9S 9D QD", *TRICKS[2:4], "TS AH JC QC"]
    reviewed = review(egn(egn_deal(tricks=tricks)))
    found = game_document(reviewed)["hands"][0]
    assert found["renege"].items() >= {"seat": "E", "trick": 2, "played": "9D", "held": "JS"}.items()
    assert (found["maker_tricks"], reviewed.score) == (None, (4, 0))
    assert max(decision["move"] for decision in found["decisions"]) < 11
    assert "typo" in found["notes"][0]
    assert [(side.skill, side.luck) for side in side_summaries(reviewed)] == [(4, 0), (-4, 0)]


def test_hindsight_marks_the_card_that_turned_the_hand():
    # West leads a small heart before cashing the left bower, and East throws a diamond on it.
    position = parse(f"{DEAL}bids: p p p order\ndiscard: TD\nplay: {TRICKS[0]}, {TRICKS[1]}, 9H TH 9D KH")
    moves = list_moves(Game.from_positions([position]).hands[0])
    found = look_back(moves, "NESW", default_engine())
    assert (action_code(moves[found.move].action), action_code(found.better), found.cost) == ("9D", "JS", 1)
    assert not found.bad_luck

    graded = review_game(Game.from_positions([position]), QUICK).hands[0].moves[found.move]
    excused = replace(
        graded.decision, choices=tuple(replace(c, loss=0.0, loss_error=0.0) for c in graded.decision.choices)
    )
    moves[found.move] = replace(graded, decision=excused)
    assert "only bad luck" in with_grade(found, moves).text
    rough = replace(excused, choices=tuple(replace(c, loss_error=0.5) for c in excused.choices))
    moves[found.move] = replace(graded, decision=rough)
    assert not with_grade(found, moves).bad_luck
    assert look_back(list_moves(Game.from_positions([position.view(EAST)]).hands[0]), "NESW", default_engine()) is None


def test_a_result_splits_into_skill_and_luck_and_totals_add_up():
    reviewed = review_game(random_game(5, most=2), QUICK)
    lost = [player.lost_bidding + player.lost_play for player in player_summaries(reviewed)]
    ours, theirs = side_summaries(reviewed)
    assert ours.result == reviewed.score[0] - reviewed.score[1] == -theirs.result
    assert ours.skill == pytest.approx(lost[EAST] + lost[WEST] - lost[NORTH] - lost[SOUTH])
    assert ours.skill + ours.luck == pytest.approx(ours.result)

    totals = Totals()
    totals.add(reviewed)
    totals.add(replace(reviewed, game=replace(reviewed.game, players=("east", "north", "A", "B"))))
    north = next(player for player in totals.players if player.name == "North")
    assert (north.games, north.lost_bidding + north.lost_play) == (2, pytest.approx(lost[NORTH] + lost[EAST]))
    assert len(north.costliest) <= 3
    for _ in range(2):
        totals.add(reviewed)
    for once in player_summaries(reviewed)[SOUTH:]:
        thrice = next(player for player in totals.players if player.name == once.name)
        assert (thrice.lost_bidding, thrice.lost_play) == pytest.approx((3 * once.lost_bidding, 3 * once.lost_play))


def test_the_chance_of_winning_after_a_hand_is_that_before_the_next():
    first, second = review_game(random_game(5, most=2), Settings(samples=1)).hands
    assert first.win_before != first.win_after == second.win_before


def test_progress_runs_to_the_end_and_can_cancel():
    seen = []
    review_game(read(TIMID)[0], QUICK, seen.append)
    assert seen == [0.5, 1.0]

    def cancel(_):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        review_game(read(PLAYED)[0], QUICK, cancel)


def test_a_mistake_that_few_samples_cannot_show_is_unclear_and_never_sound():
    game = random_game(5, most=2)
    full, few = (review_game(game, Settings(samples=samples)) for samples in (None, 16))
    pairs = [pair for a, b in zip(full.hands, few.hands, strict=True) for pair in zip(a.graded, b.graded, strict=True)]
    missed = [rough for move, rough in pairs if move.grade.is_serious and not rough.is_error]
    assert missed and all(move.is_unclear for move in missed)
    assert not any(move.is_unclear for move, _ in pairs)
    players = game_document(few)["players"]
    assert sum(player["unclear"] for player in players) == sum(rough.is_unclear for _, rough in pairs)
    assert all(sum(player["grades"].values()) + player["unclear"] == player["decisions"] for player in players)


def test_a_copy_is_known_in_another_format_and_a_different_game_is_none():
    told_in_part = [TIMID.replace("KH AS", cards) for cards in ("xC xC", "xS xS", "? ?")]
    told_in_part += [f"{DEAL}bids: p p p order\ndiscard: {card}" for card in ("TD", "9H")]
    games = [*map(random_game, range(4)), *(read(text)[0] for text in (PLAYED, egn(), TIMID, *told_in_part))]
    copies = [read(write_egn(game), "copy.egn")[0] for game in games]
    assert originals(games + copies) == {
        place: ["The same game is in copy.egn, and is counted once."] for place in range(len(games))
    }
