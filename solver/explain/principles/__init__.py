"""The principles that players use. Loads no engine."""

from solver.explain.principles import (
    calls,
    discard,
    endings,
    following,
    guards,
    leads,
    loner_leads,
    loners,
    passes,
    score,
    suits,
)
from solver.explain.principles.principle import Advice, Principle, Topic

__all__ = ["PRINCIPLES", "Advice", "Principle", "Topic"]

# By id. Where two explain the same choice, the earlier is the more telling.
PRINCIPLES: dict[str, Principle] = {
    principle.id: principle
    for part in (score, loners, suits, passes, calls, discard, guards, endings, loner_leads, leads, following)
    for principle in part.PRINCIPLES
}
