"""Why one choice beats another, in a sentence or two made from their numbers. Needs no engine."""

from collections.abc import Iterator

from solver.analysis.verdict import Choice, Decision
from solver.game.actions import Action, Bid, action_label
from solver.game.position import Phase

NOTICEABLE = 0.005  # a chance must differ by this much to be worth a word


def name(action: Action, kind: Phase) -> str:
    """An action as the subject of a sentence."""
    if not isinstance(action, Bid):
        return f"{'discarding' if kind is Phase.DISCARD else 'playing'} {action_label(action)}"
    if action is Bid.PASS:
        return "passing"
    return "ordering" + " alone" * action.is_alone if action.suit is None else f"calling {action.value}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _percents(first: float, second: float) -> tuple[str, str]:
    digits = 0 if f"{first:.0%}" != f"{second:.0%}" else 1
    return f"{first:.{digits}%}", f"{second:.{digits}%}"


def _events(choice: Choice) -> Iterator[tuple[str, float, float]]:
    """What can happen, its chance, and roughly how much it matters."""
    lone_ours, lone_theirs = (sum(c for points, c in choice.outcomes.items() if sign * points > 2) for sign in (1, -1))
    yield "you take all five alone", lone_ours, 3
    yield "your side takes all five", choice.ours.march, 1
    yield "you euchre them", choice.theirs.euchred, 3
    yield "your side makes its call", choice.ours.march + choice.ours.point, 1.5
    yield "you are euchred", choice.ours.euchred, -3
    yield "they make their call", choice.theirs.march + choice.theirs.point, -1.5
    yield "they take all five", choice.theirs.march, -1
    yield "they take all five alone", lone_theirs, -3


def _differences(best: Choice, other: Choice) -> str:
    """What most favours the best choice, and what most counts against it."""
    shifts = [
        ((own - rival) * weight, "{} {} of the time instead of {}".format(event, *_percents(own, rival)))
        for (event, own, weight), (_, rival, _) in zip(_events(best), _events(other), strict=True)
        if abs(own - rival) >= NOTICEABLE
    ]
    if not shifts or max(shifts)[0] <= 0:
        return ""
    (_, gain), (cost, price) = max(shifts), min(shifts)
    return " " + sentence(f"with it {gain}" + (f", though {price}" if cost < 0 else ""))


def reason(decision: Decision, action: Action | None = None) -> str:
    """Sets the best choice against `action`, or against the runner-up if that is None or the best choice itself."""
    best = decision.best
    if len(decision.choices) == 1:
        return "There is no other choice."
    other = decision.choices[1] if action is None or action == best.action else decision.choice(action)
    first, second = (name(choice.action, decision.kind) for choice in (best, other))
    if other.is_best:
        return sentence(f"{first} and {second} " + ("come to the same" if decision.exact else "are too close to call"))
    if decision.objective == "win" and best.win is not None and other.win is not None:
        wins = _percents(best.win, other.win)
        if wins[0] != wins[1]:
            return sentence(f"{first} wins the game {wins[0]} of the time, and {second} {wins[1]}") + _differences(
                best, other
            )
    gap = f"{other.loss:.2f}" if other.loss >= 0.005 else "less than 0.01"
    return sentence(f"{first} is worth {gap} points more than {second}") + _differences(best, other)
