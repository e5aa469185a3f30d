"""Gives a verdict its reasons: the idea, the facts that bear it out, what it comes to, and when it would not hold."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from solver.analysis.view import own_view
from solver.explain.exceptions import exception
from solver.explain.in_part import Instances, instances
from solver.explain.reasons import by_figures, is_behind, is_down_to_score, margin, reason, rival, upshot
from solver.explain.trial import BRIEF, Depth, Finding, Trial
from solver.game.actions import is_card
from solver.game.position import Position
from solver.model.model import Model
from solver.results import Choice, Decision
from solver.support.numbers import whole
from solver.support.thread_pool import side_by_side
from solver.support.workers import thread_count


def with_reasons(
    model: Model, position: Position, decision: Decision, seed: int, depth: Depth, threads: int | None = 1
) -> Decision:
    seed, threads, is_brief = whole(seed, "seed"), thread_count(threads), depth is BRIEF
    choices = {choice.action: replace(choice, reason="", principles=()) for choice in decision.choices}
    decision = replace(decision, choices=tuple(choices.values()))
    first = rival(decision, decision.played)
    wrong = [choice for choice in ([first] if is_brief else decision.choices) if is_behind(choice)]
    # The open-card engine's verdict is not about lines played with the cards hidden.
    if wrong and decision.best.hidden_points is not None:
        trial = _trial(model, own_view(position), decision, seed, depth, threads)
        jobs: list[Callable[[], Any]] = [partial(trial.argue_all, wrong)]
        if first in wrong and not is_brief and isinstance(trial, Trial):
            jobs.append(partial(exception, trial.view, trial.scene, decision.best, first, seed, threads))
        findings, *unless = side_by_side(jobs, threads)
        for choice, finding in zip(wrong, findings, strict=True):
            text = " ".join([_told(decision, choice, finding), *(unless if choice is first else [])]).strip()
            cited = (finding.principle.id,) if finding.principle else ()
            choices[choice.action] = replace(choice, reason=text, principles=cited)
    decision = replace(decision, choices=tuple(choices.values()))
    return replace(decision, reason=reason(decision, first.action), principles=choices[first.action].principles)


def _trial(
    model: Model, seen: Position, decision: Decision, seed: int, depth: Depth, threads: int
) -> Trial | Instances:
    if not seen.is_told_in_full(seen.turn):
        found = instances(model, seen, decision, seed, 3 if depth is BRIEF else 5)
        if decision.completions > 1 or not found:
            return Instances(model, decision, found, seed)
        seen = found[0].position
    return Trial(model, seen, decision, seed, depth, threads)


def _told(decision: Decision, other: Choice, finding: Finding) -> str:
    if not finding.facts:
        return by_figures(decision, other)
    name, is_partial = f"{finding.principle.name}." if finding.principle else "", decision.completions > 1
    result = upshot(decision, other) if is_card(other.action) else ""
    if not result and (is_partial or (decision.objective != "points" and is_down_to_score(decision, other))):
        result = margin(decision, other)
    # The facts of a hand told in part are those of an example, so they come after what holds on the whole.
    return " ".join(filter(None, [name, *([result, finding.facts] if is_partial else [finding.facts, result])]))
