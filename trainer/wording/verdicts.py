"""A verdict in words. The terminal and the page both draw `verdict_json`, and word nothing of it themselves."""

from collections.abc import Sequence
from typing import Any

from solver.explain import in_prose, reason
from solver.game.cards import JOKER, card_label
from solver.game.position import Phase, Position
from solver.results import MOST_COUNTED, Chances, Choice, Decision, Grade
from solver.support.words import capitalised, percent, the_card
from trainer.wording.hands import choice_label, spoken
from trainer.wording.numbers import counted, signed

NOTHING_GRADED = "No decision could be graded: that needs most of a player's cards, listed or played."
LOSS_SCALE = "With a score, a loss is the chance of winning given up, on a scale of points."
_RANKINGS = {
    "win": "Ranked by loss: the chance of winning the game given up, on a scale of points.",
    "total": "Ranked by loss: the points given up from your side's final total.",
}
_DOUBTS = {"unsettled": "it depends on the missing cards", "unclear": "too few samples to tell"}
FITTED = "a model fitted to 14 games"  # a choice's popularity is no survey
_LONGEST_HEADLINE = 40  # characters: ten ways of going under can tie


def verdict_json(position: Position, decision: Decision, is_unclear: bool = False) -> dict[str, Any]:
    """The decision's JSON, with its words and its figures as shown. `is_unclear` is of the choice played."""
    verdict = decision.to_dict()
    for choice, shown in zip(decision.choices, verdict["choices"], strict=True):
        label = f"the {choice.name}" if choice.name else choice_label(position, choice.action)
        shown |= {"label": label, "cost": cost(decision, choice), "brief_cost": brief_cost(decision, choice)}
        shown["words"] = _choice_words(decision, choice, label, is_unclear and choice.action == decision.played)
    best = [shown["label"] for shown in verdict["choices"] if shown["grade"] == Grade.BEST]
    words = {"reason": in_prose(why(decision), position), "basis": basis(decision), "averaged": averaged(decision)}
    return verdict | words | {"headline": _headline(decision, best)}


def _headline(decision: Decision, best: list[str]) -> str:
    if len(best) == len(decision.choices):
        return "No choice is clearly better" if best[1:] else f"{best[0]} is the only choice"
    verb = {Phase.BID: "", Phase.EXCHANGE: "Pass "}.get(decision.kind, f"{decision.kind.capitalize()} ")
    best = [the_card(JOKER) if label == card_label(JOKER) else label for label in best]
    first, others = verb + best[0], [label if verb else label[0].lower() + label[1:] for label in best[1:]]
    whole = " or ".join([first, *others])
    return (
        f"{first} (tied with {counted(len(others), 'other')})" if others and len(whole) > _LONGEST_HEADLINE else whole
    )


def _choice_words(decision: Decision, choice: Choice, label: str, is_unclear: bool) -> dict[str, Any]:
    """What does not apply is empty. `judgement` is for when this choice is the one played."""
    doubt = doubt_about(choice, is_unclear)
    grade = "tied best" if choice.is_best and len(decision.best_actions) > 1 else choice.grade.value
    caveat = "unsettled" if choice.is_unsettled else "style" * (choice.is_style and not choice.is_best)
    judgement = f": {_DOUBTS[doubt]}" if doubt else "" if choice.is_best else f" cost {cost(decision, choice)}"
    goals = {"win": (percent(choice.win or 0, 1), "to win"), "total": (f"{choice.total or 0:.2f}", "final total")}
    goal, goal_name = goals.get(decision.objective, ("", ""))
    best_in = percent(choice.best_in) * (decision.completions > 1)
    details = [_as_makers("we", choice.ours), _as_makers("they", choice.theirs)]
    if len(decision.choices) > 1 and choice.popularity is not None:
        source = f", by {FITTED}" * (choice is decision.choices[0])
        details.append(f"an estimated {percent(choice.popularity)} of strong players choose it{source}")
    remarks = {
        "a matter of style": choice.is_style,
        "depends on the missing cards": choice.is_unsettled,
    }
    return {
        "grade": grade,
        "mark": caveat if caveat and grade != "tied best" else grade,  # the grade and the remarks, in a word
        "remarks": [remark for remark, holds in remarks.items() if holds],
        "doubt": doubt,
        "judgement": label + judgement,
        "loss": f"{choice.loss:.2f}",
        "points": signed(choice.points),
        "error": f"±{choice.points_error:.2f}",
        "goal": goal,
        "goal_line": goal and f"{goal} {goal_name}",
        "best_in": best_in,
        "best_in_line": best_in and f"Best for {best_in} of the possible cards",
        "ours": [*map(percent, choice.ours)],
        "theirs": [*map(percent, choice.theirs)],
        "theirs_line": details[1],
        "details": [capitalised(line) for line in details if line],
    }


