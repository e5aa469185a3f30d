import random
from itertools import count

import pytest

from solver.engine import default_engine
from solver.game.actions import Bid, action_from_code
from solver.game.errors import IllegalError
from solver.game.position import Phase, Position
from solver.game.rules import BRITISH, Rules
from solver.game.seats import EAST
from solver.notation.handfile.parser import parse, read_games
from solver.notation.words.cards import parse_card
from trainer.backup import merging, transfer
from trainer.practice.play import game, stored_game
from trainer.practice.play.game import Status
from trainer.practice.play.settings import Settings, Strength
from trainer.storage import Progress
from trainer.wording.practice import PASSED_FOR_YOU


def tables(progress, settings):
    """Every table of a game in which the club player takes the player's seat."""
    table = game.start(progress, settings)
    yield table
    while table.status is not Status.GAME_OVER:
        if table.status is Status.YOUR_TURN:
            table = game.act(progress, table.id, table.step, default_engine().player("club")(table.position, 0))
        else:
            table = game.advance(progress, table.id, table.step)
        yield table


def first_turn(progress, seed, tutor=False):
    return next(
        t for t in tables(progress, Settings(Strength.BEGINNER, tutor=tutor, seed=seed)) if t.status == "your-turn"
    )


def test_a_game_is_saved_as_it_goes_and_shows_no_hidden_card(progress):
    for table in tables(progress, Settings(Strength.BEGINNER, Rules(target=5, stick=False), tutor=False, seed=2)):
        assert table.settings.seed is None
        if table.position.phase is not Phase.OVER:
            assert table.position == table.position.view(game.PLAYER)
        if table.step % 7 == 0:
            assert game.latest(Progress()) == table
            assert parse(table.file.read_text()) == table.position
    (saved,) = read_games(game.hand_file(progress, table.id))
    assert saved.scores[-1] == table.score
    assert min(table.score) < 5 <= max(table.score)


def test_a_game_for_points_ends_after_eight_hands(progress):
    *_, last = tables(progress, Settings(Strength.BEGINNER, Rules(points=True, target=5), tutor=False, seed=1))
    assert last.hand_number == 8


def test_a_repeated_or_illegal_move_changes_nothing(progress):
    table = first_turn(progress, 1)
    with pytest.raises(IllegalError):
        game.act(progress, table.id, table.step, table.position.upcard if table.position.phase == "bid" else Bid.PASS)
    assert game.advance(progress, table.id, table.step) == table
    first, *_, other = table.position.legal_actions()
    after = game.act(progress, table.id, table.step, first)
    assert after.step == table.step + 1
    assert game.act(progress, table.id, table.step, other) == game.advance(progress, table.id, table.step) == after


def test_the_tutor_offers_one_rethink_before_a_blunder_and_lets_a_good_move_by(progress):
    for seed in count():
        table = first_turn(progress, seed, tutor=True)
        if (worst := game.advice(table.status, table.position).choices[-1]).loss > 0.8:
            break
    stopped = game.act(progress, table.id, table.step, worst.action)
    assert (stopped.step, stopped.rethink.action) == (table.step, worst.action)
    assert "(chance of winning " in stopped.rethink.words
    assert stopped.rethink.reason not in stopped.rethink.words
    assert game.current(progress, table.id).rethink == stopped.rethink
    assert game.current(Progress(), table.id) == stopped
    assert game.act(progress, table.id, table.step, worst.action, is_warned=False) == stopped
    insisted = game.act(progress, table.id, table.step, worst.action)
    assert (insisted.position.actions[-1], insisted.rethink) == (worst.action, None)
    again = first_turn(progress, seed, tutor=True)
    assert (
        game.act(progress, again.id, again.step, game.advice(again.status, again.position).best.action).step
        == again.step + 1
    )


@pytest.mark.parametrize("strength", Strength)
def test_each_strength_plays_a_legal_hand(progress, strength):
    table = next(t for t in tables(progress, Settings(strength, tutor=False, seed=4)) if t.status is Status.HAND_OVER)
    assert parse(table.file.read_text()).maker_tricks is not None


def deal_always(monkeypatch, hands, upcard="9H"):
    """Every deal gives these hands, from North to West."""

    cards = tuple(frozenset(map(parse_card, hand.split())) for hand in hands)

    def fixed(_rng, dealer, score, rules):
        return Position(dealer, parse_card(upcard), cards, score=score, rules=rules)

    monkeypatch.setattr(stored_game, "deal", fixed)


