"""The names that players give to their mistakes, found from the position alone. Loads no engine."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from solver.explain.scene import Scene
from solver.game.actions import Action, Bid, Under, is_card
from solver.game.cards import CARDS, NINE, Card, beats, left_bower, make_card, next_suit, right_bower, strength, suit_of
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
    Theme.DEFENDING_ALONE: ("Defending alone", "Whether to take on a loner without your partner."),
}
# The others come up only under house rules, so the puzzle bank has none of them.
STANDARD_THEMES = tuple(
    theme for theme in Theme if theme not in (Theme.GOING_UNDER, Theme.FARMERS_HAND, Theme.DEFENDING_ALONE)
)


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
    if best is Bid.PASS and not is_donation:
        yield (
            Theme.MISSED_WAIT if _is_strong(view, played) else Theme.THIN_ORDER if view.round == 1 else Theme.THIN_CALL
        )
    if best.suit == next_suit(view.turned) and played.suit != best.suit:
        yield Theme.MISSED_NEXT
    elif played is Bid.PASS and not is_donation:
        yield Theme.MISSED_ORDER if view.round == 1 else Theme.MISSED_CALL
    if Bid.PASS not in (best, played) and best.suit != played.suit:
        yield Theme.WRONG_SUIT
    if played.is_alone and not best.is_alone:
        yield Theme.THIN_LONER
    if Bid.PASS not in view.legal_actions():
        yield Theme.STUCK_DEALER
    if view.score and not view.rules.points and max(view.score) >= view.rules.target - 2:
        yield Theme.LATE_SCORE


def _is_strong(view: Position, call: Bid) -> bool:
    """Whether the hand would make its call about three times in four. Second seat has the up-card's help."""
    scene = Scene(view if view.upcard in CARDS else replace(view, upcard=make_card(view.turned, NINE)))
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
    has_right = right_bower(trump) in view.held(view.turn)
    worth_blocking = ours >= target - 2 or (ours >= theirs and theirs + view.rules.loner_march >= target)
    return is_weak and not has_right and theirs + 2 < target and worth_blocking


def _card_themes(view: Position, contract: Contract, best: Card, played: Card) -> Iterator[Theme]:
    trump = contract.trump
    if _bares_left(view, trump, played) and not _bares_left(view, trump, best) and best != left_bower(trump):
        yield Theme.UNGUARDED_LEFT
    if view.phase is Phase.DISCARD:
        yield Theme.DISCARD
        return
    if view.tricks[-1].cards:
        yield _following_theme(view, trump, best, played)
    else:
        yield Theme.TRUMP_LEAD if trump in (suit_of(best, trump), suit_of(played, trump)) else Theme.SIDE_LEAD
    if contract.alone:
        yield Theme.PLAYING_ALONE if view.turn == contract.maker else Theme.LONER_DEFENCE


def _bares_left(view: Position, trump: int, card: Card) -> bool:
    """Whether parting with `card` leaves the left bower as the only trump, with the right unaccounted for."""
    trumps = {held for held in view.held(view.turn) if suit_of(held, trump) == trump}
    right_is_out = right_bower(trump) not in (*view.plays, *trumps, view.discard)
    if view.upcard == right_bower(trump) and not view.is_picked_up:
        right_is_out = False
    return right_is_out and card in trumps and trumps - {card} == {left_bower(trump)}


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
