"""The principles that players use. Loads no engine."""

from solver.explain.principles import (
    answers,
    calls,
    discard,
    endings,
    exchange,
    following,
    guards,
    joker,
    leads,
    loner_leads,
    loners,
    no_trump,
    passes,
    score,
    suits,
)
from solver.explain.principles.principle import Advice, Principle, Topic

__all__ = ["PRINCIPLES", "Advice", "Principle", "Topic"]

# By id. Where two explain the same choice, the earlier is the more telling.
_OTHER_EUCHRES = (answers, exchange, joker, no_trump)
_USUAL = (loners, suits, passes, calls, discard, guards, endings, loner_leads, leads, following)
PRINCIPLES: dict[str, Principle] = {
    principle.id: principle for part in (score, *_OTHER_EUCHRES, *_USUAL) for principle in part.PRINCIPLES
}