EAST_DEALS = next(seed for seed in count() if int(4 * random.Random(f"{seed}:0").random()) == EAST)


FARMER = ["AC KC QC JC AD", "KD QD JD AS KS", "9S TS 9C TC 9D", "QS JS QH KH TD"]  # the kitty is JH AH TH


def test_going_under_takes_the_kitty_and_survives_a_restart(progress, monkeypatch):
    deal_always(monkeypatch, FARMER)
    state = game.start(progress, Settings(Strength.BEGINNER, Rules(go_under=True), tutor=False, seed=EAST_DEALS))
    state = game.act(progress, state.id, state.step, action_from_code("under 9S TS 9C"))
    assert state.status is Status.YOUR_TURN
    assert state.position.held(game.PLAYER) == set(map(parse_card, ["TC", "9D", "JH", "AH", "TH"]))
    assert game.latest(Progress()) == state


def test_a_redeal_keeps_the_dealer_and_is_not_one_of_the_eight_hands(progress, monkeypatch):
    deal_always(monkeypatch, FARMER)
    state = game.start(
        progress, Settings(Strength.BEGINNER, Rules(farmer=True, points=True), tutor=False, seed=EAST_DEALS)
    )
    for _ in range(game.HANDS_FOR_POINTS):
        state = game.act(progress, state.id, state.step, Bid.REDEAL)
        assert (state.status, state.score) == (Status.HAND_OVER, (0, 0))
        state = game.advance(progress, state.id, state.step)
        assert state.position.dealer == EAST


@pytest.mark.parametrize(
    ("table", "players"),
    [
        ("", "intermediate players"),
        ("everyone club", "club players"),
        ("opponents club", "an intermediate partner and club opponents"),
        ("partner timid, W bold", "a timid partner and opponents who are bold (left) and intermediate (right)"),
    ],
)
def test_a_game_says_how_the_others_really_play(progress, table, players):
    assert game.start(progress, Settings(Strength.INTERMEDIATE, table=table)).terms == f"Game to 10, with {players}."


def test_the_game_last_played_is_the_one_that_reopens(progress):
    older, newer = first_turn(progress, 1), first_turn(progress, 2)
    assert game.latest(progress).id == newer.id
    game.act(progress, older.id, older.step, older.position.legal_actions()[0])
    assert game.latest(progress).id == older.id
    assert [past.id for past in game.history(progress, 5)] == [newer.id, older.id]


def test_a_hint_is_noted_so_that_the_review_gives_no_praise_for_it(progress):
    state = first_turn(progress, 1)
    assert game.helped(progress, state.id) == set()
    game.hint(progress, state)
    assert game.helped(progress, state.id) == {(1, len(state.position.actions))}


def until_south(progress, rules, seed=EAST_DEALS):
    state = game.start(progress, Settings(Strength.BEGINNER, rules, tutor=False, seed=seed))
    while state.status is Status.THEIR_TURN:
        state = game.advance(progress, state.id, state.step)
    return state


@pytest.mark.parametrize(
    ("south", "is_asked"), [("9S TS 9C TC 9D", False), ("9S TS 9C TC QS", True), ("JC 9D TH 9H TC", True)]
)
def test_a_turned_joker_is_told_and_a_hopeless_hand_is_not_asked_to_play_alone(progress, monkeypatch, south, is_asked):
    deal_always(monkeypatch, ["AC KC QC JH AD", "KD QD JD AS KS", south, "AH JS QH KH TD"], "B")
    state = until_south(progress, BRITISH)
    assert state.notices[0] == "East turned up the joker, named spades unseen, and must take it. Nobody else bids."
    assert (state.position.is_answering, PASSED_FOR_YOU not in state.notices) == (is_asked, is_asked)


@pytest.mark.parametrize("rules", [BRITISH, Rules(notrump=True, call_for_best=True, cards=32)])
def test_a_game_of_another_euchre_is_saved_as_it_goes_and_can_be_carried_on_elsewhere(progress, tmp_path, rules):
    for table in tables(progress, Settings(Strength.BEGINNER, rules, tutor=False, seed=3)):
        assert table.position.phase is Phase.OVER or table.position == table.position.view(game.PLAYER)
        assert parse(table.file.read_text()) == table.position
        if table.hand_number == 3:
            break
    merging.merge(
        elsewhere := Progress(tmp_path / "elsewhere"), transfer.unpack(transfer.pack(transfer.take_copy(progress)))
    )
    assert game.hand_file(elsewhere, 1) == game.hand_file(progress, table.id)
