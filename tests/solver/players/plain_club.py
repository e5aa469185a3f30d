"""The club player's rules of thumb in plain Python, to check the compiled ones against."""

from solver.game.actions import Action, Bid, Under
from solver.game.cards import (
    ACE,
    STANDARD_DECK,
    Card,
    Suit,
    beats,
    printed_suit,
    rank_of,
    right_bower,
    strength,
    suit_of,
)
from solver.game.position import Phase, Position
from solver.game.seats import partner_of, side_of

CALL, GO_ALONE = 7, 12  # in the count of `_count`


def _count(cards: frozenset[Card], trump: Suit) -> int:
    """Four for the right bower, three for the left, two for another trump, and one for a side ace."""
    trumps = [card for card in cards if suit_of(card, trump) == trump]
    aces = [card for card in cards if rank_of(card) == ACE and card not in trumps]
    return sum(max(2, 4 - strength(right_bower(trump), trump) + strength(card, trump)) for card in trumps) + len(aces)


def _discard(cards: frozenset[Card], trump: Suit) -> Card:
    """A lone side card other than an ace if there is one, or else the lowest card."""
    suits = [suit_of(card, trump) for card in cards]

    def worth(card: Card) -> tuple[bool, bool, int, Card]:
        suit = suit_of(card, trump)
        return suit == trump, suits.count(suit) > 1 or rank_of(card) == ACE, strength(card, trump), card

    return min(cards, key=worth)


def _bid(view: Position) -> Action:
    seat, legal = view.turn, view.legal_actions()
    hand = view.hand(seat)
    if view.contract:
        return Bid.DEFEND_ALONE if _count(hand, view.contract.trump) >= GO_ALONE else Bid.PASS
    # With no call, a new hand beats three new cards, and either beats a pass.
    instead = next((bid for bid in reversed(legal) if bid is Bid.REDEAL or isinstance(bid, Under)), Bid.PASS)
    if view.round == 1:
        trump = printed_suit(view.upcard)
        if seat == view.dealer:
            hand |= {view.upcard}
            hand -= {_discard(hand, trump)}
        own = _count(hand, trump)
        count = own + (0 if seat == view.dealer else 1 if seat == partner_of(view.dealer) else -1)
    else:
        suits = sorted({bid.suit for bid in legal if isinstance(bid, Bid) and bid.suit is not None})
        if not suits:
            return Bid.PASS
        trump = max(suits, key=lambda suit: _count(hand, suit))
        count = own = _count(hand, trump)
    call = Bid.from_call(None if view.round == 1 else trump, own >= GO_ALONE)
    return call if call in legal and (count >= CALL or Bid.PASS not in legal) else instead


def _play(view: Position) -> Card:
    assert view.contract is not None
    seat, trump, trick = view.turn, view.contract.trump, view.tricks[-1]
    cards = sorted((card for card in view.legal_actions() if isinstance(card, int)), key=lambda c: strength(c, trump))
    unseen = set(STANDARD_DECK).difference(view.plays, view.held(seat))

    def is_top(card: Card) -> bool:
        return not any(suit_of(other, trump) == suit_of(card, trump) and beats(other, card, trump) for other in unseen)

    if not trick.cards:
        trumps = [card for card in cards if suit_of(card, trump) == trump]
        # The makers draw trumps: the maker with the top one, the partner with any on the first trick.
        if trumps and side_of(seat) == side_of(view.contract.maker):
            if is_top(trumps[-1]) or (seat != view.contract.maker and not view.plays):
                return trumps[-1]
            if len(trumps) > 2:
                return trumps[0]
        return next((card for card in cards if is_top(card) and card not in trumps), cards[0])
    best = trick.cards[trick.seats.index(trick.winner)]
    is_last = len(trick.cards) == len(trick.seats) - 1
    takers = [card for card in cards if beats(card, best, trump)]
    if not takers or (trick.winner == partner_of(seat) and (is_last or is_top(best) or suit_of(best, trump) == trump)):
        return cards[0]
    follows = suit_of(takers[0], trump) == suit_of(trick.cards[0], trump)
    return takers[-1] if follows and not is_last else takers[0]


def club(position: Position, seed: int) -> Action:
    view = position.view(position.turn)
    if view.phase is Phase.BID:
        return _bid(view)
    if view.phase is Phase.DISCARD:
        return _discard(view.held(view.dealer), printed_suit(view.upcard))
    return _play(view)
