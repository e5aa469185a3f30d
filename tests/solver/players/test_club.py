from hypothesis import given, settings
from hypothesis import strategies as st

from solver.game.actions import Under
from tests.solver.players.plain_club import club


@settings(max_examples=150)
@given(seed=st.integers(0, 10**9))
def test_the_club_player_follows_its_rules_of_thumb(engine, played_at_random, seed):
    for position, _ in played_at_random(seed).history():
        action, plain = engine.player("club")(position, 0), club(position, 0)
        assert isinstance(action, Under) if isinstance(plain, Under) else action == plain
