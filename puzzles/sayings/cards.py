"""Sayings about the discard, the lead and the cards that follow."""

from puzzles.sayings.advice import Advice, advise
from solver.explain import Scene
from solver.game.cards import Card, rank_of


def _singles(at: Scene) -> list[Card]:
    return [card for card in at.hand.side if at.hand.length(card) == 1]


def _spare_singles(at: Scene) -> list[Card]:
    return [card for card in _singles(at) if card not in at.hand.aces]


def _may_trump(at: Scene) -> bool:
    """Out of the side suit led, with both a trump and a side card to choose from."""
    return at.cannot_follow and bool(at.hand.trumps and at.hand.side)


def _is_opening_against_loner(at: Scene) -> bool:
    return at.trick == 1 and at.is_defending and at.is_alone


def _has_trump_been_led(at: Scene) -> bool:
    return any(at.suit_of(trick.cards[0]) == at.trump for trick in at.position.tricks[:-1])


def _is_throwing(at: Scene) -> bool:
    """With no trump, and suits to choose between."""
    return at.cannot_follow and not at.hand.trumps and len(at.hand.side_suits) > 1


def _is_idle(at: Scene, card: Card) -> bool:
    """Whether no opponent can lead its suit to the last trick, as far as is known."""
    makers = [at.maker] if at.is_defending and at.maker is not None else at.opponents
    suit = at.suit_of(card)
    return not at.unseen.suit(suit) or all(suit in at.position.voids[seat] for seat in makers)


# The discard


def make_a_void(at: Scene) -> Advice | None:
    if len(_singles(at)) == len(at.hand.side):
        return None
    return advise(_spare_singles(at) or _singles(at), unless=not _spare_singles(at))


def discard_lowest(at: Scene) -> Advice | None:
    if len(at.hand.side_suits) < 2:
        return None
    lowest = [card for card in at.hand.side if rank_of(card) == min(map(rank_of, at.hand.side))]
    spare = _spare_singles(at)
    return None if {*lowest} & {*_singles(at)} else advise(lowest, unless=not spare, against=spare or None)


# Leads


def draw_trump(at: Scene) -> Advice | None:
    if at.maker != at.seat or at.is_alone or at.trick > 1 or len(at.hand.trumps) < 2:
        return None
    return advise(at.hand.trumps, unless=len(at.hand.trumps) == 2 and not at.hand.aces)


def partners_call(at: Scene) -> Advice | None:
    if at.maker != at.partner or at.trick > 2 or _has_trump_been_led(at):
        return None
    return advise(at.hand.trumps, unless=not (at.hand.has_right or at.hand.has_left))


def no_trump_on_defence(at: Scene) -> Advice | None:
    if not at.is_defending or at.is_alone or at.trick > 2 or not at.hand.trumps:
        return None
    return advise(at.hand.side, unless=len(at.hand.aces) >= 2)


def lead_an_ace(at: Scene) -> Advice | None:
    if not at.is_defending or at.is_alone or at.trick > 3:
        return None
    return advise(at.hand.aces, unless=at.bosses(at.hand.trumps) or len(at.hand.trumps) >= 3)


def next_against_loner(at: Scene) -> Advice | None:
    if not _is_opening_against_loner(at):
        return None
    aces, in_next = at.hand.aces, at.hand.suit(at.next)
    is_usual, has_two_aces = not aces and len(in_next) >= 2, len({*aces} - {*in_next}) == len(aces) == 2
    if has_two_aces:
        return advise(in_next, unless=True, against=aces)
    return advise(in_next, unless=False) if is_usual else None


def ace_against_loner(at: Scene) -> Advice | None:
    if not _is_opening_against_loner(at) or not at.hand.aces:
        return None
    others = [card for card in at.hand.side if at.hand.suit(at.suit_of(card))[0] not in at.hand.aces]
    return advise(others, unless=len(at.hand.aces) > 1, against=at.hand.aces)


