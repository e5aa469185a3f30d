from datetime import datetime

import pytest

from trainer.practice import clock
from trainer.storage import Progress


@pytest.fixture
def progress():
    return Progress()


@pytest.fixture
def set_time(monkeypatch):
    def set_time(text):
        monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(text))

    set_time("2027-03-01T12:00-05:00")
    return set_time
