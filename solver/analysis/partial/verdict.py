"""The verdict on a hand told in part: the mean over its completions, and how far they agree."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from solver.analysis.partial.completions import DRAWS_A_ROUND, Completions
from solver.analysis.partial.mixture import LEAST_DEALS, Mixture
from solver.analysis.partial.sensitivity import Sensitivity, percent
from solver.analysis.partial.shares import Shares
from solver.analysis.simulation import Effort
from solver.analysis.verdict import decide
from solver.game.actions import Action
from solver.results import DIGITS, Choice, Decision

FEWEST_SIMULATED, MOST_SIMULATED = 8, 240  # completions; of more, a sample is taken
FOR_A_WEIGHT = 12  # effective deals for each of those
NEARLY_ALL = 0.9  # a choice is an error only if it is one for this share of them
WORTH_SAYING = 0.2  # the share for which a choice that was made is an error
FEW_DEALS = 30


def simulate_completions(
    completions: Completions,
    effort: Effort,
    hidden_share: float | None,
    threads: int,
    reporter: Callable[[Callable[[], Decision]], Callable[[float], None]],
    is_thorough: bool = True,
) -> Mixture:
    """Unless `is_thorough`, only the mean has to be known well."""
    most = min(max(effort.least // LEAST_DEALS, FEWEST_SIMULATED), MOST_SIMULATED)
    chosen = completions.some(most, DRAWS_A_ROUND * (8 if is_thorough else 2), FOR_A_WEIGHT * max(most, 16))
    mixture = Mixture(completions, completions.with_every_card(chosen), hidden_share, is_thorough)
    mixture.run(effort, threads, reporter(partial(_mean, mixture)))
    return mixture


def _mean(mixture: Mixture, shares: Shares | None = None) -> Decision:
    decision, shares, choices = decide(mixture), shares or Shares(mixture), []
    for choice in decision.choices:
        index = mixture.actions.index(choice.action)
        role = mixture.roles[index]
        choices.append(
            replace(
                choice,
                open_in=_short_of_all(float(mixture.open_in[index])),
                share=round(float(shares.best_in[index]), DIGITS),
                name=role if isinstance(role, str) else None,
                is_unsettled=choice.grade.is_error and bool(shares.error_in[index] < NEARLY_ALL),
            )
        )
    notes = (*decision.notes, *_notes(mixture, choices))
    return replace(decision, choices=tuple(choices), notes=notes, completions=mixture.completions.count)


def _short_of_all(share: float) -> float:
    """Only all or none is rounded to that."""
    return share if share == 1 else min(max(round(share, DIGITS), 10**-DIGITS), 1 - 10**-DIGITS)


def _notes(mixture: Mixture, choices: list[Choice]) -> Iterator[str]:
    if some := [f"{choice.label} in {percent(choice.open_in)}" for choice in choices if choice.open_in < 1]:
        yield (
            f"Some choices are open in only a share of the possible cases: {', '.join(some)}."
            " Each one's points are for those cases, and it is ranked against the others within them."
        )
    if mixture.completions.effective < FEW_DEALS:
        yield "Take this with care: so much is missing that few ways to fill the gaps were found."


def verdict(mixture: Mixture, played: Action | None = None) -> Decision:
    shares = Shares(mixture)
    decision = _mean(mixture, shares)
    if not mixture.is_thorough:
        return decision
    sensitivity = Sensitivity(mixture, shares)
    depends_on = list(sensitivity.conditions())
    if played is not None:
        index = mixture.actions.index(played)
        if decision.choice(played).is_unsettled or WORTH_SAYING <= shares.error_in[index] < NEARLY_ALL:
            depends_on.insert(0, sensitivity.settler(index))
    examples = tuple(sensitivity.examples())
    return replace(decision, depends_on=tuple(depends_on), examples=examples * (len(examples) > 1))


def may_be_error(mixture: Mixture, played: Action) -> bool:
    """For enough of the completions to look closer."""
    return bool(Shares(mixture).error_in[mixture.actions.index(played)] >= 2 * WORTH_SAYING)
