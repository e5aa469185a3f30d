import json
from itertools import islice

from typer.testing import CliRunner

from solver.analysis.analyze import HIDDEN_SHARE
from solver.game.position import Phase
from trainer.bench.figure import Figure
from trainer.bench.signature import signature
from trainer.bench.speed import practice as training
from trainer.cli.app import app

# Change this only with a change that is meant to alter answers, and docs/reference/performance.md with it.
SIGNATURE = "a80172ebbed9"


def test_the_signature_changes_only_with_behaviour(monkeypatch):
    (figure,) = json.loads(CliRunner().invoke(app, ["bench", "signature", "--json"]).stdout)["figures"]
    assert figure["value"] == SIGNATURE
    monkeypatch.setitem(HIDDEN_SHARE, Phase.PLAY, 0.1)
    assert figure["value"] != signature()


def test_the_training_area_waits_for_words_that_the_commands_print(monkeypatch):
    monkeypatch.setattr(training, "RUNS", 1)
    monkeypatch.setattr(training, "ANSWERS", 600)
    assert [figure.name for figure in islice(training.measure(), 2)] == [
        "first daily puzzle, whole process",
        "stats on 600 answers, whole process",
    ]


def test_a_missed_target_is_said():
    assert str(Figure("start", 0.4567, "s", at_most=0.3)) == "start: 0.457 s (at most 0.3: MISSED)"
    assert str(Figure("speed", 12345.6, "x", at_least=3)) == "speed: 12,346 x (at least 3)"
