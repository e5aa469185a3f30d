"""How many samples the sampler saves, for the same error in the gap between the two best choices."""

from collections.abc import Iterator
from statistics import geometric_mean

import numpy as np

from solver.analysis.effort import DEFAULT_EFFORT
from solver.analysis.judging import run_study
from solver.analysis.sampler import Plan, Sampler
from solver.analysis.sight import Sight
from solver.analysis.study import Effort, Study
from solver.analysis.tally import VALUE
from solver.engine import default_engine
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions

POSITIONS, SEEDS, SAMPLES = 24, 16, 512


def _plain_values(study: Study, pair: list[int], seed: int) -> list[float]:
    """From deals drawn one at a time and weighted, with no strata and no resampling."""
    sampler = Sampler(study.sight, seed)
    deals = sampler.draw(Plan(1), range(SAMPLES), literal=True)
    open_, hidden = (study.worth.values[o] for o in sampler.outcomes(deals, [study.actions[i] for i in pair], True))
    values = open_ + (study.hidden_share or 0) * (hidden - open_)
    return list(np.average(values, axis=0, weights=deals["weight"]))


def measure() -> Iterator[Figure]:
    separate, common, played, possible = [], [], 0, 0
    for position in decisions(POSITIONS, seed=1):
        sight = Sight(position, default_engine().model)
        study = run_study(sight, DEFAULT_EFFORT, SEEDS, None)
        played += int(study.tally.chunks.sum())
        possible += int(study.tally.chunks.max()) * len(sight.actions)
        pair = study.ranking()[:2]
        ours = np.array(
            [run_study(sight, Effort(SAMPLES), seed, None).tally.means[VALUE, pair] for seed in range(SEEDS)]
        )
        plain = np.array([_plain_values(study, pair, seed) for seed in range(SEEDS)])
        # An ending that is counted exactly has no error, and so no ratio.
        if (variance := np.var(ours[:, 0] - ours[:, 1])) > 1e-12 and np.var(plain[:, 0] - plain[:, 1]) > 1e-12:
            separate.append(plain.var(axis=0).sum() / variance)
            common.append(np.var(plain[:, 0] - plain[:, 1]) / variance)
    yield Figure("samples saved against plain deals for each choice", geometric_mean(separate), "x", at_least=2)
    yield Figure("samples saved against plain deals shared by the choices", geometric_mean(common), "x")
    yield Figure("further saving from dropping hopeless and touching choices", possible / played, "x")
