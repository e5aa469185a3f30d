"""What a call or a pass leads to, in sentences that the principles of bidding share."""

from solver.explain.comparison import WORTH_SAYING, Comparison, Option
from solver.explain.figures import number, of_those, often, sentence
from solver.explain.reasons import loners, prospect
from solver.explain.scene import Holding
from solver.game.cards import SUIT_NAMES, Suit
from solver.support.words import listed, percent

TYPICAL = 0.75  # of their calls, for one kind to stand for them all


def described(hand: Holding) -> str:
    """Such as 'the right and one more trump, an ace and a void'."""
    bowers = {(True, True): "both bowers", (True, False): "the right", (False, True): "the left"}
    top, rest = bowers.get((hand.has_right, hand.has_left)), len(hand.trumps) - hand.has_right - hand.has_left
    trumps = f"{number(rest)} {'more ' * bool(top)}trump{'s' * (rest != 1)}"
    parts = [top, trumps if rest or not top else None]
    if hand.aces:
        parts.append("a side ace" if len(hand.aces) == 1 else f"{number(len(hand.aces))} side aces")
    return listed([part for part in parts if part])


def worth(tricks: float) -> str:
    """So many tricks on average."""
    return "hardly a trick" if tricks < 0.25 else f"{tricks:.1f} tricks on average"


def suit_called(case: Comparison, option: Option) -> Suit:
    suit = case.scene.suit_called(option.choice.action)
    assert suit is not None
    return suit


def hand_for(case: Comparison, option: Option) -> Holding:
    return case.scene.holding(suit_called(case, option))


def is_same_suit(case: Comparison) -> bool:
    return case.scene.suit_called(case.best.choice.action) == case.scene.suit_called(case.rival.choice.action)


def outlook(case: Comparison, option: Option) -> str:
    """Where either bid leads, told for the best one by what goes right and for the other by what goes wrong."""
    if option.is_pass and case.scene.round:
        return _after_pass(case, option)
    if case.scene.suit_called(option.choice.action) is None:
        return prospect(option.choice)
    ours, is_alone = option.choice.ours, bool(option.line.alone.all())
    if option is case.rival and case.best.is_pass and ours.euchred < 0.2 and ours.point > 0.5:
        return sentence(f"if you {option.deed}, you score just one point {often(ours.point)}")
    if option is case.rival and ours.euchred >= 0.1:
        return sentence(f"if you {option.deed}, you are euchred {often(ours.euchred)}")
    made = min(ours.march + ours.point, 1 - ours.euchred)
    if not made:
        return sentence(f"if you {option.deed}, you are euchred")
    text = f"if you {option.deed}, you make it {often(made)}"
    if ours.march >= (WORTH_SAYING if is_alone or option is case.rival else 0.15):
        text += f", and {'take' if is_alone else 'your side takes'} all five {often(ours.march)}"
    return sentence(text)


def sequel(event: str, chance: float, result: str, share: float) -> str:
    """What a pass leads to, and how that ends."""
    if chance >= 1:
        return f"If you pass, {event}, and {result} {often(share)}."
    return f"If you pass, {event} {often(chance)}, and {result} {of_those(share)}."


def _after_pass(case: Comparison, option: Option) -> str:
    scene, line, is_best = case.scene, option.line, option is case.best
    theirs, ours = line.calls(scene.them), line.calls(scene.us)
    if not line.is_played.any():
        return "If you pass, the hand is thrown in."
    if case.chance(~line.is_played) > max(case.chance(theirs), case.chance(ours)):
        return sentence(f"if you pass, the hand is thrown in {often(case.chance(~line.is_played))}")
    is_theirs = case.chance(theirs) >= case.chance(ours)
    # From the most particular: who calls, whether that is one person spoken of, and the deals.
    kinds = [
        ("your partner calls", True, line.calls([scene.partner])),
        ("you get to call in round two", False, line.calls([scene.seat])),
        ("your side still names trump", True, ours),
    ]
    if is_theirs:
        dealers = line.calls([scene.dealer]) & theirs
        kinds = [
            ("the dealer picks it up", True, dealers & (line.trump == scene.turned)),
            ("they order it up", False, line.calls(scene.them, [scene.turned])),
            ("the dealer has to call", True, dealers & (line.trump != scene.turned) & scene.position.rules.stick),
            ("they call next", False, line.calls(scene.them, [scene.next])),
            ("they name trump", False, theirs),
        ]
    event, is_one, called = next(kind for kind in kinds if case.chance(kind[2], kinds[-1][2]) >= TYPICAL)
    euchred = case.chance(line.euchred, called)
    if euchred >= (0.15 if is_theirs and is_best else 0.5):
        text = sequel(event, case.chance(called), "is euchred" if is_one else "are euchred", euchred)
    else:
        text = sequel(event, case.chance(called), "makes it" if is_one else "make it", 1 - euchred)
    if is_best:
        return text
    if (lone := loners(option.choice).theirs) >= 0.06:
        return f"{text} One of them takes all five alone {often(lone)}."
    # A pass that is wrong although partner often calls is wrong because of the other deals.
    lost = case.chance(theirs & line.made)
    return text + f" But they name trump and make it {often(lost)}." * (not is_theirs and lost >= 0.1)


def both(case: Comparison) -> str:
    """Where each bid leads. Two suits are set side by side."""
    best, rival = case.best, case.rival
    ours, theirs = best.choice.ours, rival.choice.ours
    are_calls = all(case.scene.suit_called(option.choice.action) is not None for option in (best, rival))
    if are_calls and theirs.euchred - ours.euchred >= WORTH_SAYING and ours.euchred:
        worse = f"if you {rival.deed}, you are euchred {often(theirs.euchred)}"
        return sentence(f"{worse}, against {percent(ours.euchred)} if you {best.deed}")
    return f"{outlook(case, best)} {outlook(case, rival)}".strip()


def suit_names(suits: list[Suit], joint: str = "and") -> str:
    return listed([SUIT_NAMES[suit] for suit in suits], joint)
