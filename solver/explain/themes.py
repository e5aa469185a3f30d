"""The names that players give to their mistakes, found from the position alone. Loads no engine."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from itertools import takewhile

from solver.explain.scene import Scene
from solver.game.actions import Action, Bid, Under, is_card
from solver.game.cards import CARDS, JOKER, NO_TRUMP, Card, beats, bowers, make_card, next_suit, strength, suit_of
from solver.game.position import Contract, Phase, Position
from solver.game.seats import partner_of, side_of


class Theme(StrEnum):
    """The value is the id used in JSON, in stored progress and by `--theme`."""

    MISSED_ORDER = "missed-order"
    THIN_ORDER = "thin-order"
    MISSED_WAIT = "missed-wait"
    MISSED_NEXT = "missed-next"
    MISSED_CALL = "missed-call"
    THIN_CALL = "thin-call"
    WRONG_SUIT = "wrong-suit"
    MISSED_LONER = "missed-loner"
    THIN_LONER = "thin-loner"
    DONATION = "donation"
    STUCK_DEALER = "stuck-dealer"
    LATE_SCORE = "late-score"
    DISCARD = "discard"
    TRUMP_LEAD = "trump-lead"
    SIDE_LEAD = "side-lead"
    SECOND_HAND_LOW = "second-hand-low"
    THIRD_HAND_HIGH = "third-hand-high"
    UNGUARDED_LEFT = "unguarded-left"
    PARTNERS_TRICK = "partners-trick"
    TRUMPING_IN = "trumping-in"
    THROWING_OFF = "throwing-off"
    FOLLOWING_SUIT = "following-suit"
    PLAYING_ALONE = "playing-alone"
    LONER_DEFENCE = "loner-defence"
    GOING_UNDER = "going-under"
    FARMERS_HAND = "farmers-hand"
    DEFENDING_ALONE = "defending-alone"
    TAKING_OVER = "taking-over"
    PASSING_A_CARD = "passing-a-card"
    TURNED_JOKER = "turned-joker"
    UNGUARDED_BOWER = "unguarded-bower"
    NO_TRUMP_CALL = "no-trump-call"
    NO_TRUMP_LEAD = "no-trump-lead"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def meaning(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Theme.MISSED_ORDER: ("Missed order", "Passing in round one with a hand that should make it trump."),
    Theme.THIN_ORDER: ("Thin order", "Ordering or picking up with too weak a hand."),
    Theme.MISSED_WAIT: ("Not waiting", "Calling with a good hand that earns more by passing first."),
    Theme.MISSED_NEXT: ("Missed next call", "Not calling the other suit of the colour that was turned down."),
    Theme.MISSED_CALL: ("Missed call", "Passing in round two with a call in the other colour."),
    Theme.THIN_CALL: ("Thin call", "Naming a suit in round two with too weak a hand."),
    Theme.WRONG_SUIT: ("Wrong suit", "Naming one suit when another is better."),
    Theme.MISSED_LONER: ("Missed loner", "Not going alone with a hand that should."),
    Theme.THIN_LONER: ("Thin loner", "Going alone with a hand that needs its partner."),
    Theme.DONATION: ("Donation", "Whether to order with a weak hand, giving up two points to block a loner."),
    Theme.STUCK_DEALER: ("Stuck dealer", "The dealer's forced call after seven passes."),
    Theme.LATE_SCORE: ("Late score", "A bid with a side within two points of the game."),
    Theme.DISCARD: ("Discard", "Which card the dealer puts away."),
    Theme.TRUMP_LEAD: ("Trump lead", "Whether to lead trump, and which one."),
    Theme.SIDE_LEAD: ("Side-suit lead", "Which card to lead outside trump."),
    Theme.SECOND_HAND_LOW: ("Second hand low", "Spending a high card or a trump with partner still to play."),
    Theme.THIRD_HAND_HIGH: ("Third hand high", "Playing too low in third place, and letting the last hand win."),
    Theme.UNGUARDED_LEFT: ("Unguarded left", "Leaving the left bower bare while the right is still out."),
    Theme.PARTNERS_TRICK: ("Partner's trick", "Whether to take a trick that partner is winning."),
    Theme.TRUMPING_IN: ("Trumping in", "Whether to trump a trick, and how high."),
    Theme.THROWING_OFF: ("Throwing off", "Which card to let go when you cannot follow suit."),
    Theme.FOLLOWING_SUIT: ("Following suit", "How high to play in the suit led."),
    Theme.PLAYING_ALONE: ("Playing a loner", "The order of the cards when you are alone."),
    Theme.LONER_DEFENCE: ("Defending a loner", "What to lead and what to keep against a loner."),
    Theme.GOING_UNDER: ("Going under", "Whether to swap three nines and tens for the kitty, and which three."),
    Theme.FARMERS_HAND: ("Farmer's hand", "Whether to call for a redeal."),
    Theme.DEFENDING_ALONE: ("Defending alone", "Whether to take on the makers without your partner."),
    Theme.TAKING_OVER: ("Taking over", "Whether to play your partner's call alone."),
    Theme.PASSING_A_CARD: ("Passing a card", "Which card a loner and partner give each other."),
    Theme.TURNED_JOKER: ("Turned joker", "Whether the dealer who must take the joker goes alone."),
    Theme.UNGUARDED_BOWER: ("Unguarded bower", "Leaving a bower bare while the joker is still out."),
    Theme.NO_TRUMP_CALL: ("Calling no trump", "Whether to call no trump, rather than name a suit or pass."),
    Theme.NO_TRUMP_LEAD: ("Lead at no trump", "Which card to lead when nothing can be trumped."),
}
# The later ones come up only under house rules, so the standard puzzle bank has none of them.
STANDARD_THEMES = tuple(takewhile(lambda theme: theme is not Theme.GOING_UNDER, Theme))


def detect(position: Position, best: Action, played: Action) -> tuple[Theme, ...]:
    """What taking `played` in place of `best` is about, the most telling theme first.

    There is at least one theme unless the two are the same. Only the view of the seat on turn is used.
    """
    if best == played:
        return ()
    view = position.view(position.turn)
    if themes := tuple(_house_themes((best, played))):
        return themes
    if isinstance(best, Bid) and isinstance(played, Bid):
        return tuple(_bid_themes(view, best, played))
    assert view.contract and is_card(best) and is_card(played)
    return tuple(_card_themes(view, view.contract, best, played))


def _house_themes(actions: tuple[Action, Action]) -> Iterator[Theme]:
    if Bid.DEFEND_ALONE in actions:
        yield Theme.DEFENDING_ALONE
    if Bid.TAKE_OVER in actions:
        yield Theme.TAKING_OVER
    if Bid.REDEAL in actions:
        yield Theme.FARMERS_HAND
    if any(isinstance(action, Under) for action in actions):
        yield Theme.GOING_UNDER


def _bid_themes(view: Position, best: Bid, played: Bid) -> Iterator[Theme]:
    is_donation = Bid.PASS in (best, played) and Bid.ORDER in (best, played) and _is_donation_spot(view)
    if is_donation:
        yield Theme.DONATION
    if best.is_alone and not played.is_alone:
        yield Theme.MISSED_LONER
    if NO_TRUMP in (best.suit, played.suit) and best.suit != played.suit:
        yield Theme.NO_TRUMP_CALL
    elif best is Bid.PASS and not is_donation:
        yield (
            Theme.MISSED_WAIT if _is_strong(view, played) else Theme.THIN_ORDER if view.round == 1 else Theme.THIN_CALL
        )
    if best.suit == next_suit(view.turned) and played.suit != best.suit:
        yield Theme.MISSED_NEXT
    elif played is Bid.PASS and not is_donation and best.suit != NO_TRUMP:
        yield Theme.MISSED_ORDER if view.round == 1 else Theme.MISSED_CALL
    if Bid.PASS not in (best, played) and best.suit != played.suit and NO_TRUMP not in (best.suit, played.suit):
        yield Theme.WRONG_SUIT
    if played.is_alone and not best.is_alone:
        yield Theme.THIN_LONER
    if Bid.PASS not in view.legal_actions():
        yield Theme.TURNED_JOKER if view.must_take_joker else Theme.STUCK_DEALER
    if view.score and not view.rules.points and max(view.score) >= view.rules.target - 2:
        yield Theme.LATE_SCORE


def _is_strong(view: Position, call: Bid) -> bool:
    """Whether the hand would make its call about three times in four. Second seat has the up-card's help."""
    scene = Scene(
        view if view.upcard in CARDS else replace(view, upcard=make_card(view.turned, view.rules.deck.ranks[0]))
    )
    suit = scene.suit_called(call)
    return suit is not None and scene.holding(suit).tricks >= (1.7 if (scene.round, scene.place) == (1, 2) else 2.35)


