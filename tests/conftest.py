import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def pytest_addoption(parser):
    parser.addoption(
        "--site", action="store_true", help="Run the browser tests on the static site, with its long ones."
    )
    parser.addoption("--long", action="store_true", help="Also run the tests marked long, for which CI has no time.")


def pytest_sessionstart(session):
    """Compile once here, rather than in every worker at the same time."""
    if not hasattr(session.config, "workerinput"):
        from solver.engine import default_engine
        from solver.game.rules import BRITISH

        default_engine().warm_up(print)
        if getattr(session.config.option, "numprocesses", None):
            default_engine().warm_up(print, BRITISH)


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not (item.config.getoption("--long") or item.config.getoption("--site")):
        pytest.skip("it runs with --long")


def pytest_collection_modifyitems(items):
    """Building the site is by far the longest step. Begun late, it would be left to finish alone."""
    items.sort(key=lambda item: "site_folder" not in item.fixturenames)


@pytest.fixture(scope="session")
def engine():
    from solver.engine import default_engine

    return default_engine()


@pytest.fixture
def played_at_random():
    """Deals a hand from a seed, and plays it to the end at random. It calls often enough to reach every turn."""
    from solver.game.actions import Bid
    from solver.game.game import deal
    from solver.game.position import Phase
    from tests.deals import random_rules

    def play(seed, rules=None, score=None):
        rng = random.Random(seed)
        rules = rules or random_rules(rng)
        position = deal(rng, rng.randrange(4), score, rules)
        while position.phase is not Phase.OVER:
            actions = position.legal_actions()
            position = position.apply(Bid.PASS if Bid.PASS in actions and rng.random() < 0.7 else rng.choice(actions))
        return position

    return play


@pytest.fixture
def shared():
    """Reference data that is kept beside the project, not in it."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the reference data is not here")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def euchre_home(tmp_path):
    """No test touches the player's own progress."""
    home = tmp_path / "euchre-home"
    with pytest.MonkeyPatch.context() as patch:  # not the fixture, which marks the tests that patch something
        patch.setenv("EUCHRE_HOME", str(home))
        yield home
