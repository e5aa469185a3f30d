"""A trial's deals played again by the plain rules, so that a reason's figures can be counted apart from the engine."""

from dataclasses import dataclass
from functools import cache

from solver.explain.lines import _cards_by_bit
from solver.game.cards import CARDS, NO_TRUMP, SUITS, beats, suit_of
from solver.game.seats import SEATS, left_of
from solver.kernels.layout import DISCARD_PILE
from solver.kernels.packing import NARROW

SUIT = [[suit_of(card, trump) for card in CARDS] for trump in (*SUITS, NO_TRUMP)]
beats = cache(beats)


@dataclass
class Trick:
    led: int
    card: int  # that won it
    winner: int
    is_ruff: bool
    cards: dict  # by seat


@dataclass
class Played:
    """One deal after one choice."""

    weight: float
    held: list  # by seat, at the moment of the decision
    maker: int | None = None
    trump: int | None = None
    alone: bool = False
    tricks: tuple = ()  # from the one under way
    taken: int = 0  # by the makers, in all
    value: float = 0.0  # to the deciding side, by the engine's scale

    @property
    def made(self):
        return self.maker is not None and self.taken >= 3

    @property
    def euchred(self):
        return self.maker is not None and self.taken < 3

    @property
    def march(self):
        return self.taken == 5

    def wins(self, card):
        return any(trick.card == card for trick in self.tricks)

    def count(self, *seats):
        return sum(trick.winner in seats for trick in self.tricks)

    def ruffs(self, *seats):
        return any(trick.is_ruff and trick.winner in seats for trick in self.tricks)


def hands_dealt(deals):
    """For each deal: what each seat was dealt, and any discard that has been made unseen."""
    view, cards = deals.view, cache(deals.view.cards)
    return [
        ([cards(piles[view.place(seat)]) for seat in SEATS], cards(piles[DISCARD_PILE]))
        for piles in deals.samples["dealt"].tolist()
    ]


def replay(deals, dealt, line, action):
    """Only the calls and the order of the cards come from the kernels. Each card is checked against the deal."""
    position, members = deals.view.position, deals.view.model.members
    names = _cards_by_bit(position.turned, position.rules.deck, NARROW).tolist()
    seats, now = [left_of(position.dealer, place + 1) for place in SEATS], max(len(position.tricks), 1) - 1
    columns = (deals.samples["weight"], deals.samples["member"], line.maker, line.trump, line.alone, line.values)
    columns += (line.endings["trump"], line.endings["history"])
    hands = []
    for (own, thrown), *row in zip(dealt, *(column.tolist() for column in columns), strict=True):
        weight, member, maker, trump, alone, value, byte, history = row
        own = [cards | {position.upcard} if seat == position.dealer else cards for seat, cards in enumerate(own)]
        gone = {*position.plays, *thrown, position.discard, *[position.upcard] * (not position.is_picked_up)}
        hand = Played(weight, [cards - gone for cards in own], value=value)
        hands.append(hand)
        if maker < 0:
            continue
        size, name = 4 - alone, names[members[member] % 2][byte]
        plays = [(seats[step // NARROW.slots % 4], name[step % NARROW.slots]) for step in history[: 5 * size]]
        cards = [card for _, card in plays]
        assert all(card in own[seat] for seat, card in plays) and len(set(cards)) == len(cards)
        assert not position.tricks or not position.tricks[-1].cards or cards[len(position.plays)] == action
        assert cards[: len(position.plays)] == list(position.plays)
        tricks = [_trick(plays[start : start + size], trump) for start in range(0, len(plays), size)]
        assert [trick.winner for trick in tricks[:-1]] == [seat for seat, _ in plays[size::size]]
        hand.maker, hand.trump, hand.alone, hand.tricks = maker, trump, alone, tricks[now:]
        hand.taken = sum(trick.winner % 2 == maker % 2 for trick in tricks)
    return hands


def _trick(plays, trump):
    (winner, top), led = plays[0], plays[0][1]
    for seat, card in plays[1:]:
        if beats(card, top, trump):
            winner, top = seat, card
    return Trick(led, top, winner, SUIT[trump][top] != SUIT[trump][led], dict(plays))


def mean(hands, fact, given=lambda hand: True):
    hands = [hand for hand in hands if given(hand)]
    return sum(hand.weight * fact(hand) for hand in hands) / sum(hand.weight for hand in hands)
