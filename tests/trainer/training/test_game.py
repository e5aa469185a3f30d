from itertools import count

import pytest

from solver.game.actions import Bid
from solver.game.errors import IllegalError
from solver.game.position import Phase
from solver.game.rules import Rules
from solver.notation.handfile import parse, read_games
from solver.players.club import club
from trainer.progress import Progress
from trainer.training import game
from trainer.training.game import Status
from trainer.training.settings import Settings, Strength


def tables(progress, settings):
    """Every table of a game in which the club player takes the player's seat."""
    table = game.start(progress, settings)
    yield table
    while table.status is not Status.GAME_OVER:
        if table.status is Status.YOUR_TURN:
            table = game.act(progress, table.id, table.step, club(table.position, 0))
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
    (saved,) = read_games(game.record(progress, table.id))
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
        if (worst := game.hint(progress, table.id).choices[-1]).loss > 0.8:
            break
    stopped = game.act(progress, table.id, table.step, worst.action)
    assert (stopped.step, stopped.rethink.action) == (table.step, worst.action)
    assert game.current(Progress(), table.id) == stopped
    insisted = game.act(progress, table.id, table.step, worst.action)
    assert (insisted.position.actions[-1], insisted.rethink) == (worst.action, None)
    again = first_turn(progress, seed, tutor=True)
    assert game.act(progress, again.id, again.step, game.hint(progress, again.id).best.action).step == again.step + 1


@pytest.mark.parametrize("strength", Strength)
def test_each_strength_plays_a_legal_hand(progress, strength):
    table = next(t for t in tables(progress, Settings(strength, tutor=False, seed=4)) if t.status is Status.HAND_OVER)
    assert parse(table.file.read_text()).maker_tricks is not None
