"""Sayings about the other euchres."""

from puzzles.kinds import Kind
from puzzles.sayings.advice import Advice, advise
from puzzles.sayings.bids import DEALER, FIRST, SECOND, THIRD
from solver.explain import Holding, Scene
from solver.game.actions import Action
from solver.game.cards import ACE, NO_TRUMP, rank_of
from solver.game.rules import BRITISH, Rules


def _may_go_alone(at: Scene) -> bool:
    """Four points would count, and the seat is not the worst one for a loner."""
    return at.we_need > 2 and (at.round, at.place) != (1, THIRD)


def _aces(at: Scene) -> int:
    return sum(rank_of(card) == ACE for card in at.hand.cards)


def _has_good_suit(at: Scene) -> bool:
    """Three trumps headed by a bower, in a suit that can be named."""
    return any(len(hand.trumps) >= 3 and _has_bower(hand) for hand in map(at.holding, at.later_suits))


def _has_bower(hand: Holding) -> bool:
    return hand.has_right or hand.has_left


def joker(at: Scene) -> Advice | None:
    hand = at.holding(at.best_suit)
    if not (len(hand.trumps) == 3 and hand.has_right and len(hand.aces) == 1 and _may_go_alone(at)) or hand.has_left:
        return None
    together, alone = (at.calls(at.best_suit, alone=is_alone) for is_alone in (False, True))
    return advise(together, unless=hand.has_joker, against=alone)


def joker_can_wait(at: Scene) -> Advice | None:
    if (at.round, at.place) != (1, DEALER) or not at.hand.has_joker or len(at.hand.trumps) != 2:
        return None
    return advise(at.passing, unless=False)


def no_trump(at: Scene) -> Advice | None:
    if at.round != 2 or not ((at.place == FIRST and _aces(at) >= 2) or (at.place == SECOND and _aces(at) == 2)):
        return None
    return advise(at.calls(NO_TRUMP), unless=at.place == SECOND or _has_good_suit(at))


def no_trump_on_three_aces(at: Scene) -> Advice | None:
    if at.round != 2 or at.place == FIRST or _aces(at) < 3 or _has_good_suit(at):
        return None
    return advise(at.calls(NO_TRUMP), unless=False)


def _alone_with_partners_best(at: Scene, trumps: int) -> list[Action]:
    """The lone call of a hand with just so many trumps."""
    is_fit = at.position.rules.has_exchange and _may_go_alone(at) and len(at.holding(at.best_suit).trumps) == trumps
    return at.calls(at.best_suit, alone=True) if is_fit else []


def partners_best(at: Scene) -> Advice | None:
    hand = at.holding(at.best_suit)
    if _has_bower(hand) and not hand.aces:
        return None
    others = {*at.legal} - {*at.calls(alone=True)}
    return advise(_alone_with_partners_best(at, 2), unless=not hand.aces, against=others)


def alone_on_three(at: Scene) -> Advice | None:
    if at.holding(at.best_suit).aces:
        return None
    return advise(_alone_with_partners_best(at, 3), unless=False, against={*at.legal} - {*at.calls(alone=True)})


def pass_a_trump(at: Scene) -> Advice | None:
    return advise(at.hand.trumps[:1], unless=False, against=at.hand.side) if at.maker == at.partner else None


def pass_an_ace(at: Scene) -> Advice | None:
    return advise(at.hand.aces, unless=False) if at.maker == at.partner and not at.hand.trumps else None


SAYINGS = {
    Kind.BID: (joker, joker_can_wait, no_trump, no_trump_on_three_aces, partners_best, alone_on_three),
    Kind.EXCHANGE: (pass_a_trump, pass_an_ace),
}
# The first of each has a lesson, in which the others are asides.
MEASURED_UNDER = {
    BRITISH: (joker, joker_can_wait),
    Rules(notrump=True): (no_trump, no_trump_on_three_aces),
    Rules(partners_best=True): (partners_best, alone_on_three, pass_a_trump, pass_an_ace),
}
ASIDES = [saying for _, *asides in MEASURED_UNDER.values() for saying in asides]
