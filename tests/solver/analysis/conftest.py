import pytest


@pytest.fixture
def few_deals(monkeypatch):
    """For a test of counts and certainties, which owe nothing to how many deals are weighed."""
    monkeypatch.setattr("solver.analysis.reading.odds.ENOUGH", 100)
    monkeypatch.setattr("solver.analysis.reading.clues.ENOUGH", 100)
    monkeypatch.setattr("solver.analysis.reading.weighed.MOST_DRAWS", 12_000)
