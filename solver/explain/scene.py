"""What a player would notice at a glance, in the terms that the principles use. Loads no engine."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from solver.game.actions import Action, Bid, is_card
from solver.game.cards import (
    ACE,
    JOKER,
    KING,
    NO_TRUMP,
    QUEEN,
    SUITS,
    Card,
    Deck,
    Suit,
    beats,
    bowers,
    next_suit,
    printed_suit,
    rank_of,
    sort_cards,
    strength,
    suit_of,
)
from solver.game.lazy import cached_property
from solver.game.position import Phase, Position
from solver.game.rules import TRICKS
from solver.game.seats import Seat, left_of, partner_of, seat_number, side_of

_TRUMP_TRICKS = (1.05, 0.8, 0.65, 0.58, 0.54, 0.5, 0.48)  # from the top down; any lower one is as the last
FAR = 99  # the points still needed, where the score plays no part


class Holding:
    """Some cards, as they stand with one suit as trump, or with none."""

    def __init__(self, cards: Iterable[Card], trump: Suit, deck: Deck) -> None:
        self.cards, self.trump, self.deck = sort_cards(cards, trump), trump, deck
        self._suits: list[list[Card]] = [[] for _ in range(NO_TRUMP + 1)]
        for card in self.cards:
            self._suits[suit_of(card, trump)].append(card)
        self.trumps = self.suit(trump)
        self.side = self.cards[len(self.trumps) :]
        self.aces = [card for card in self.side if rank_of(card) == ACE]
        self.side_suits = {printed_suit(card) for card in self.side}
        self.has_right, self.has_left = [card in self.trumps for card in bowers(trump)] or (False, False)
        self.has_joker = JOKER in self.trumps

    def holding(self, cards: Iterable[Card]) -> "Holding":
        """Other cards, with the same trump."""
        return Holding(cards, self.trump, self.deck)

    def suit(self, suit: Suit) -> list[Card]:
        """High to low."""
        return [*self._suits[suit]]

    def length(self, card: Card) -> int:
        """How many cards there are in its suit."""
        return len(self.suit(suit_of(card, self.trump)))

    @property
    def has_stopper(self) -> bool:
        """The top trump, the second with a guard, the third with two, and so on: a trick against any loner."""
        return bool(self.trumps) and self.is_guarded(self.trump)

    def is_guarded(self, suit: Suit) -> bool:
        """Whether its best card of the suit has a small one to play under each that is higher."""
        cards = self.suit(suit)
        return bool(cards) and self.deck.suit_cards(suit, self.trump).index(cards[0]) < len(cards)

    def sure_trumps(self, against: Iterable[Card]) -> int:
        """The trumps that must win, since each of those against can capture only one."""
        sure = captors = 0
        for card in sort_cards([*self.trumps, *against], self.trump):
            if card not in self.trumps:
                captors += 1
            elif captors:
                captors -= 1
            else:
                sure += 1
        return sure

    def is_laydown(self, unseen: "Holding") -> bool:
        """Whether, with the lead, its top trumps draw all the others and leave it only winners."""

        def tops(suit: Suit) -> int:
            ranked = sort_cards([*self.suit(suit), *unseen.suit(suit)], self.trump)
            return len([*takewhile(self.cards.__contains__, ranked)])

        is_drawn = tops(self.trump) >= min(len(unseen.trumps), TRICKS)
        return is_drawn and all(tops(suit) == len(self.suit(suit)) for suit in self.side_suits)

    @cached_property
    def tricks(self) -> float:
        """A rough count, as made at the table."""
        if self.trump == NO_TRUMP:
            suits = [self.suit(suit) for suit in self.side_suits if self.is_guarded(suit)]
            return sum((0.8 if rank_of(top) == ACE else 0.4) + 0.35 * len(rest) for top, *rest in suits)
        ruffs = 0.25 * (3 - len(self.side_suits)) * (len(self.trumps) >= 2)
        places = (self.deck.trumps(self.trump).index(card) for card in self.trumps)
        trumps = sum(_TRUMP_TRICKS[min(place, len(_TRUMP_TRICKS) - 1)] for place in places)
        aces = sum(0.55 - 0.05 * self.length(ace) for ace in self.aces)
        return trumps + aces + ruffs + 0.05 * sum(rank_of(card) == KING for card in self.side)


class Scene:
    """The view of the seat on turn."""

    def __init__(self, position: Position) -> None:
        self.seat = seat = position.turn
        self.position = position = position.view(seat)
        self.partner, self.left, self.right, self.dealer = (
            partner_of(seat),
            left_of(seat),
            left_of(seat, 3),
            position.dealer,
        )
        self.us, self.them = (seat, self.partner), (self.left, self.right)
        self.place = seat_number(seat, position.dealer)
        self.is_dealing = side_of(seat) == side_of(position.dealer)
        self.upcard, self.turned = position.upcard, position.turned
        self.legal = position.legal_actions()
        self.cards = [action for action in self.legal if is_card(action)]
        # 0 once trump is named
        self.round = position.round if position.phase is Phase.BID and position.contract is None else 0
        # Until it is named, the suit on offer.
        self.trump = self.turned if position.trump is None else position.trump
        self.has_trump = self.trump != NO_TRUMP
        self.next = next_suit(self.trump) if self.has_trump else NO_TRUMP
        self.greens = [suit for suit in SUITS if suit not in (self.trump, self.next)]
        self._holdings: dict[Suit, Holding] = {}

    @cached_property
    def hand(self) -> Holding:
        return self.holding(self.trump)

    def holding(self, trump: Suit) -> Holding:
        """A dealer who may still pick up is counted as having done so, and made the usual discard."""
        if trump not in self._holdings:
            self._holdings[trump] = self._count(trump)
        return self._holdings[trump]

    def _count(self, trump: Suit) -> Holding:
        deck = self.position.rules.deck
        if self.upcard == JOKER and not self.position.is_picked_up and not (self.is_on_offer and trump == self.turned):
            deck = replace(deck, has_joker=False)  # it stays on the table
        held = Holding(self.position.held(self.seat), trump, deck)
        if not (self.is_on_offer and self.place == 4 and trump == self.turned):
            return held
        six = held.holding([*held.cards, self.upcard])
        spare = min(six.side or six.trumps[-1:], key=lambda card: (card in six.aces, six.length(card), rank_of(card)))
        return held.holding(card for card in six.cards if card != spare)

    def who(self, seat: Seat) -> str:
        """In words that hold from any chair."""
        if seat in (self.seat, self.partner):
            return "you" if seat == self.seat else "your partner"
        if (contract := self.position.contract) and seat == contract.maker:
            return "the loner" if contract.alone else "the maker"
        if seat == self.dealer:
            return "the dealer"
        return f"the player on your {'left' if seat == self.left else 'right'}"

    # The score

    @cached_property
    def score(self) -> tuple[int, int] | None:
        """Ours first. None unless the game is played to be won."""
        score, rules, side = self.position.score, self.position.rules, side_of(self.seat)
        return None if score is None or rules.points or rules.point_race else (score[side], score[1 - side])

    @property
    def we_need(self) -> int:
        return FAR if self.score is None else self.position.rules.target - self.score[0]

    @property
    def they_need(self) -> int:
        return FAR if self.score is None else self.position.rules.target - self.score[1]

    def points_short(self, points: int) -> int:
        """The score that is so far from the game."""
        return self.position.rules.target - points

    # The bidding

    @property
    def is_on_offer(self) -> bool:
        """Whether the dealer may still get the up-card."""
        return self.position.phase is Phase.BID and self.position.round == 1

    @property
    def trump_choices(self) -> list[Suit]:
        """The suits, and no trump where that is played."""
        return [*SUITS, *[NO_TRUMP] * self.position.rules.notrump]

    @property
    def naming(self) -> str:
        """What the makers do."""
        return "make the call" if self.position.rules.notrump else "name trump"

    def suit_called(self, action: Action) -> Suit | None:
        if not (isinstance(action, Bid) and action.is_call):
            return None
        return self.turned if action.suit is None else action.suit

    @cached_property
    def _calls(self) -> list[tuple[Bid, Suit | None, bool]]:
        return [(bid, self.suit_called(bid), bid.is_alone) for bid in self.legal if isinstance(bid, Bid)]

    def calls(self, *suits: Suit, alone: bool | None = None) -> list[Action]:
        """The legal calls of these suits, or of any."""
        wanted = suits or self.trump_choices
        return [bid for bid, suit, is_alone in self._calls if suit in wanted and alone in (None, is_alone)]

    @property
    def passing(self) -> list[Action]:
        return [Bid.PASS] if self.round and Bid.PASS in self.legal else []

    @property
    def later_suits(self) -> list[Suit]:
        """Those that can be named in round two."""
        return [suit for suit in SUITS if suit != self.turned]

    @property
    def open_suits(self) -> list[Suit]:
        """Those of round two in which the hand has no sure trick."""
        return [suit for suit in self.later_suits if not self.holding(suit).has_stopper]

    @cached_property
    def best_suit(self) -> Suit:
        """Of those that can be named now."""
        return self.turned if self.round == 1 else max(self.later_suits, key=lambda suit: self.holding(suit).tricks)

    # The play

    @property
    def maker(self) -> Seat | None:
        return self.position.contract.maker if self.position.contract else None

    @property
    def is_alone(self) -> bool:
        """Whether the maker is."""
        return bool(self.position.contract and self.position.contract.alone)

    @property
    def is_defending(self) -> bool:
        return self.maker in (self.left, self.right)

    @property
    def sits_out(self) -> bool:
        """Whether the only part left to this seat is to pass a card to a lone partner."""
        return self.is_alone and self.maker == self.partner

    @property
    def is_discarding(self) -> bool:
        """Whether a card is to go from a hand that will be played: the dealer's, or a loner's in the exchange."""
        return self.position.phase in (Phase.DISCARD, Phase.EXCHANGE) and not self.sits_out

    @cached_property
    def trick(self) -> int:
        """Its number from 1, or 0 before the play."""
        return len(self.position.tricks) if self.position.phase is Phase.PLAY else 0

    @cached_property
    def table(self) -> tuple[Card, ...]:
        """The cards played to this trick."""
        return self.position.tricks[-1].cards if self.trick else ()

    @property
    def is_leading(self) -> bool:
        return bool(self.trick) and not self.table

    @property
    def led(self) -> Suit | None:
        return self.suit_of(self.table[0]) if self.table else None

    @property
    def cannot_follow(self) -> bool:
        return self.led is not None and not self.hand.suit(self.led)

    @property
    def winner(self) -> Seat | None:
        """Who has the trick so far."""
        return self.position.tricks[-1].winner if self.table else None

    @property
    def top(self) -> Card:
        """The card that has the trick so far."""
        trick = self.position.tricks[-1]
        return trick.cards[trick.seats.index(trick.winner)]

    @property
    def behind(self) -> tuple[Seat, ...]:
        """Those still to play to this trick."""
        return self.position.tricks[-1].seats[len(self.table) + 1 :] if self.trick else ()

    @property
    def opponents(self) -> list[Seat]:
        """Those who are playing."""
        absent = self.position.contract.absent if self.position.contract else frozenset()
        return [seat for seat in (self.left, self.right) if seat not in absent]

    @cached_property
    def takers(self) -> list[Card]:
        """The legal cards that beat what has been played, high to low."""
        return [card for card in self.cards if beats(card, self.top, self.trump)] if self.table else []

    @property
    def ducks(self) -> list[Card]:
        return [card for card in self.cards if card not in self.takers]

    @property
    def tricks_won(self) -> tuple[int, int]:
        """Ours first."""
        won, side = self.position.tricks_won, side_of(self.seat)
        return won[side], won[1 - side]

    @cached_property
    def unseen(self) -> Holding:
        """The cards that another player may hold."""
        position = self.position
        seen = {*position.held(self.seat), *position.plays, position.discard, *position.buried, *position.told.dead}
        seen.update(position.passed)
        is_in_play = position.is_picked_up or (position.is_answering and self.is_on_offer)
        if not is_in_play or (self.is_alone and self.is_dealing and not self.is_defending):
            seen.add(self.upcard)
        return self.hand.holding(card for card in position.rules.deck if card not in seen)

    def suit_of(self, card: Card) -> Suit:
        return suit_of(card, self.trump)

    def outranking(self, card: Card) -> list[Card]:
        """The unseen cards above it in its suit."""
        above = self.unseen.suit(self.suit_of(card))
        return [other for other in above if strength(other, self.trump) > strength(card, self.trump)]

    def is_boss(self, card: Card) -> bool:
        """The highest left in its suit."""
        return not self.outranking(card)

    def is_master(self, card: Card) -> bool:
        """A trump that nobody else can beat."""
        return self.suit_of(card) == self.trump and self.is_boss(card)

    def bosses(self, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if self.is_boss(card)]

    def sure_tricks(self, action: Action) -> int:
        """Those that the side is proved to end with after a call or a card, however the cards lie."""
        sure = self._sure_tricks(action)
        is_alone = action in (*self.calls(alone=True), Bid.TAKE_OVER) or (self.is_alone and not self.is_defending)
        return 0 if is_alone and self.position.rules.alone_takes_five and sure < TRICKS else sure  # they save nothing

    def _sure_tricks(self, action: Action) -> int:
        rules = self.position.rules
        if self.sits_out or (rules.partner_alone and action in self.calls(alone=False)):
            return 0  # it is partner's cards that are played, or may be
        if (suit := self.trump if action is Bid.TAKE_OVER else self.suit_called(action)) is not None:
            hand = self.holding(suit)
            is_theirs = self.is_on_offer and not self.is_dealing
            seen = {*self.position.held(self.seat), *[self.upcard] * (not is_theirs)}
            unseen = hand.holding(card for card in rules.deck if card not in seen)
            if rules.call_for_best and action not in self.calls(alone=False):
                return hand.holding(hand.cards[:-1]).sure_trumps(unseen.trumps)  # one has to be given up
            has_lead = self.place == 1 and not rules.loner_lead_left
            return TRICKS if has_lead and hand.is_laydown(unseen) else hand.sure_trumps(unseen.trumps)
        if not is_card(action):
            return self.hand.sure_trumps(self.unseen.trumps) if action is Bid.DEFEND_ALONE else 0
        rest = self.hand.holding(card for card in self.hand.cards if card != action)
        if self.position.phase is Phase.DISCARD and rules.call_for_best and self.is_alone and not self.is_defending:
            rest = rest.holding(rest.cards[:-1])
        return self.tricks_won[0] + self.secures_trick(action) + rest.sure_trumps(self._threats(self.opponents))

    def _threats(self, seats: Iterable[Seat]) -> list[Card]:
        """The trumps that any of these seats may hold."""
        return self.unseen.trumps if any(self.trump not in self.position.voids[seat] for seat in seats) else []

    def secures_trick(self, card: Card) -> bool:
        """Whether the side is certain of the trick under way, once this card is played."""
        if not self.trick or (self.table and card not in self.takers and self.winner != self.partner):
            return False
        top = card if card in self.takers or not self.table else self.top
        others = [seat for seat in self.behind if seat in self.them]
        rivals = [*self._threats(others), *self.outranking(top)] if others else []
        return not any(beats(rival, top, self.trump) for rival in rivals)

    def is_guard(self, card: Card) -> bool:
        """The small card beside a side king or queen that is not yet the highest of its suit."""
        pair = self.hand.suit(self.suit_of(card))
        is_small = card in self.hand.side and pair[1:] == [card]
        return is_small and not self.is_boss(pair[0]) and rank_of(pair[0]) >= QUEEN
