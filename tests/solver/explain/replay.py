"""A trial's deals played again by the plain rules, so that a reason's figures can be counted apart from the engine."""

from dataclasses import dataclass
from functools import cache

from solver.explain.lines import _cards_by_bit
from solver.game.cards import CARDS, NO_TRUMP, SUITS, beats, suit_of
from solver.game.seats import SEATS, left_of
from solver.kernels.layout import DISCARD_PILE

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
    caller: int | None = None
    trump: int | None = None
    alone: bool = False
    defended_alone: bool = False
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
    """For each deal: what each seat was dealt, any discard that has been made unseen, and the cards passed."""
    view, cards = deals.view, cache(deals.view.cards)
    return [
        ([cards(piles[view.place(seat)]) for seat in SEATS], cards(piles[DISCARD_PILE]), [*map(cards, passed)])
        for piles, passed in zip(deals.samples["dealt"].tolist(), deals.samples["passed"].tolist(), strict=True)
    ]


def replay(deals, dealt, line, action):
    """Only the calls and the order of the cards come from the kernels. Each card is checked against the deal."""
    position, members = deals.view.position, deals.view.model.members
    packing = deals.view.model.sizes.packing
    names, slots = _cards_by_bit(position.turned, position.rules.deck, packing).tolist(), packing.slots
    seats, now = [left_of(position.dealer, place + 1) for place in SEATS], max(len(position.tricks), 1) - 1
    columns = (deals.samples["weight"], deals.samples["member"], line.maker, line.trump, line.alone, line.values)
    columns += (line.caller, line.defended_alone, line.endings["trump"], line.endings["history"])
    hands = []
    for (own, thrown, passed), *row in zip(dealt, *(column.tolist() for column in columns), strict=True):
        weight, member, maker, trump, alone, value, caller, defended_alone, byte, history = row
        own = [cards | {position.upcard} if seat == position.dealer else cards for seat, cards in enumerate(own)]
        gone = {*position.plays, *thrown, position.discard, *[position.upcard] * (not position.is_picked_up)}
        for giver, card in zip(position.passers, passed[: len(position.passed)], strict=False):
            assert len(card) == 1 and card <= own[giver] - {*thrown, position.discard}
            own[giver], own[giver ^ 2] = own[giver] - card, own[giver ^ 2] | card
        hand = Played(weight, [cards - gone for cards in own], value=value)
        hands.append(hand)
        if maker < 0:
            continue
        size, name = 4 - alone - defended_alone, names[members[member] % 2][byte]
        plays = [(seats[step // slots % 4], name[step % slots]) for step in history[: 5 * size]]
        cards = [card for _, card in plays]
        gifts = [(seat, card) for seat, card in plays if card not in own[seat]]
        is_to_come = alone and position.rules.has_exchange and len(position.passed) < 2
        assert len(gifts) <= is_to_come and all(seat == maker and card in own[seat ^ 2] for seat, card in gifts)
        assert len(set(cards)) == len(cards)
        assert not position.tricks or not position.tricks[-1].cards or cards[len(position.plays)] == action
        assert cards[: len(position.plays)] == list(position.plays)
        tricks = [_trick(plays[start : start + size], trump) for start in range(0, len(plays), size)]
        assert [trick.winner for trick in tricks[:-1]] == [seat for seat, _ in plays[size::size]]
        hand.maker, hand.trump, hand.alone, hand.tricks = maker, trump, alone, tricks[now:]
        hand.caller, hand.defended_alone = caller, defended_alone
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
