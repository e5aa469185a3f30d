"""The reason that goes with a verdict, and the sentences that its own figures support. Needs no engine."""

from solver.explain.figures import counted_in_full, in_prose, named, often, percents, sentence
from solver.explain.upshot import Upshot, as_calls
from solver.game.actions import Action, Bid, Under, action_label
from solver.game.cards import NO_TRUMP, TRUMP_NAMES
from solver.game.position import Phase
from solver.results import Choice, Decision, doing

NOTICEABLE = 0.005  # a chance must differ by this much to be worth a word
RARELY_CHOSEN = 0.03
SMALL_GAIN = 0.05  # in points
_LAY_DOWN = {Phase.DISCARD: "discard", Phase.EXCHANGE: "pass"}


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
    return other.reason or in_prose(by_figures(decision, other))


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
        tie = "come to the same" if other.loss_error == 0 else "are too close to call"
        return (
            made_equal(decision, other) if is_made_equal(decision, other) else sentence(f"{first} and {second} {tie}")
        )
    results = upshot(decision, other)
    # Without the score's worths, the results may point the wrong way.
    told = results.text() if decision.is_like_for_like(other) and not is_down_to_score(decision, other) else ""
    text = " ".join(filter(None, [told, margin(decision, other)]))
    return counted_in_full(text) if decision.exact else text


def is_made_equal(decision: Decision, other: Choice) -> bool:
    """Whether it ties with the best although their points clearly differ."""
    extra = abs(decision.best.points - other.points)
    is_tied = decision.objective == "win" and other.is_best and decision.is_like_for_like(other)
    return is_tied and extra >= SMALL_GAIN and other.loss + other.loss_error < extra / 4


def made_equal(decision: Decision, other: Choice, why: str = "") -> str:
    first, second = (deed(choice, decision.kind) for choice in (decision.best, other))
    richer = first if decision.best.points > other.points else second
    why = why or f"{richer} earns more points, but they hardly change your chance of winning the game"
    return sentence(f"the score makes {first} and {second} equal: {why}")


def upshot(decision: Decision, other: Choice) -> Upshot:
    """In points, whatever the score."""
    deeds = doing_it(decision.best, decision.kind), doing_it(other, decision.kind)
    return Upshot(*as_calls(decision.best, other), deeds, loner="your side" * (decision.kind is Phase.EXCHANGE))


def doing_it(choice: Choice, kind: Phase, is_dealer: bool = False, is_leading: bool = False) -> str:
    """To follow "if you"."""
    action = choice.action
    if isinstance(action, Under):
        return "go under" + f" with {choice.label.removeprefix('under ')}" * bool(action.cards)
    if not isinstance(action, Bid):
        return f"{_LAY_DOWN.get(kind, 'lead' if is_leading else 'play')} {named(choice)}"
    if action.suit is not None:
        alone = "go alone at" if action.suit == NO_TRUMP else "go alone in"
        return f"{alone if action.is_alone else 'call'} {TRUMP_NAMES[action.suit]}"
    if action is Bid.ORDER:
        return "pick it up" if is_dealer else "order"
    return {Bid.ORDER_ALONE: "go alone", Bid.REDEAL: "call for a redeal"}.get(action, action.value)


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
