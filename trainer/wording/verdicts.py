"""What goes with a decision's figures."""

from solver.analysis.verdict import Decision, Grade
from solver.teaching.reasons import reason
from trainer.wording.numbers import counted

NOTHING_GRADED = "No decision could be graded: that needs a player's five cards, listed or played."
_RANKINGS = {"win": "Ranked by the chance of winning the game.", "total": "Ranked by your side's final total."}


def why(decision: Decision) -> str:
    """Why the best choice beats the one played, or else the runner-up. Empty if there was no choice."""
    return reason(decision, decision.played) if len(decision.choices) > 1 else ""


def basis(decision: Decision) -> str:
    """What the figures rest on, and what orders the choices if points do not."""
    deals = "Every possible deal was counted."
    if not decision.exact:
        deals = f"{counted(decision.samples, 'deal')} sampled ({decision.effective_samples:,} effective)."
    return " ".join(filter(None, [deals, _RANKINGS.get(decision.objective)]))


def doubt(label: str, grade: Grade, loss: float) -> str:
    """The tutor's warning. It does not name the better choice."""
    return f"{label} looks like a {grade}, costing {loss:.2f} points."