def doubt_about(choice: Choice, is_unclear: bool) -> str:
    """The word that stands in place of a grade which could not be told."""
    return "unsettled" if choice.is_unsettled else "unclear" * is_unclear


def _as_makers(side: str, chances: Chances) -> str:
    march, point, euchred = map(percent, chances)
    return f"{side} march {march}, make a point {point}, are euchred {euchred}" * (sum(chances) >= 0.005)


def at_least(loss: str, unclear: int) -> str:
    """A total that leaves out `unclear` decisions is only a floor: `0.68+`, or `?` if it is nothing."""
    return loss if not unclear else f"{loss}+" if float(loss) else "?"


def unclear_note(unclear: int, decisions: int) -> str:
    """Empty if every decision could be told."""
    return (
        f"{unclear:,} of {counted(decisions, 'decision')} could not be told: too few samples, or missing cards, leave"
        " room for a mistake. A loss marked + or ? leaves them out, so what they cost counts as luck."
    ) * bool(unclear)


def points_lost(name: str, figures: Sequence[str], decisions: int, unclear: int) -> str:
    """`figures` begin with the losses in bidding and in play."""
    lost = f"{name}: {figures[0]} points lost in bidding and {figures[1]} in play"
    return (
        f"{lost}, over {counted(decisions, 'decision')}{f', of which {unclear:,} could not be told' * bool(unclear)}."
    )


def why(decision: Decision) -> str:
    """Why the best choice beats the one played, or else the most popular wrong one. Empty if there was no choice."""
    return reason(decision, decision.played) if len(decision.choices) > 1 else ""


def basis(decision: Decision) -> str:
    """What the figures rest on, and what orders the choices if points do not."""
    deals = "Every possible deal was counted." if decision.exact else f"{counted(decision.samples, 'deal')} sampled."
    return " ".join(filter(None, [deals, _RANKINGS.get(decision.objective)]))


def averaged(decision: Decision) -> str:
    """How many hands a hand told in part stands for. Empty for one told in full."""
    if decision.completions == 1:
        return ""
    count = f"{'about ' * (decision.completions > MOST_COUNTED)}{decision.completions:,}"
    return f"Averaged over {count} ways to fill in the missing cards, by how likely each is."


def brief_cost(decision: Decision, choice: Choice) -> str:
    """For JSON: what a choice gives up, as `0.31` points, or with a score as `2.1%` of the chance of winning."""
    if not decision.is_like_for_like(choice):
        return f"{choice.loss:.2f}"
    if decision.objective == "win" and decision.best.win is not None and choice.win is not None:
        return percent(max(decision.best.win - choice.win, 1e-9), 1)
    if decision.best.total is not None and choice.total is not None:
        return f"{decision.best.total - choice.total:.2f}"
    return f"{choice.loss:.2f}"


def cost(decision: Decision, choice: Choice) -> str:
    """Follows "costs". The loss sets the grade, so it comes first: `0.31 points (chance of winning 92.0% to 89.9%)`."""
    best, loss = decision.best, f"{choice.loss:.2f} points"
    if not decision.is_like_for_like(choice):
        return loss
    if decision.objective == "win" and best.win is not None and choice.win is not None:
        return f"{loss} (chance of winning {percent(best.win, 1)} to {percent(choice.win, 1)})"
    return loss + " of the final total" * (decision.objective == "total")


def marked_answer(position: Position, decision: Decision, choice: Choice) -> str:
    """How the answer to a puzzle did, in a line."""
    yours, best = spoken(position, choice.action), spoken(position, decision.best.action)
    if choice.is_best:
        return f"✓ Right: {yours}{'' if len(decision.best_actions) == 1 else ', tied for best'}."
    if not choice.grade.is_error:
        return f"✓ Right: {yours} is sound, though {best} comes out ahead."
    return f"✗ Best is {best}. Your {yours} ({choice.grade}) costs {cost(decision, choice)}."


def tutor_warning(label: str, grade: Grade, loss: float, words: str = "") -> str:
    """The tutor's warning. It does not name the better choice. `words` are from `cost_and_hint`."""
    return f"{label} looks like a {grade}, costing {words or f'{loss:.2f} points.'}"


def cost_and_hint(decision: Decision, choice: Choice) -> str:
    """What a choice costs, and a question that points at the idea which it misses."""
    from solver.explain.principles import PRINCIPLES  # slow to import for the screens that need none

    hints = [PRINCIPLES[name].hint for name in choice.principles if name in PRINCIPLES]
    return " ".join([f"{cost(decision, choice)}.", *hints])