def _is_donation_spot(view: Position) -> bool:
    """The dealer's opponents can afford a euchre but are hurt by a loner, and the hand cannot expect to make."""
    side = side_of(view.turn)
    if view.score is None or view.rules.points or view.rules.point_race or side == side_of(view.dealer):
        return False
    ours, theirs, target = view.score[side], view.score[1 - side], view.rules.target
    trump = view.turned
    is_weak = sum(suit_of(card, trump) == trump for card in view.held(view.turn)) <= 2
    has_top = view.rules.deck.trumps(trump)[0] in view.held(view.turn)
    worth_blocking = ours >= target - 2 or (ours >= theirs and theirs + view.rules.loner_march >= target)
    return is_weak and not has_top and theirs + 2 < target and worth_blocking


def _card_themes(view: Position, contract: Contract, best: Card, played: Card) -> Iterator[Theme]:
    trump = contract.trump
    if view.phase is Phase.EXCHANGE or view.turn in contract.absent:
        yield Theme.PASSING_A_CARD
        return
    if theme := _unguarded(view, trump, best, played):
        yield theme
    if view.phase is Phase.DISCARD:
        yield Theme.DISCARD
        return
    if view.tricks[-1].cards:
        yield _following_theme(view, trump, best, played)
    elif trump == NO_TRUMP:
        yield Theme.NO_TRUMP_LEAD
    else:
        yield Theme.TRUMP_LEAD if trump in (suit_of(best, trump), suit_of(played, trump)) else Theme.SIDE_LEAD
    if contract.alone:
        yield Theme.PLAYING_ALONE if view.turn == contract.maker else Theme.LONER_DEFENCE


