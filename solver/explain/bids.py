"""What a call or a pass leads to, in sentences that the principles of bidding share."""

from solver.explain.comparison import Argument, Comparison, Option, argument, shift
from solver.explain.figures import number, of_those, often, sentence
from solver.explain.scene import Holding, Scene
from solver.game.cards import JACK, JOKER, KING, NO_TRUMP, SUIT_NAMES, Card, Suit, printed_suit, rank_name, rank_of
from solver.support.words import listed

TYPICAL = 0.75  # of their calls, for one kind to stand for them all


def described(hand: Holding) -> str:
    """Such as 'the right and one more trump, an ace and a void'."""
    if hand.trump == NO_TRUMP:
        return _high_cards(hand)
    bowers = {(True, True): "both bowers", (True, False): "the right", (False, True): "the left"}
    top, rest = bowers.get((hand.has_right, hand.has_left)), len(hand.trumps) - hand.has_right - hand.has_left
    tops, rest = [*filter(None, ["the joker" * hand.has_joker, top])], rest - hand.has_joker
    trumps = f"{number(rest)} {'more ' * bool(tops)}trump{'s' * (rest != 1)}"
    parts = [*tops, trumps if rest or not tops else None]
    if hand.aces:
        parts.append("a side ace" if len(hand.aces) == 1 else f"{number(len(hand.aces))} side aces")
    return listed([part for part in parts if part], "and" if hand.trumps else "but")


def _high_cards(hand: Holding) -> str:
    """What counts at no trump: 'two aces and a guarded king'."""
    tops = [hand.suit(suit)[0] for suit in sorted(hand.side_suits) if hand.is_guarded(suit)]
    kings = sum(rank_of(card) == KING for card in tops)
    aces = "an ace" if len(hand.aces) == 1 else f"{number(len(hand.aces))} ace{'s' * bool(hand.aces)}"
    parts = [aces, *["a guarded king" if kings == 1 else "two guarded kings"] * bool(kings)]
    longest = max((hand.suit(suit) for suit in sorted(hand.side_suits)), key=len)
    if longest[2:]:
        parts.append(f"{number(len(longest))} {SUIT_NAMES[printed_suit(longest[0])]} to the {rank_name(longest[0])}")
    return listed(parts) if hand.aces or not parts[1:] else f"no ace, but {listed(parts[1:])}"


def top_trump(upcard: Card) -> str:
    """What players call an up-card that would outrank the ace. Empty for any other."""
    return "the joker" if upcard == JOKER else "the right bower" * (rank_of(upcard) == JACK)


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
    return holding_in(case.scene, suit_called(case, option))


def holding_in(scene: Scene, trump: Suit) -> str:
    hand = scene.holding(trump)
    if scene.position.round == 2 or trump != scene.turned:
        where = "At no trump" if trump == NO_TRUMP else f"In {SUIT_NAMES[trump]}"
        return f"{where} you have {described(hand)}."
    return f"{'Picking up gives you' if scene.place == 4 else 'You have'} {described(hand)}."


def holdings(case: Comparison) -> str:
    """What the hand has for each choice that is a call."""
    return " ".join(holding(case, option) for option in (case.best, case.rival) if not option.is_pass)


def own_tricks(case: Comparison) -> Argument | None:
    """That the hand itself takes more tricks in the best call than in the other."""
    more, fewer = (option.line.tricks([case.scene.seat]) for option in (case.best, case.rival))
    if case.chance(more) < case.chance(fewer) + 0.1:
        return None
    text = f"You take {case.chance(more):.1f} tricks on average yourself, against {case.chance(fewer):.1f}."
    return argument(shift(more > fewer, more < fewer), text, opening=holdings(case))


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
        (f"your side still {scene.naming.replace(' ', 's ', 1)}", True, ours),
    ]
    if is_theirs:
        dealers = line.calls([scene.dealer]) & theirs
        kinds = [
            ("the dealer picks it up", True, dealers & (line.trump == scene.turned)),
            ("they order it up", False, line.calls(scene.them, [scene.turned])),
            ("the dealer has to call", True, dealers & (line.trump != scene.turned) & scene.position.rules.stick),
            ("they call next", False, line.calls(scene.them, [scene.next])),
            (f"they {scene.naming}", False, theirs),
        ]
    event, is_one, called = next(kind for kind in kinds if case.chance(kind[2], kinds[-1][2]) >= TYPICAL)
    euchred = case.chance(line.euchred, called)
    if euchred >= (0.25 if is_theirs and is_best else 0.5):
        return sequel(case, event, case.chance(called), "is euchred" if is_one else "are euchred", euchred)
    return sequel(case, event, case.chance(called), "makes it" if is_one else "make it", 1 - euchred)


def suit_names(suits: list[Suit], joint: str = "and") -> str:
    return listed([SUIT_NAMES[suit] for suit in suits], joint)
