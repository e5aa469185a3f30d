"""The reason that goes with a verdict, and the sentences that its own figures support. Needs no engine."""

from collections.abc import Iterator

from solver.explain.figures import often, percents, sentence
from solver.game.actions import Action, Bid, action_label, is_card
from solver.game.position import Phase
from solver.results import Choice, Decision, Loners, doing

NOTICEABLE = 0.005  # a chance must differ by this much to be worth a word
RARELY_CHOSEN = 0.03


def is_behind(choice: Choice) -> bool:
    """Whether there is a case to make against it."""
    return not (choice.is_best or choice.is_style or choice.is_unsettled)


def is_down_to_score(decision: Decision, other: Choice) -> bool:
    """Whether points alone would not explain half of the gap."""
    return decision.best.points - other.points < other.loss / 2


def rival(decision: Decision, action: Action | None = None) -> Choice:
    """What to argue against: `action`, unless that plays just like the best; else the most popular wrong choice."""
    best = decision.best
    own = {"action": best.action, "popularity": best.popularity}
    others = [choice for choice in decision.choices if vars(choice) | own != vars(best)]
    if chosen := [choice for choice in others if choice.action == action]:
        return chosen[0]
    tempting = [choice for choice in others if (choice.popularity or 0) >= RARELY_CHOSEN] or others[:1]
    wrong = [choice for choice in tempting if is_behind(choice)] or tempting
    return max(wrong, key=lambda choice: choice.popularity or 0, default=decision.choices[-1])


def reason(decision: Decision, action: Action | None = None) -> str:
    """Sets the best choice against its `rival`: as measured on the deals if that was done, or else by the figures."""
    if len(decision.choices) == 1:
        return "There is no other choice."
    other = rival(decision, action)
    return other.reason or by_figures(decision, other)


def by_figures(decision: Decision, other: Choice) -> str:
    first, second = (deed(choice, decision.kind) for choice in (decision.best, other))
    if other.is_style:
        return sentence(
            f"{first} is best on the whole, but with some sound partners {second} is, so it is a matter of style"
        )
    if other.is_unsettled:
        return sentence(f"{first} beats {second} on the whole, but not for all that the missing cards could be")
    if other.is_best and not decision.is_like_for_like(other):
        return sentence(f"{first} and {second} are both sound, where the missing cards allow them")
    if other.is_best:
        return sentence(
            f"{first} and {second} {'come to the same' if other.loss_error == 0 else 'are too close to call'}"
        )
    facts = [upshot(decision, other)] if is_card(other.action) else [prospect(decision.best), prospect(other)]
    return " ".join(filter(None, [margin(decision, other), *facts]))


def named(choice: Choice) -> str:
    """A card, as the object of a verb."""
    return f"the {choice.name}" if choice.name else choice.label


def deed(choice: Choice, kind: Phase) -> str:
    return doing(choice.action, kind).replace(action_label(choice.action), named(choice))


def margin(decision: Decision, other: Choice) -> str:
    best = decision.best
    first, second = (deed(choice, decision.kind) for choice in (best, other))
    is_alike = decision.is_like_for_like(other)
    if is_alike and decision.objective == "win" and best.win is not None and other.win is not None:
        wins = percents(best.win, other.win)
        if not other.win:
            return sentence(f"{second} loses the game, and {first} wins it {often(best.win)}")
        if wins[0] != wins[1]:
            return sentence(f"{first} wins the game {wins[0]} of the time, and {second} {wins[1]}")
    if is_alike and best.total is not None and other.total is not None and f"{best.total:.2f}" != f"{other.total:.2f}":
        return sentence(
            f"{first} leads to a final total of {best.total:.2f} on average, and {second} {other.total:.2f}"
        )
    gap = f"{other.loss:.2f}" if other.loss >= NOTICEABLE else "less than 0.01"
    return sentence(f"{first} is worth {gap} points more than {second}")


def loners(choice: Choice) -> Loners:
    """A decision stored without them was made under rules in which only a lone march scores over two."""
    ours, theirs = (sum(c for points, c in choice.outcomes.items() if sign * points > 2) for sign in (1, -1))
    return choice.loners or Loners(ours, theirs, 0.0)


def prospect(choice: Choice) -> str:
    """Where a bid leads."""
    action, ours, theirs = choice.action, choice.ours, choice.theirs
    if action is Bid.DEFEND_ALONE:
        facts = [("you euchre them", theirs.euchred), ("they take all five", theirs.march)]
    elif isinstance(action, Bid) and action.is_call:
        facts = [
            ("you are euchred", ours.euchred),
            (f"{'you take' if action.is_alone else 'your side takes'} all five", ours.march),
        ]
    else:
        scoring = ours.march + ours.point + theirs.euchred
        facts = [("your side scores", scoring), ("one of them takes all five alone", loners(choice).theirs)]
    said = [f"{event} {often(chance)}" for event, chance in facts if chance >= NOTICEABLE]
    return sentence(f"after {doing(action, Phase.BID)}, {', and '.join(said)}") if said else ""


def _results(choice: Choice) -> Iterator[tuple[str, float, int]]:
    """What can come of a card, its chance, and the points that it swings."""
    lone = loners(choice)
    yield "your side is euchred", choice.ours.euchred, -3
    yield (
        ("you take all five", choice.ours.march, 3) if lone.ours else ("your side takes all five", choice.ours.march, 1)
    )
    yield "they are euchred", choice.theirs.euchred, 3
    yield (
        ("the loner takes all five", choice.theirs.march, -3)
        if lone.theirs
        else ("they take all five", choice.theirs.march, -1)
    )


def upshot(decision: Decision, other: Choice) -> str:
    """The result that most favours the best card."""
    shifts = []
    for ours, theirs in zip(_results(decision.best), _results(other), strict=True):
        event, _, swing = max(ours, theirs, key=lambda result: result[1])
        if abs(ours[1] - theirs[1]) >= NOTICEABLE / 5:
            shifts.append(((ours[1] - theirs[1]) * swing, event, ours[1], theirs[1]))
    if not shifts or max(shifts)[0] <= 0 or not decision.is_like_for_like(other):
        return ""
    _, event, own, others = max(shifts)
    if not own:
        return sentence(f"with {named(other)}, {event} {often(others)}, which {named(decision.best)} avoids")
    if not others:
        return sentence(f"with {named(decision.best)}, {event} {often(own)}, a chance that {named(other)} gives up")
    first, second = percents(own, others)
    first = "every time" if own >= 1 else f"{first} of the time"
    second = "always" if others >= 1 else second
    return sentence(f"with {named(decision.best)}, {event} {first} instead of {second}")
