"""Why one choice beats another, in a sentence or two made from their numbers. Needs no engine."""

from collections.abc import Iterator
from dataclasses import replace

from solver.analysis.verdict import Choice, Decision, Loners, doing
from solver.game.actions import Action, Bid, Under
from solver.game.position import Phase

NOTICEABLE = 0.005  # a chance must differ by this much to be worth a word


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _percents(first: float, second: float) -> tuple[str, str]:
    digits = 0 if f"{first:.0%}" != f"{second:.0%}" else 1
    return f"{abs(first):.{digits}%}", f"{abs(second):.{digits}%}"


def _loners(choice: Choice) -> Loners:
    """A decision stored without them was made under rules in which only a lone march scores over two."""
    ours, theirs = (sum(c for points, c in choice.outcomes.items() if sign * points > 2) for sign in (1, -1))
    return choice.loners or Loners(ours, theirs, 0.0)


def _events(choice: Choice, is_about_passing: bool) -> Iterator[tuple[str, float, float]]:
    """What can happen, its chance, and roughly how many points it swings."""
    lone_ours, lone_theirs, defended = _loners(choice)
    yield "you march alone", lone_ours, 3
    yield "a lone defender euchres them", defended, 4
    yield "you and your partner march", choice.ours.march - lone_ours, 0.5
    if is_about_passing:
        # Passing changes who the makers are, so the calls made by each side cannot be compared one by one.
        yield "your side scores", choice.ours.march + choice.ours.point + choice.theirs.euchred, 2.5
        yield "you are euchred", choice.ours.euchred, -1
    else:
        yield "you euchre them", choice.theirs.euchred, 3
        yield "you are euchred", choice.ours.euchred, -3
    yield "they march together", choice.theirs.march - lone_theirs, -0.5
    yield "one of them marches alone", lone_theirs, -3


def _differences(best: Choice, other: Choice, kind: Phase) -> str:
    """What most favours the best choice, and what most counts against it."""
    passing = any(isinstance(choice.action, Bid | Under) and not choice.action.is_call for choice in (best, other))
    shifts = [
        ((own - rival) * weight, "{} {} of the time instead of {}".format(event, *_percents(own, rival)))
        for (event, own, weight), (_, rival, _) in zip(_events(best, passing), _events(other, passing), strict=True)
        if abs(own - rival) >= NOTICEABLE
    ]
    if not shifts or max(shifts)[0] <= 0:
        return ""
    (_, gain), (cost, price) = max(shifts), min(shifts)
    return " " + sentence(f"after {doing(best.action, kind)}, {gain}" + (f", though {price}" if cost < 0 else ""))


def _margin(best: Choice, other: Choice, decision: Decision) -> str:
    first, second = (doing(choice.action, decision.kind) for choice in (best, other))
    if decision.objective == "win" and best.win is not None and other.win is not None:
        wins = _percents(best.win, other.win)
        if wins[0] != wins[1]:
            return sentence(f"{first} wins the game {wins[0]} of the time, and {second} {wins[1]}")
    if best.total is not None and other.total is not None and f"{best.total:.2f}" != f"{other.total:.2f}":
        return sentence(
            f"{first} leads to a final total of {best.total:.2f} on average, and {second} {other.total:.2f}"
        )
    gap = f"{other.loss:.2f}" if other.loss >= 0.005 else "less than 0.01"
    return sentence(f"{first} is worth {gap} points more than {second}")


def runner_up(decision: Decision) -> Choice:
    """The next choice after the best and the cards that touch it, or failing that the last."""
    best = decision.best
    return next(
        (c for c in decision.choices if replace(c, action=best.action, popularity=best.popularity) != best),
        decision.choices[-1],
    )


def reason(decision: Decision, action: Action | None = None) -> str:
    """Sets the best choice against `action`, or against the runner-up if that is None or the best choice itself."""
    best = decision.best
    if len(decision.choices) == 1:
        return "There is no other choice."
    other = runner_up(decision) if action is None or action == best.action else decision.choice(action)
    if other.is_style:
        first, second = (doing(choice.action, decision.kind) for choice in (best, other))
        return sentence(
            f"{first} is best on the whole, but with some sound partners {second} is, so it is a matter of style"
        )
    if not other.is_best:
        return _margin(best, other, decision) + _differences(best, other, decision.kind)
    verdict = "come to the same" if other.loss_error == 0 else "are too close to call"
    return sentence(f"{doing(best.action, decision.kind)} and {doing(other.action, decision.kind)} {verdict}")
