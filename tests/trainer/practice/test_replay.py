import pytest

from solver.game.cards import STANDARD_DECK
from solver.game.errors import IllegalError, InputError
from tests.trainer.cli.running import words
from tests.trainer.web.driving import start_with
from trainer.practice import stats
from trainer.practice.play import game, replay
from trainer.practice.play.game import Status
from trainer.wording import after_hand

# South picks up and discards as the test says.
DEAL = """dealer: S
score: 0-0
south: JH JD AH KH 9S
west: AS KS QS TC TD
north: AC KC QD TS 9D
east: AD KD QC 9C TH
upcard: QH
"""


def to_end_of_hand(progress, state, choose):
    while state.status is not Status.HAND_OVER:
        if state.status is Status.THEIR_TURN:
            state = game.advance(progress, state.id, state.step)
        else:
            state = game.act(progress, state.id, state.step, choose(state.position))
    return state


@pytest.fixture
def finished(progress, monkeypatch):
    """South picks up, throws the nine, and marches."""
    state = start_with(monkeypatch, progress, DEAL, tutor=False)
    return to_end_of_hand(progress, state, lambda at: at.legal_actions()[1 if at.contract is None else -1])


def played_out(again, engine, choose):
    while again.status is not Status.HAND_OVER:
        assert sum(map(bool, again.seen.hands)) == 1
        again = again.after([choose(again.position)]) if again.status is Status.YOUR_TURN else again.advanced(engine)
    return again


def test_every_card_is_shown_once(finished):
    assert after_hand.kitty(finished.position) == "Kitty: 9♥ J♠ J♣, and the discard 9♠."
    held = [card for seat in range(4) for card in after_hand.cards_played_with(finished.position, seat)]
    assert len({*held}) == len(held) == len(STANDARD_DECK) - 4


def test_the_same_choices_give_the_same_hand_and_others_change_nothing_stored(progress, finished, engine):
    start = replay.start(progress, finished.id, 1, 3)
    same = played_out(start, engine, lambda at: finished.position.actions[len(at.actions)])
    assert same.position.actions == finished.position.actions
    alone = played_out(start, engine, lambda at: at.legal_actions()[-1])
    assert (alone.position.points(game.PLAYER), alone.original.points(game.PLAYER)) == (4, 2)
    assert game.current(progress, finished.id) == finished
    assert stats.summarize(progress).answers == 0


def test_only_a_finished_hand_is_replayed_and_only_from_a_decision(progress, finished):
    with pytest.raises(InputError, match="no choice to make"):
        replay.start(progress, finished.id, 1, 0)
    with pytest.raises(IllegalError):
        replay.start(progress, finished.id, 1, 3).after([finished.position.upcard])
    game.advance(progress, finished.id, finished.step)
    with pytest.raises(InputError, match="no finished hand 2"):
        replay.start(progress, finished.id, 2, 3)


def test_a_replay_at_the_terminal(progress, finished):
    screen = words("play", input="r\n1\norder alone\n9S\n1\n1\n1\n1\nq\n")
    assert "West A♠ K♠ Q♠" in screen
    assert "Kitty: 9♥ J♠ J♣, and the discard 9♠." in screen
    assert "This time you scored 4 points. In the game you scored 2 points." in screen
    assert game.current(progress, finished.id) == finished
