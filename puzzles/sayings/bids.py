"""Sayings about the bidding."""

from puzzles.sayings.advice import Advice, advise
from solver.explain import Holding, Scene
from solver.game.cards import JACK, Suit, rank_of

FIRST, SECOND, THIRD, DEALER = 1, 2, 3, 4


def _is_at(at: Scene, round_: int, *places: int) -> bool:
    return at.round == round_ and at.place in places


def _bowers(hand: Holding) -> int:
    return hand.has_right + hand.has_left


def _length(at: Scene, *suits: Suit) -> int:
    """The most trumps that the hand has in any of these suits."""
    return max(len(at.holding(suit).trumps) for suit in suits)


def _has_green_jack(at: Scene) -> bool:
    return bool(_bowers(at.holding(at.greens[0])))


def _is_jack_up(at: Scene) -> bool:
    return rank_of(at.upcard) == JACK


def _may_donate(at: Scene) -> bool:
    return at.we_need <= 2 < at.they_need


def _is_loner(hand: Holding) -> bool:
    return hand.has_right and len(hand.trumps) >= (3 if hand.aces else 4)


# Round one


def bowers(at: Scene) -> Advice | None:
    if at.round != 1 or _bowers(at.hand) < 2:
        return None
    return advise(at.calls(), unless=at.place == FIRST and _length(at, at.next) >= len(at.hand.trumps))


def three_trumps(at: Scene) -> Advice | None:
    if at.round != 1 or len(at.hand.trumps) != 3 or at.hand.has_right:
        return None
    return advise(at.calls(), unless=not at.is_dealing)


def right_plus_one(at: Scene) -> Advice | None:
    if not _is_at(at, 1, DEALER) or len(at.hand.trumps) != 2 or at.hand.has_left:
        return None
    return advise(at.calls(), unless=not at.hand.has_right)


def turn_down_a_bower(at: Scene) -> Advice | None:
    if not (_is_at(at, 1, DEALER) and _is_jack_up(at)) or len(at.hand.trumps) > 2:
        return None
    return advise(at.calls(), unless=len(at.hand.trumps) == 2)


def assist(at: Scene) -> Advice | None:
    if not _is_at(at, 1, SECOND) or len(at.hand.trumps) != 2 or not at.hand.aces:
        return None
    return advise(at.calls(), unless=not at.hand.has_right)


def count_on_partner(at: Scene) -> Advice | None:
    hand = at.hand
    if at.round != 1 or not (hand.has_right and len(hand.aces) == 1 and len(hand.trumps) == 2) or _may_donate(at):
        return None
    return advise(at.calls(), unless=at.is_dealing)


def bower_up(at: Scene) -> Advice | None:
    if not (_is_at(at, 1, FIRST, THIRD) and _is_jack_up(at)) or len(at.hand.trumps) < 3 or _may_donate(at):
        return None
    return advise(at.passing, unless=len(at.hand.trumps) > 3)


def third_seat(at: Scene) -> Advice | None:
    if not _is_at(at, 1, THIRD) or len(at.hand.trumps) != 3 or _may_donate(at):
        return None
    return advise(at.passing, unless=at.hand.has_right)


def wait_for_next(at: Scene) -> Advice | None:
    if not _is_at(at, 1, FIRST) or len(at.hand.trumps) < 3 or _length(at, at.next) < 2 or _may_donate(at):
        return None
    return advise(at.passing, unless=len(at.hand.trumps) > 3 or (at.hand.has_right and _length(at, at.next) < 3))


# Round two


def call_next(at: Scene) -> Advice | None:
    if not _is_at(at, 2, FIRST) or _length(at, at.next) < 2:
        return None
    return advise(at.calls(at.next), unless=_has_green_jack(at))


def crossing(at: Scene) -> Advice | None:
    if not _is_at(at, 2, FIRST) or _length(at, *at.greens) < 2:
        return None
    long = [suit for suit in at.greens if _length(at, suit) > 2]
    return advise({*at.legal} - {*at.calls(*at.greens)}, unless=not long, against=at.calls(*long or at.greens))


def reverse_next(at: Scene) -> Advice | None:
    if not _is_at(at, 2, SECOND) or _length(at, *at.greens) < 2:
        return None
    return advise(at.calls(*at.greens), unless=_bowers(at.holding(at.next)))


def all_stopped(at: Scene) -> Advice | None:
    if not _is_at(at, 2, FIRST, SECOND, THIRD) or not all(at.holding(suit).has_stopper for suit in at.later_suits):
        return None
    return advise(at.passing, unless=_length(at, *at.later_suits) >= 3)


def stop_nothing(at: Scene) -> Advice | None:
    if not _is_at(at, 2, FIRST, SECOND) or any(rank_of(card) == JACK for card in at.hand.cards):
        return None
    suits = [at.next] if at.place == FIRST else at.greens
    if _length(at, *at.later_suits) > 2:
        return None
    is_short = _length(at, *suits) < 2
    return advise(at.calls(*suits), unless=is_short, against=at.passing if is_short else None)


