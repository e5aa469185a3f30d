"""When sampling stops, and that going on in rounds adds only fresh deals."""

from types import SimpleNamespace

import numpy as np
import pytest

import solver
from solver.analysis.analyze import Options, simulate
from solver.analysis.simulation import Effort
from solver.analysis.stopping import until_graded, until_known
from solver.analysis.view import View
from solver.game.actions import Bid

CLOSE_BID = "seat: 2\nhand: AH TH KC 9S TD\nupcard: KH\n"


def sampled(engine, text, effort, seed=0):
    return simulate(View(solver.parse(text), engine.model), effort, Options(seed=seed, threads=1))


@pytest.mark.parametrize("text", [CLOSE_BID, "seat: 1\nhand: JC 9S TH QD AD\nupcard: QS\nbids: p p p order"])
def test_it_stops_once_each_rival_is_clearly_behind_or_its_gap_is_known(engine, text):
    precision, most = 0.04, 32_768
    runs = [sampled(engine, text, Effort(128, most, until_known(precision)), seed) for seed in range(4)]
    assert 128 < max(run.samples for run in runs) < most / 2
    for run in runs:
        losses, errors = run.losses()
        assert ((losses > 1.5 * errors) | (errors < 1.01 * precision)).all()


@pytest.mark.parametrize(
    ("loss", "gap", "error", "goes_on"),
    [
        pytest.param(0, -0.5, 0.2, False, id="clearly the best"),
        pytest.param(0, -0.02, 0.1, True, id="may be an inaccuracy"),
        pytest.param(0, -0.02, 0.03, False, id="close, but known well"),
        pytest.param(0.17, 0.17, 0.1, True, id="a mistake, or an inaccuracy"),
        pytest.param(0.27, 0.27, 0.1, False, id="clearly a mistake"),
        pytest.param(0.36, 0.36, 0.15, True, id="a mistake, or a blunder"),
        pytest.param(1.0, 1.0, 0.5, False, id="clearly a blunder"),
    ],
)
def test_grading_goes_on_while_the_grade_is_in_doubt(loss, gap, error, goes_on):
    """The pass was played, and its one rival is `gap` ahead, give or take `error`."""
    losses, errors = np.array([loss, loss - gap]), np.array([0, error])
    simulation = SimpleNamespace(
        groups=[[Bid.PASS], [Bid.ORDER]],
        losses=lambda: (losses, errors),
        ranking=lambda: losses.argsort(),
        tally=SimpleNamespace(sampling_errors=lambda *_: errors),
    )
    assert (until_graded(Bid.PASS, simulation).max() > 1) == goes_on


def test_many_rounds_draw_the_same_deals_as_few(engine):
    def never(run):
        return np.full(len(run.actions), 100.0)

    at_once, in_rounds = (sampled(engine, CLOSE_BID, Effort(least, 4096, never)) for least in (4096, 512))
    assert in_rounds.samples == at_once.samples
    assert in_rounds.tally.means == pytest.approx(at_once.tally.means)


def test_only_a_sample_that_was_cut_short_is_called_small(engine):
    position = solver.parse("seat: 1\nhand: JS JC AS KS AH\nupcard: QS\nbids: p order")
    settled, cut_short = (engine.grade(position, position.legal_actions()[0], samples) for samples in (None, 96))
    assert max(settled.effective_samples, cut_short.effective_samples) < 100
    assert (settled.notes, cut_short.notes) == ((), ("Take this with care: the sample is small.",))