def _unguarded(view: Position, trump: int, best: Card, played: Card) -> Theme | None:
    """If `played` leaves a bower as the only trump, with just one higher unaccounted for, and `best` keeps both."""
    order = view.rules.deck.trumps(trump)
    held = [card for card in order if card in view.held(view.turn)]
    if held[1:] != [played] or held[0] not in bowers(trump) or best == held[0]:
        return None
    seen = (*view.plays, *view.passed, view.discard, *[view.upcard] * (not view.is_picked_up))
    above = [card for card in order[: order.index(held[0])] if card not in seen]
    return None if len(above) != 1 else Theme.UNGUARDED_BOWER if above == [JOKER] else Theme.UNGUARDED_LEFT


def _following_theme(view: Position, trump: int, best: Card, played: Card) -> Theme:
    trick, partner = view.tricks[-1], partner_of(view.turn)
    top = trick.cards[trick.seats.index(trick.winner)]
    best_wins, played_wins = beats(best, top, trump), beats(played, top, trump)
    best_is_higher = strength(best, trump) > strength(played, trump)
    place = len(trick.cards) + 1
    if place == 2 and partner in trick.seats[2:] and played_wins and not (best_wins and best_is_higher):
        return Theme.SECOND_HAND_LOW
    if place == 3 and len(trick.seats) == 4 and best_wins and (best_is_higher or not played_wins):
        return Theme.THIRD_HAND_HIGH
    if trick.winner == partner and best_wins != played_wins:
        return Theme.PARTNERS_TRICK
    if suit_of(best, trump) == suit_of(trick.cards[0], trump):
        return Theme.FOLLOWING_SUIT
    return Theme.TRUMPING_IN if trump in (suit_of(best, trump), suit_of(played, trump)) else Theme.THROWING_OFF
