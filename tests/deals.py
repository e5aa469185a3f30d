"""Plain ways of finding what the kernels find."""

from dataclasses import replace
from itertools import combinations

from solver.game.actions import Under
from solver.game.cards import NINES_AND_TENS
from solver.game.errors import IllegalError
from solver.game.position import UNKNOWN
from solver.game.rules import Rules
from solver.kernels.encoding import SWITCHES


def random_rules(rng):
    switches = {name: rng.random() < 0.5 for name in SWITCHES}
    return Rules(**switches, loner_march=rng.choice([4, 4, 2, 5, 10]), loner_euchred=rng.choice([2, 2, 1, 4, 6]))


def random_variant(rng):
    """One of the other euchres, with house rules on top."""
    top = rng.choice([{}, {"joker": True}, {"joker_spades": True}, {"notrump": True}, {"notrump": True}])
    exchange = rng.choice([{}, {"partners_best": True}, {"call_for_best": True}])
    more = {name: rng.random() < 0.4 for name in ("partner_alone", "defend_alone_any", "no_ace_no_face")}
    rules = replace(random_rules(rng), cards=rng.choice([24, 24, 28, 32]), **top, **exchange, **more)
    rules = replace(rules, go_under=rules.go_under and len(rules.deck) == 24)
    return rules if rules.is_variant else random_variant(rng)


def fits(position):
    """Whether the plain rules allow every action, given all the cards."""
    replayed = position.rewind()
    try:
        for action in position.actions:
            replayed = replayed.apply(action)
    except IllegalError:
        return False
    return True


def where_the_cards_are(position):
    return (*map(position.hand, range(4)), position.discard)


def every_fitting_deal(view):
    """Fills the hands in every way, and lets the plain rules reject those that could not have been played so."""
    deals = [tuple((view.hand(seat) | view.played[seat]) - {view.upcard} for seat in range(4))]
    for seat in range(4):
        deals = [
            (*hands[:seat], hands[seat] | set(extra), *hands[seat + 1 :])
            for hands in deals
            for extra in combinations(
                set(range(24)).difference(*hands, [view.upcard], view.buried), 5 - len(hands[seat])
            )
        ]
    for hands in deals:
        position = replace(view, hands=hands)
        if (seat := view.went_under) is not None:
            if not (kitty := frozenset(range(24)).difference(*hands, [view.upcard])) <= NINES_AND_TENS:
                continue
            bids = tuple(Under(kitty) if isinstance(bid, Under) else bid for bid in view.bids)
            dealt = kitty | set(sorted(hands[seat])[:2])
            position = replace(view, hands=(*hands[:seat], dealt, *hands[seat + 1 :]), bids=bids, swapped=hands[seat])
        unplayed = (hands[view.dealer] | {view.upcard}) - set(view.plays)
        for discard in unplayed if view.discard == UNKNOWN else [view.discard]:
            if fits(complete := replace(position, discard=discard)):
                yield where_the_cards_are(complete)
