"""What goes with a decision's figures."""

from collections.abc import Sequence

from solver.explain import reason
from solver.results import MOST_COUNTED, Choice, Decision, Grade
from trainer.wording.numbers import counted, percent

NOTHING_GRADED = "No decision could be graded: that needs most of a player's cards, listed or played."
LOSS_SCALE = "With a score, a loss is the chance of winning given up, on a scale of points."
_RANKINGS = {"win": "Ranked by the chance of winning the game.", "total": "Ranked by your side's final total."}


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
    """What a choice gives up, in whatever ranks the choices: `0.31`, or `2.1%` of the chance of winning."""
    if not decision.is_like_for_like(choice):
        return f"{choice.loss:.2f}"
    if decision.objective == "win" and decision.best.win is not None and choice.win is not None:
        return percent(max(decision.best.win - choice.win, 1e-9), 1)
    if decision.best.total is not None and choice.total is not None:
        return f"{decision.best.total - choice.total:.2f}"
    return f"{choice.loss:.2f}"


def cost(decision: Decision, choice: Choice) -> str:
    """Follows "costs": `0.31 points`, or `2.1% in chance of winning (92.0% to 89.9%)`."""
    size = brief_cost(decision, choice)
    if not decision.is_like_for_like(choice):
        return f"{size} points"
    if decision.objective == "win" and decision.best.win is not None and choice.win is not None:
        return f"{size} in chance of winning ({percent(decision.best.win, 1)} to {percent(choice.win, 1)})"
    return f"{size} points" + " of the final total" * (decision.objective == "total")


def doubt(label: str, grade: Grade, loss: float, words: str = "") -> str:
    """The tutor's warning. It does not name the better choice. `words` are from `misgiving`."""
    return f"{label} looks like a {grade}, costing {words or f'{loss:.2f} points.'}"


def misgiving(decision: Decision, choice: Choice) -> str:
    """What a choice costs, and a question that points at the idea which it misses."""
    from solver.explain.principles import PRINCIPLES  # slow to import for the screens that need none

    hints = [PRINCIPLES[name].hint for name in choice.principles if name in PRINCIPLES]
    return " ".join([f"{cost(decision, choice)}.", *hints])
