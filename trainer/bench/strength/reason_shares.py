"""Whether a reason's principle and its first figure carry most of the gap, on deals that it was not chosen on."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from solver.analysis.payoffs import Payoffs
from solver.engine import default_engine
from solver.explain.comparison import Comparison, Option
from solver.explain.lines import Deals, Line
from solver.explain.principles import PRINCIPLES
from solver.explain.trial import Depth, Trial
from solver.game.position import Position
from solver.native.records import Array
from solver.results import Choice, Decision

FRESH_DEALS, FRESH_SEED = 8192, 2718
# The words for each result, the more particular first. In the bidding, euchring them is a way to score two.
_PLAYED = {"march": "all five", "euchre": "euchred"}
_BIDDING = {
    "their loner": "one of them takes all five",
    "our loner": "one of you takes all five|picks it up alone",
    "two lost": "pass, they (score two|take all five)",
    "march": "all five|side scores two|(they|and) (are|is) euchred",
    "euchre": "euchred|makes? it|scores?",
}


class Shares(NamedTuple):
    """Of the gap on the fresh deals."""

    mechanism: float | None  # None if no principle is cited
    first_figure: float  # 0 if it is not for a result, or another result carries more


def shares(position: Position, decision: Decision, against: Choice, depth: Depth) -> Shares | None:
    """A hand told in part is filled in the likeliest way. None if that does not allow both choices."""
    engine = default_engine()
    view = engine.likeliest(position.view(position.turn), against.action)
    if not {decision.best.action, against.action} <= {*view.legal_actions()}:
        return None
    decision = replace(decision, exact=decision.exact and decision.completions == 1)
    payoffs = Payoffs.from_position(view, view.turn, engine.model)
    fresh = Trial(engine.model, view, decision, FRESH_SEED, depth).case(against, FRESH_DEALS)
    if (gap := fresh.chance(fresh.edge)) <= 0:
        return Shares(0.0 if against.principles else None, 0.0)
    parts = _parts(fresh, payoffs)
    part = parts.get(first_result(against.reason, is_bid=view.contract is None), 0.0)
    figure = part / gap * (part == max(parts.values()))
    if not against.principles:
        return Shares(None, figure)
    trial, carried = Trial(engine.model, view, decision, 0, depth), 0.0
    for count in trial.counts(against):
        case = _beside(trial, trial.case(against, count), fresh, payoffs)
        if found := PRINCIPLES[against.principles[0]].argue(case):
            carried = fresh.chance(fresh.edge * (found.mechanism[-len(fresh.edge) :] != 0)) / gap
            if case.first_sound(found):
                break
    return Shares(carried, figure)


def _beside(trial: Trial, case: Comparison, fresh: Comparison, payoffs: Payoffs) -> Comparison:
    """With the fresh deals after its own, at no weight. So a principle argues as it did, and marks them too."""
    samples = np.concatenate([case.deals.samples, fresh.deals.samples])
    samples["weight"][len(case.edge) :] = 0
    deals = Deals(trial.view, samples)

    def joined(own: Option, other: Option) -> Option:
        return own._replace(line=Line(deals, np.concatenate([own.line.endings, other.line.endings]), payoffs.values))

    best, rival = joined(case.best, fresh.best), joined(case.rival, fresh.rival)
    return replace(case, deals=deals, best=best, rival=rival, best_under=partial(trial.line, deals, best.choice.action))


def first_result(reason: str, is_bid: bool) -> str:
    """That of the first sentence with a figure, as far as its first figure or else as a whole. Empty if it has none."""
    figure = r"\d%|\d\.\d|every time|deal tried|hardly a trick"
    sentence = next((each for each in re.split(r"(?<=\.) ", reason) if re.search(figure, each)), "")
    for words in (re.split(figure, sentence)[0], sentence):
        for result, pattern in (_BIDDING if is_bid else _PLAYED).items():
            if re.search(pattern, words, re.IGNORECASE):
                return result
    return ""


def _parts(case: Comparison, payoffs: Payoffs) -> dict[str, float]:
    """The gap by result, counted deal by deal and apart from `Upshot`."""
    scene, scores = case.scene, np.unique(payoffs.scores[:-1], return_index=True)

    def worth(points: int) -> float:
        return float(np.interp(points, scores[0], payoffs.values[scores[1]]))

    is_open = scene.maker is None
    is_call_best = case.best.choice.action in scene.calls() and case.rival.choice.action not in scene.calls()
    is_lone_call = any(option.choice.action in scene.calls(alone=True) for option in (case.best, case.rival))

    def split(line: Line) -> dict[str, Array]:
        plain = worth(-1 if scene.is_defending else 1)
        low, high, lone = np.minimum(line.values, plain), np.maximum(line.values, plain), line.alone & line.march
        theirs = (line.values - worth(-2)) * (lone & line.calls(scene.them) & is_open)
        ours = (line.values - worth(2)) * (lone & line.calls(scene.us) & (is_open and not is_lone_call))
        lost = (np.minimum(line.values, worth(-1)) - theirs) * is_call_best
        euchre, march = (high, low) if scene.is_defending else (low - theirs - lost, high - ours)
        return {"euchre": euchre, "march": march, "two lost": lost, "their loner": theirs, "our loner": ours}

    best, rival = split(case.best.line), split(case.rival.line)
    return {result: case.chance(best[result] - rival[result]) for result in best}