def stuck_dealer(at: Scene) -> Advice | None:
    if not _is_at(at, 2, DEALER):
        return None
    longest = [suit for suit in at.later_suits if _length(at, suit) == _length(at, *at.later_suits)]
    with_jack = [suit for suit in at.later_suits if _bowers(at.holding(suit))]
    is_short = with_jack and not {*longest} & {*with_jack}
    return advise(at.calls(*longest), unless=is_short, against=at.calls(*with_jack) if is_short else None)


# Loners and the score


def go_alone(at: Scene) -> Advice | None:
    if not _is_loner(at.holding(at.best_suit)) or at.we_need <= 2:
        return None
    return advise(at.calls(at.best_suit, alone=True), unless=_is_at(at, 1, THIRD))


def loner_needs_right(at: Scene) -> Advice | None:
    hand = at.holding(at.best_suit)
    if hand.has_right or not hand.has_left or len(hand.trumps) < 3 or at.we_need <= 2 or _is_at(at, 1, THIRD):
        return None
    alone = at.calls(at.best_suit, alone=True)
    return advise({*at.legal} - {*at.calls(alone=True)}, unless=len(hand.trumps) == 3, against=alone)


def loner_at_eight(at: Scene) -> Advice | None:
    if at.we_need > 4 or not _is_loner(at.holding(at.best_suit)):
        return None
    together, alone = (at.calls(at.best_suit, alone=is_alone) for is_alone in (False, True))
    return advise(together, unless=at.we_need > 2, against=alone)


def donate(at: Scene) -> Advice | None:
    if not _is_at(at, 1, FIRST) or at.we_need != 1 or at.they_need not in (3, 4) or len(at.hand.trumps) > 2:
        return None
    return advise(at.calls(alone=False), unless=_bowers(at.hand) or len(at.hand.aces) >= 2)


def donate_early(at: Scene) -> Advice | None:
    if not _is_at(at, 1, FIRST) or at.they_need <= max(at.we_need, 2) or _bowers(at.hand) or len(at.hand.trumps) > 1:
        return None
    return advise(at.calls(alone=False), unless=at.we_need == 1) if at.we_need <= 4 else None


def press(at: Scene) -> Advice | None:
    hand = at.holding(at.best_suit)
    if len(hand.trumps) != 3 or hand.has_right or not (hand.has_left and hand.aces) or _is_at(at, 1, FIRST, THIRD):
        return None
    if at.we_need < 4 or 2 < at.they_need < 6:
        return None
    return advise(at.calls(at.best_suit, alone=True), unless=at.they_need > 2)


# Thin calls


def light_assist(at: Scene) -> Advice | None:
    if not _is_at(at, 1, SECOND) or len(at.hand.trumps) != 2 or (at.hand.has_right and at.hand.aces):
        return None
    return advise(at.calls(alone=False), unless=_has_green_jack(at), against=at.passing)


def right_in_round_two(at: Scene) -> Advice | None:
    if not _is_at(at, 2, FIRST, SECOND, THIRD) or _length(at, *at.later_suits) != 2:
        return None
    suits = [suit for suit in at.later_suits if at.holding(suit).has_right and _length(at, suit) == 2]
    if not suits:
        return None
    return advise(at.calls(*suits), unless=not at.open_suits, against=at.passing)


def third_seat_next(at: Scene) -> Advice | None:
    if not _is_at(at, 2, THIRD) or _length(at, at.next) < 2:
        return None
    return advise(at.calls(at.next), unless=_has_green_jack(at) and _length(at, at.next) == 2)


def bare_right_next(at: Scene) -> Advice | None:
    if not _is_at(at, 2, FIRST) or _length(at, at.next) != 1 or not at.holding(at.next).has_right:
        return None
    return advise(at.calls(at.next), unless=_has_green_jack(at)) if _length(at, *at.greens) < 3 else None


def take_partner(at: Scene) -> Advice | None:
    hand = at.holding(at.best_suit)
    if len(hand.trumps) != 3 or not _bowers(hand) or hand.aces or at.we_need <= 2 or _is_at(at, 1, FIRST, THIRD):
        return None
    together, alone = (at.calls(at.best_suit, alone=is_alone) for is_alone in (False, True))
    return advise(together, unless=_bowers(hand) == 2 and len(hand.side_suits) == 1, against=alone)


SAYINGS = (
    *(bowers, three_trumps, right_plus_one, turn_down_a_bower, assist, count_on_partner, bower_up, third_seat),
    *(wait_for_next, call_next, crossing, reverse_next, all_stopped, stop_nothing, stuck_dealer),
    *(go_alone, loner_needs_right, loner_at_eight, donate, donate_early, press),
    *(light_assist, right_in_round_two, third_seat_next, bare_right_next, take_partner),
)
