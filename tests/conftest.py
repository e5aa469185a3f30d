from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture
def shared():
    """Reference data that is kept beside the project, not in it."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the reference data is not here")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def euchre_home(tmp_path, monkeypatch):
    """No test touches the player's own progress."""
    home = tmp_path / "euchre-home"
    monkeypatch.setenv("EUCHRE_HOME", str(home))
    return home
