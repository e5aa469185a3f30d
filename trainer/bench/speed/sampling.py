"""How many samples the sampler saves, for the same error in the gap between the two best choices."""

from collections.abc import Iterator
from statistics import geometric_mean

import numpy as np

from solver.analysis import play
from solver.analysis.analyze import Options, simulate
from solver.analysis.simulation import Effort, Simulation
from solver.analysis.stopping import DEFAULT_EFFORT
from solver.analysis.tally import VALUE
from solver.analysis.view import View
from solver.analysis.weights import Plan, Sampler
from solver.engine import default_engine
from trainer.bench.figure import Figure
from trainer.bench.positions import decisions

POSITIONS, SEEDS, SAMPLES = 24, 16, 512


def _plain_values(simulation: Simulation, pair: list[int], seed: int) -> list[float]:
    """From deals drawn one at a time and weighted, with no strata and no resampling."""
    sampler = Sampler(simulation.view, seed)
    deals = sampler.draw(Plan(1), range(SAMPLES), literal=True)
    open_, hidden = (
        simulation.payoffs.values[o] for o in play.outcomes(sampler, deals, [simulation.actions[i] for i in pair], True)
    )
    values = open_ + (simulation.hidden_share or 0) * (hidden - open_)
    return list(np.average(values, axis=0, weights=deals["weight"]))


def measure() -> Iterator[Figure]:
    separate, common, played, possible = [], [], 0, 0
    for position in decisions(POSITIONS, seed=1):
        view = View(position, default_engine().model)
        simulation = simulate(view, DEFAULT_EFFORT, Options(seed=SEEDS))
        played += int(simulation.tally.chunks.sum())
        possible += int(simulation.tally.chunks.max()) * len(view.actions)
        pair = simulation.ranking()[:2]
        ours = np.array(
            [simulate(view, Effort(SAMPLES), Options(seed=seed)).tally.means[VALUE, pair] for seed in range(SEEDS)]
        )
        plain = np.array([_plain_values(simulation, pair, seed) for seed in range(SEEDS)])
        # An ending that is counted exactly has no error, and so no ratio.
        if (variance := np.var(ours[:, 0] - ours[:, 1])) > 1e-12 and np.var(plain[:, 0] - plain[:, 1]) > 1e-12:
            separate.append(plain.var(axis=0).sum() / variance)
            common.append(np.var(plain[:, 0] - plain[:, 1]) / variance)
    yield Figure("samples saved against plain deals for each choice", geometric_mean(separate), "x", at_least=2)
    yield Figure("samples saved against plain deals shared by the choices", geometric_mean(common), "x")
    yield Figure("further saving from dropping hopeless and touching choices", possible / played, "x")