def end_play(at: Scene) -> Advice | None:
    trumps = at.hand.trumps
    if at.trick != 4 or at.is_defending or at.tricks_won[0] < 2 or len(trumps) != 1 or not at.unseen.trumps:
        return None
    return advise(at.hand.side, unless=at.tricks_won[0] == 3)


def boss_trump(at: Scene) -> Advice | None:
    if at.trick not in (3, 4) or at.is_alone or not at.unseen.trumps:
        return None
    return advise(at.bosses(at.hand.trumps), unless=not at.bosses(at.hand.side))


def loser_last(at: Scene) -> Advice | None:
    if not (at.maker == at.seat and at.is_alone and at.hand.trumps) or at.trick == 1:
        return None
    return advise([*at.hand.trumps, *at.bosses(at.hand.side)], unless=at.tricks_won[1])


def cash_a_winner(at: Scene) -> Advice | None:
    trumps, winners = at.hand.trumps, at.bosses(at.hand.side)
    if at.is_alone or at.trick > 3 or (at.is_defending and at.hand.aces):
        return None
    if len(trumps) > 1 or at.bosses(trumps):
        return None if at.is_defending else advise(winners, unless=True, against=trumps)
    owes_a_trump = trumps and at.maker == at.partner and not _has_trump_been_led(at)
    return None if owes_a_trump else advise(winners, unless=False)


def stop_drawing(at: Scene) -> Advice | None:
    trumps = at.hand.trumps
    if at.maker != at.seat or at.is_alone or at.trick > 3 or not at.unseen.trumps:
        return None
    if at.bosses(trumps):
        has_more = at.trick > 1 and (len(trumps) > 1 or at.bosses(at.hand.side))
        return advise(at.hand.side, unless=True, against=at.bosses(trumps)) if has_more else None
    is_short = len(trumps) == 1 or (len(trumps) == 2 and _has_trump_been_led(at))
    return advise(at.hand.side, unless=False) if is_short else None


def one_round(at: Scene) -> Advice | None:
    if at.maker != at.partner or at.trick > 3 or not _has_trump_been_led(at):
        return None
    return advise(at.hand.side, unless=len(at.hand.trumps) > 1)


def long_against_loner(at: Scene) -> Advice | None:
    hand, in_next = at.hand, at.hand.suit(at.next)
    if not _is_opening_against_loner(at) or hand.aces or len(hand.side_suits) < 2:
        return None
    green = max(at.greens, key=lambda suit: len(hand.suit(suit)))
    longest = [card for card in hand.side if card not in in_next and hand.length(card) == len(hand.suit(green))]
    if len(hand.suit(green)) < 2:
        return None
    if len(in_next) >= 2 or (in_next and len(hand.suit(green)) == 2):
        return advise(longest, unless=True, against=in_next)
    return advise(longest, unless=False)


# Following


def winning_tricks(at: Scene) -> Advice | None:
    is_ours = at.winner == at.partner
    return None if at.behind else advise(at.takers[-1:], unless=is_ours, against=at.ducks if is_ours else None)


def second_hand_low(at: Scene) -> Advice | None:
    if len(at.table) != 1 or at.is_alone or at.trick > 3 or not at.takers:
        return None
    if at.led == at.trump:
        return None if at.is_boss(at.cards[0]) else advise(at.cards[-1:], unless=True)
    return advise(at.ducks, unless=False)


def third_hand_high(at: Scene) -> Advice | None:
    if len(at.table) != 2 or at.is_alone or at.cannot_follow:
        return None
    return advise(at.takers[:1], unless=at.winner == at.partner)


def partners_ace(at: Scene) -> Advice | None:
    if not _may_trump(at) or at.winner != at.partner or at.suit_of(at.top) == at.trump:
        return None
    return advise(at.hand.side, unless=not at.is_boss(at.top)) if at.behind else None


