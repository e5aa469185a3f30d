"""Gives a verdict its reasons: the idea, the facts that bear it out, what it comes to, and when it would not hold."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from solver.analysis.payoffs import Payoffs
from solver.analysis.play import Played
from solver.analysis.view import own_view
from solver.explain.exceptions import exception
from solver.explain.figures import counted_in_full, in_prose
from solver.explain.in_part import Instances, instances
from solver.explain.reasons import is_behind, is_down_to_score, is_made_equal, made_equal, margin, reason, rival
from solver.explain.scene import Scene
from solver.explain.trial import BRIEF, Depth, Finding, Trial, upshot
from solver.explain.upshot import Result, Upshot
from solver.game.actions import Bid
from solver.game.position import Position
from solver.model.model import Model
from solver.results import Choice, Decision
from solver.support.numbers import whole
from solver.support.thread_pool import side_by_side
from solver.support.workers import thread_count


def with_reasons(
    model: Model,
    position: Position,
    decision: Decision,
    seed: int,
    depth: Depth,
    threads: int | None = 1,
    played: Played | None = None,
) -> Decision:
    """`played` has the first of the usual deals for this seed, if they are at hand."""
    seed, threads, is_brief = whole(seed, "seed"), thread_count(threads), depth is BRIEF
    choices = {choice.action: replace(choice, reason="", principles=()) for choice in decision.choices}
    decision = replace(decision, choices=tuple(choices.values()))
    first = rival(decision, decision.played)
    wrong = [choice for choice in ([first] if is_brief else decision.choices) if is_behind(choice)]
    # The open-card engine's verdict is not about lines played with the cards hidden.
    if wrong and decision.best.hidden_points is not None:
        trial = _trial(model, seen := own_view(position), decision, seed, depth, threads)
        if played and isinstance(trial, Trial):
            trial.begin_with(played)
        scene = trial.scene if isinstance(trial, Trial) else Scene(seen)
        told = partial(_told, scene, Payoffs.from_position(seen, seen.turn, model), decision)
        jobs: list[Callable[[], Any]] = [partial(trial.argue_all, wrong)]
        if first in wrong and not is_brief and isinstance(trial, Trial):
            jobs.append(partial(exception, trial.view, trial.scene, decision.best, first, seed, threads))
        findings, *unless = side_by_side(jobs, threads)
        for choice, finding in zip(wrong, findings, strict=True):
            text = " ".join([told(choice, finding), *(unless if choice is first else [])]).strip()
            cited = (finding.principle.id,) if finding.principle else ()
            choices[choice.action] = replace(choice, reason=in_prose(text, seen), principles=cited)
    for choice in filter(partial(is_made_equal, decision), decision.choices):
        why = _needless(Scene(position), decision.best, choice)
        choices[choice.action] = replace(choice, reason=in_prose(made_equal(decision, choice, why), position))
    decision = replace(decision, choices=tuple(choices.values()))
    text = in_prose(reason(decision, first.action), position)
    return replace(decision, reason=text, principles=choices[first.action].principles)


def _trial(
    model: Model, seen: Position, decision: Decision, seed: int, depth: Depth, threads: int
) -> Trial | Instances:
    if not seen.is_told_in_full(seen.turn):
        found = instances(model, seen, decision, seed, 3 if depth is BRIEF else 5)
        if decision.completions > 1 or not found:
            return Instances(model, decision, found, seed, threads)
        seen = found[0].position
    return Trial(model, seen, decision, seed, depth, threads)


def _told(scene: Scene, payoffs: Payoffs, decision: Decision, other: Choice, finding: Finding) -> str:
    """The first figure is for the result that carries most of the gap."""
    is_whole = scene.position.is_told_in_full(scene.seat)
    results = upshot(scene, payoffs, decision.best, other, scene.sure_tricks(decision.best.action) if is_whole else 0)
    told = results.text(finding.results) if decision.is_like_for_like(other) else ""
    is_by_score = decision.objective != "points" and is_down_to_score(decision, other)
    stake = _stake(scene, results) * is_by_score
    needs_margin = not told or (is_by_score and not stake and other.points > decision.best.points)
    heading, total = f"{finding.heading}." * bool(finding.heading), margin(decision, other) * needs_margin
    # The facts of a hand told in part are those of an example, so they come after what holds on the whole.
    parts = [told, total, finding.facts] if decision.completions > 1 else [told, finding.facts, total]
    text = " ".join(filter(None, [heading, finding.opening, stake, *parts]))
    return counted_in_full(text) if decision.exact and decision.completions == 1 else text


def _needless(scene: Scene, best: Choice, other: Choice) -> str:
    """Why the points between two equal choices do not count, where the score alone shows it."""
    if min(sum(best.ours), sum(other.ours)) > 0.99 and scene.we_need <= 2:
        return f"{'one point wins' if scene.we_need == 1 else 'two points win'} the game either way"
    if scene.is_defending and scene.they_need == 1:
        return "they need only one point, so stopping all five gains nothing"
    return ""


def _stake(scene: Scene, results: Upshot) -> str:
    """How the score changes what a card is played for."""
    if scene.maker is None:
        return ""
    needs, others = (scene.they_need, scene.we_need) if scene.is_defending else (scene.we_need, scene.they_need)
    if needs == 1:
        return "They need one point, so only a euchre helps." if scene.is_defending else "One point wins the game."
    if results.chief is Result.EUCHRE:
        return f"A euchre {'wins' if scene.is_defending else 'loses'} the game." * (others <= 2)
    is_alone = scene.is_alone or results.best.action is Bid.ORDER_ALONE
    is_game = needs <= (scene.position.rules.loner_march if is_alone else 2)
    return f"All five tricks would win {'them ' * scene.is_defending}the game." * is_game
