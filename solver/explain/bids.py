"""What a call or a pass leads to, in sentences that the principles of bidding share."""

from solver.explain.comparison import Comparison, Option
from solver.explain.figures import number, of_those, often, sentence
from solver.explain.scene import Holding
from solver.game.cards import SUIT_NAMES, Suit
from solver.support.words import listed

TYPICAL = 0.75  # of their calls, for one kind to stand for them all


def described(hand: Holding) -> str:
    """Such as 'the right and one more trump, an ace and a void'."""
    bowers = {(True, True): "both bowers", (True, False): "the right", (False, True): "the left"}
    top, rest = bowers.get((hand.has_right, hand.has_left)), len(hand.trumps) - hand.has_right - hand.has_left
    trumps = f"{number(rest)} {'more ' * bool(top)}trump{'s' * (rest != 1)}"
    parts = [top, trumps if rest or not top else None]
    if hand.aces:
        parts.append("a side ace" if len(hand.aces) == 1 else f"{number(len(hand.aces))} side aces")
    return listed([part for part in parts if part], "and" if hand.trumps else "but")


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


def holding(case: Comparison, option: Option) -> str:
    """What the hand has for this call."""
    scene, hand = case.scene, hand_for(case, option)
    if scene.round == 2:
        return f"In {SUIT_NAMES[hand.trump]} you have {described(hand)}."
    return f"{'Picking up gives you' if scene.place == 4 else 'You have'} {described(hand)}."


def sequel(case: Comparison, event: str, chance: float, result: str, share: float) -> str:
    """What a pass leads to, and how that ends."""
    scene = case.scene
    if scene.round == 2 and scene.place == 3 and scene.position.rules.stick and chance >= 1:
        return f"After a pass, {event}, and {result} {often(share)}."
    return f"After a pass, {event} {often(chance)}, and {result} {of_those(share)}."


def after_pass(case: Comparison) -> str:
    """Who calls next, and how that ends. Empty unless one of the two choices is a pass."""
    option = case.best if case.best.is_pass else case.rival
    scene, line, is_best = case.scene, option.line, option is case.best
    if not (option.is_pass and scene.round):
        return ""
    theirs, ours = line.calls(scene.them), line.calls(scene.us)
    if case.chance(~line.is_played) > max(case.chance(theirs), case.chance(ours)):
        return sentence(f"after a pass, the hand is thrown in {often(case.chance(~line.is_played))}")
    # A wrong pass is told by the calls that it lets them make.
    is_theirs = case.chance(theirs) >= (case.chance(ours) if is_best else 0.2)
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
    if euchred >= (0.25 if is_theirs and is_best else 0.5):
        return sequel(case, event, case.chance(called), "is euchred" if is_one else "are euchred", euchred)
    return sequel(case, event, case.chance(called), "makes it" if is_one else "make it", 1 - euchred)


def suit_names(suits: list[Suit], joint: str = "and") -> str:
    return listed([SUIT_NAMES[suit] for suit in suits], joint)