def guard_the_left(at: Scene) -> Advice | None:
    trumps = at.hand.trumps
    if not at.hand.has_left or len(trumps) != 2 or at.is_boss(trumps[0]) or not _may_trump(at):
        return None
    if trumps[1] not in at.takers:
        return None
    may_win = at.is_defending and at.partner in at.behind and not at.is_boss(at.top)
    return advise(at.hand.side, unless=not (at.winner == at.partner or may_win), against=trumps[1:])


def trump_high(at: Scene) -> Advice | None:
    trumps = at.hand.trumps
    if not (at.cannot_follow and at.is_defending and at.maker in at.behind) or len(trumps) < 2:
        return None
    if at.winner == at.partner or trumps[-1] not in at.takers:
        return None
    return advise(trumps[:1], unless=not (at.hand.has_right or at.hand.has_left), against=trumps[1:])


def overtrump(at: Scene) -> Advice | None:
    if not (_may_trump(at) and at.takers) or at.suit_of(at.top) != at.trump or at.winner == at.partner:
        return None
    return advise(at.takers, unless=at.is_boss(at.takers[-1]) and not at.bosses(at.hand.side))


def throw_off(at: Scene) -> Advice | None:
    is_conceded = not at.takers or (at.winner == at.partner and not at.behind)
    if not (at.cannot_follow and at.hand.trumps and is_conceded) or len(_singles(at)) == len(at.hand.side):
        return None
    return advise(_spare_singles(at) or _singles(at), unless=not _spare_singles(at))


def duck_at_four(at: Scene) -> Advice | None:
    if at.trick != 4 or at.partner not in at.behind or at.tricks_won[0] != 1 or not _may_trump(at):
        return None
    if not at.is_defending or at.winner != at.maker:
        return None
    return advise(at.ducks, unless=at.is_boss(at.top) or not at.bosses(at.hand.trumps))


def which_ace(at: Scene) -> Advice | None:
    if not (at.trick == 4 and at.is_defending and at.cannot_follow) or at.hand.trumps or len(at.hand.side_suits) != 2:
        return None
    led = {at.suit_of(trick.cards[0]) for trick in at.position.tricks}
    old = [card for card in at.cards if at.suit_of(card) in led]
    return advise(at.bosses(old), unless=len(at.bosses(at.cards)) < 2)


def trump_led(at: Scene) -> Advice | None:
    if len(at.table) != 1 or at.is_alone or at.led != at.trump or at.cannot_follow or not at.takers:
        return None
    return advise(at.cards[:1], unless=not at.is_boss(at.cards[0]), against=at.cards[-1:])


def keep_winners(at: Scene) -> Advice | None:
    if not _is_throwing(at) or at.trick > 3:
        return None
    tops = [at.hand.suit(suit)[0] for suit in at.hand.side_suits]
    good = [card for card in tops if len(at.outranking(card)) <= 1]
    if idle := [card for card in good if _is_idle(at, card)]:
        return advise({*at.cards} - {*idle}, unless=True)
    return advise({*at.cards} - {*good}, unless=False)


def last_card(at: Scene) -> Advice | None:
    if not _is_throwing(at) or at.trick != 4:
        return None
    better, worse = sorted(at.cards, key=lambda card: len(at.outranking(card)))
    if len(at.outranking(better)) == len(at.outranking(worse)):
        return None
    return advise([worse], unless=_is_idle(at, better))


DISCARDS = (make_a_void, discard_lowest)
LEADS = (
    *(draw_trump, partners_call, no_trump_on_defence, lead_an_ace, next_against_loner, ace_against_loner),
    *(end_play, boss_trump, loser_last, cash_a_winner, stop_drawing, one_round, long_against_loner),
)
FOLLOWING = (
    *(winning_tricks, second_hand_low, third_hand_high, partners_ace, guard_the_left, trump_high, overtrump),
    *(throw_off, duck_at_four, which_ace, trump_led, keep_winners, last_card),
)
