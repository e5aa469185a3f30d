"""What a call or a pass leads to, in sentences that the principles of bidding share."""

from solver.game.cards import SUIT_NAMES, Suit
from solver.teaching.case import WORTH_SAYING, Case, Option
from solver.teaching.figures import listed, number, of_those, often, percent, sentence
from solver.teaching.reasons import loners, prospect
from solver.teaching.scene import Holding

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


def suit_called(case: Case, option: Option) -> Suit:
    suit = case.scene.suit_called(option.choice.action)
    assert suit is not None
    return suit


def hand_for(case: Case, option: Option) -> Holding:
    return case.scene.holding(suit_called(case, option))


def is_same_suit(case: Case) -> bool:
    return case.scene.suit_called(case.best.choice.action) == case.scene.suit_called(case.rival.choice.action)


def outlook(case: Case, option: Option) -> str:
    """Where either bid leads, told for the best one by what goes right and for the other by what goes wrong."""
    if option.is_pass and case.scene.round:
        return _after_pass(case, option)
    if case.scene.suit_called(option.choice.action) is None:
        return prospect(option.choice)
    ours, is_alone = option.choice.ours, bool(option.line.alone.all())
    if option is case.rival and ours.euchred >= 0.1:
        return sentence(f"if you {option.deed}, you are euchred {often(ours.euchred)}")
    made = min(ours.march + ours.point, 1 - ours.euchred)
    if not made:
        return sentence(f"if you {option.deed}, you are euchred")
    text = f"if you {option.deed}, you make it {often(made)}"
    if ours.march >= (WORTH_SAYING if is_alone or option is case.rival else 0.15):
        text += f", and {'take' if is_alone else 'your side takes'} all five {percent(ours.march)}"
    return sentence(text)


def _after_pass(case: Case, option: Option) -> str:
    scene, line, is_best = case.scene, option.line, option is case.best
    theirs, ours = line.calls(scene.them), line.calls(scene.us)
    if case.chance(~line.is_played) > max(case.chance(theirs), case.chance(ours)):
        return sentence(f"if you pass, the hand is thrown in {often(case.chance(~line.is_played))}")
    if case.chance(ours) > case.chance(theirs):
        kinds = [
            ("your partner calls", line.calls([scene.partner])),
            ("you get to call in round two", line.calls([scene.seat])),
            ("your side still names trump", ours),
        ]
    else:
        kinds = [
            ("the dealer picks it up", line.calls([scene.dealer], [scene.turned]) & theirs),
            ("they order it up", line.calls(scene.them, [scene.turned])),
            ("they call next", line.calls(scene.them, [scene.next])),
            (
                "the dealer has to call",
                line.calls([scene.dealer], scene.later_suits) & theirs & scene.position.rules.stick,
            ),
            ("they name trump", theirs),
        ]
    clause, called = next(kind for kind in kinds if case.chance(kind[1], kinds[-1][1]) >= TYPICAL)
    chance, is_theirs = case.chance(called), kinds[-1][1] is theirs
    # The end that shows why the pass is right, or wrong.
    ends = [("make it", line.made), ("are euchred", line.euchred)][:: -1 if is_theirs == is_best else 1]
    verb, end = ends[0] if case.chance(ends[0][1], called) >= 0.15 else ends[1]
    subject = "they" if is_theirs else "your side"
    verb = verb if is_theirs else verb.replace("make", "makes").replace("are", "is")
    result = case.chance(end, called)
    if chance >= 1:
        text = f"if you pass, {clause}, and {subject} {verb} {often(result)}"
    else:
        text = f"if you pass, {clause} {often(chance)}, and {subject} {verb} {of_those(result)}"
    lone = loners(option.choice).theirs
    return sentence(text) + f" One of them takes all five alone {often(lone)}." * (not is_best and lone >= 0.06)


def both(case: Case) -> str:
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
