"""The fully told hands that a hand told in part stands for, and how likely each is.

A completion is what the seat on turn saw. Its weight is the chance of the deal and of everything done before the
decision. The rest of the record only says where cards were, and rules out completions that could not have led to it.
"""

import math
import random
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from solver.analysis.numbering import action_numbers
from solver.analysis.sampler import effective_size
from solver.analysis.sight import starting_states, unknown_hand
from solver.analysis.verdict import MOST_COUNTED
from solver.game.actions import Action, Under
from solver.game.cards import (
    ACE,
    DECK,
    HAND_SIZE,
    SUITS,
    UNKNOWN,
    Card,
    Suit,
    left_bower,
    make_card,
    printed_suit,
    right_bower,
    suit_cards,
)
from solver.game.errors import IllegalError
from solver.game.holdings import WHOLE_DECK, Holding, bits, cards_in, holdings, upcards
from solver.game.position import Phase, Position
from solver.game.recall import Search
from solver.game.seats import SEATS, left_of, seat_number
from solver.game.told import Told
from solver.kernels.layout import SWAPPED, Inputs, Memory, Recollection, Thought
from solver.model.model import Model
from solver.native.records import Array

DRAWS_A_ROUND, MOST_DRAWS = 8192, 2**20
PROBES = 64  # for a count too large to make in full


class Completion(NamedTuple):
    position: Position
    weight: float
    parts: tuple[int, ...]  # the cards that make up each part of the hand


class Doubt(NamedTuple):
    """What multiplies a variance between completions, to give its part in the variance of their mean."""

    of_weights: float
    of_sample: float  # 0 if they are all there; otherwise, it is for the variance between neighbours


class _Start(NamedTuple):
    upcard: Card
    holding: Holding


@cache
def _classes(trump: Suit) -> tuple[int, int, int]:
    aces = (make_card(suit, ACE) for suit in SUITS if suit != trump)
    return bits(suit_cards(trump, trump)), bits([right_bower(trump), left_bower(trump)]), bits(aces)


def _shape(hand: int, trumps: list[Suit]) -> list[int]:
    """Trumps, bowers and aces. In this order like hands are neighbours, and a sample takes each kind in proportion."""
    return max([(hand & cards).bit_count() for cards in _classes(trump)] for trump in trumps)


def _alike(found: Array) -> tuple[Array, Array]:
    """The different hands and cards among `Recollection` records, in order, and the weight of each."""
    keys = np.column_stack([found["hand"], found["cards"]])
    order = np.lexsort([found["hand"], *keys.T[(keys != keys[:1]).any(axis=0)][::-1]])
    is_new = np.diff(keys[order], axis=0, prepend=-1).any(axis=1)
    return keys[order[is_new]], np.bincount(np.cumsum(is_new) - 1, found["weight"][order]).astype(float)


class Completions:
    def __init__(self, view: Position, model: Model, seed: int, played: Action | None = None) -> None:
        """`view` is that of the seat on turn. Every completion allows it to choose `played`."""
        if played is not None and not view.later:
            view = replace(view, later=(played,))
        self.view, self.model, self.seed, self.played, self.seat = view, model, seed, played, view.turn
        self.record = record = view.whole()
        if not (record.hand(self.seat) or record.told.hands[self.seat] or record.played[self.seat]):
            raise unknown_hand(view)
        self._search = Search(record)
        self._numbers = action_numbers(printed_suit(view.upcard))
        turned = printed_suit(view.upcard)
        suits = [view.trump] if view.trump is not None else [s for s in SUITS if (s == turned) == (view.round == 1)]
        self._starts = [
            _Start(upcard, holding)
            for upcard in upcards(record)
            if self._search.start(upcard)
            for holding in sorted(holdings(record, self.seat, upcard), key=lambda each: _shape(each.cards, suits))
        ]
        self._found: list[Array] = []
        self._allowed: dict[bytes, Completion | None] = {}
        self.draws = 0

    def _dealt(self, cards: int) -> int:
        """A set of cards in the dealt layout."""
        return sum(1 << self._numbers[card] for card in cards_in(cards))

    @cached_property
    def _memory(self) -> Array:
        """What a dealer went on to throw away says much of the hand, so that is followed too."""
        view, record = self.view, self.record
        is_bidding_dealer = view.phase is not Phase.PLAY and self.seat == view.dealer and record.discard is not None
        bids = record.bids if is_bidding_dealer else view.bids
        actions = [SWAPPED if isinstance(bid, Under) else self._numbers[bid] for bid in bids]
        if view.discard is not None or (is_bidding_dealer and view.phase is Phase.BID):
            actions.append(self._dealt(WHOLE_DECK & ~bits(record.plays)))
        turns = self._search.turns[: len(view.plays)]
        takes = [0] * len(actions) + [0 if turn.takes is None else 2 * turn.takes - 1 for turn in turns]
        actions += [self._dealt(turn.cards) for turn in turns]
        memory = Memory.new(count=len(actions), now=len(view.actions), members=len(self.model.members))
        memory["actions"][0, : len(actions)], memory["takes"][0, : len(takes)] = actions, takes
        memory["seat"] = seat_number(self.seat, view.dealer) - 1
        return memory

    @cached_property
    def _orders(self) -> list[tuple[Array, Array, Array, Array, int, float]]:
        """For each up-card: the kernel's first arguments, the number of its first start, and the deals for each."""
        record, orders = self.record, []
        for upcard in dict.fromkeys(start.upcard for start in self._starts):
            numbers = [number for number, start in enumerate(self._starts) if start.upcard == upcard]
            own = [self._starts[number].holding for number in numbers]
            held = [bits(record.played[left_of(record.dealer, place + 1)] - {upcard}) for place in SEATS]
            free = WHOLE_DECK & ~sum(held) & ~bits(record.buried | record.told.dead | {upcard})
            memory = self._memory.copy()
            memory["held"], memory["free"], memory["hands"] = list(map(self._dealt, held)), self._dealt(free), len(own)
            rooms = [HAND_SIZE - cards.bit_count() for place, cards in enumerate(held) if place != memory["seat"][0]]
            left = min((free & ~holding.cards).bit_count() for holding in own)
            if min(rooms) >= 0 and left >= sum(rooms):
                deals = math.perm(left, sum(rooms)) / math.prod(map(math.factorial, rooms))
                hands = np.array([self._dealt(holding.cards) for holding in own], np.int64)
                is_dealer = self.seat == record.dealer
                discards = np.array([self._dealt(each.discards) if is_dealer else -1 for each in own], np.int64)
                starts = starting_states(replace(self.view, upcard=upcard), self.model)
                orders.append((starts, memory, hands, discards, numbers[0], deals))
        return orders

    def _draw(self) -> None:
        passes = math.ceil(DRAWS_A_ROUND / len(self._starts))
        mind = self.model.networks, self.model.manners, Inputs.new(), Thought.new()
        for starts, memory, hands, discards, first, deals in self._orders:
            memory["seed"] = random.Random(f"{self.seed} {self.draws} {first}").random() * 2**53
            memory["draws"], found = passes * len(hands), Recollection.new(passes * len(hands))
            found = found[: self.model.kernels("fill_gaps", starts, memory, hands, discards, *mind, found)]
            found["hand"] += first
            found["weight"] *= deals
            found["cards"][:, len(self.view.actions) :] = 0
            self._found.append(found)
        self.draws += passes * len(self._starts)

    @property
    def effective(self) -> float:
        """How many equally weighted deals the weights rest on."""
        weights = np.concatenate([found["weight"] for found in self._found] or [np.zeros(0)])
        return effective_size(weights) if len(weights) else 0.0

    def _completion(self, key: Array) -> Completion | None:
        """None if the record could not have gone on from it."""
        if key.tobytes() not in self._allowed:
            view, seat, (upcard, holding) = self.view, self.seat, self._starts[key[0]]
            by_number = {self._numbers[card]: card for card in DECK}
            cards = [by_number[number] for number in key[1:][len(view.bids) : len(view.actions)].tolist()]
            plays = tuple(cards[view.discard is not None :])
            discard = cards[0] if view.discard == UNKNOWN and seat == view.dealer else view.discard
            hand = frozenset(cards_in(holding.cards))
            hands = tuple(hand if each == seat != view.went_under else view.hands[each] for each in SEATS)
            position = replace(
                view,
                upcard=upcard,
                hands=hands,
                swapped=hand if seat == view.went_under else view.swapped,
                discard=discard,
                plays=plays,
                winners=(),
                told=Told(dead=view.told.dead, suppose=view.told.suppose),
                later=(),
            )
            self._search.patience = len(DECK) ** 2
            table = self._search.start(upcard, seat, holding)
            if table and discard not in (None, UNKNOWN):
                table = self._search.shed(table, discard)
            is_legal = self.played is None or self.played in position.legal_actions()
            fits = is_legal and self._search.allows(table, plays)
            self._allowed[key.tobytes()] = Completion(position, 1.0, holding.parts) if fits else None
        return self._allowed[key.tobytes()]

    def some(self, most: int, draws: int = 4 * DRAWS_A_ROUND) -> tuple[list[Completion], Doubt]:
        """All of them or a fair sample, with weights that add up to 1.

        Up to `draws` deals are spent on the weights, and more only while nothing is found.
        """
        least = 0
        while self._starts and self._orders and least < MOST_DRAWS:
            self._draw()
            if self.draws < least or (self.draws < draws and self.effective < 32 * most):
                continue
            keys, weights = _alike(np.concatenate(self._found))
            chosen, is_all = self._choose(keys, weights, most)
            if total := sum(each.weight for each in chosen):
                left_out = 0 if is_all else 1 - len(chosen) / max(self.count, int(np.count_nonzero(weights)))
                doubt = Doubt(1 / self.effective, left_out / total)
                return [each._replace(weight=each.weight / total) for each in chosen], doubt
            least = 4 * self.draws if self.count else MOST_DRAWS
        raise IllegalError("No cards for the gaps make this hand possible.", "Check the cards, and who won each trick.")

    def _choose(self, keys: Array, weights: Array, most: int) -> tuple[list[Completion], bool]:
        """Systematic sampling, again without those found impossible if they were many."""
        chosen, is_all, offset = list[Completion](), True, random.Random(self.seed).random()
        for _ in range(4):
            if not (is_all := int(np.count_nonzero(weights)) <= most):
                marks = np.floor(np.cumsum(weights) * (most / weights.sum()) + offset)
            shares = weights.copy() if is_all else np.diff(marks, prepend=0)
            chosen = []
            for index in np.flatnonzero(shares).tolist():
                if completion := self._completion(keys[index]):
                    chosen.append(completion._replace(weight=float(shares[index])))
                else:
                    weights[index] = 0
            if is_all or sum(each.weight for each in chosen) > most / 2:
                break
        return chosen, is_all

    @cached_property
    def count(self) -> int:
        """How many the rules allow. Above `MOST_COUNTED`, an estimate."""
        if not self._starts:
            return 0
        rng = random.Random(0)
        probes = [self._starts[int(rng.random() * len(self._starts))] for _ in range(PROBES)]
        guess = len(self._starts) * sum(self._count(start, rng) for start in probes) / PROBES
        if guess > 1.5 * MOST_COUNTED:
            return int(round(guess, 1 - int(math.log10(guess))))
        return sum(map(self._count, self._starts))

    def _count(self, start: _Start, rng: random.Random | None = None) -> int:
        search, view = self._search, self.view
        if (table := search.start(start.upcard, self.seat, start.holding)) is None:
            return 0
        if self.seat != view.dealer or view.discard != UNKNOWN:
            return search.count(table, 0, len(view.plays), rng)
        discards = cards_in(start.holding.discards)
        return sum(search.count(search.shed(table, card), 0, len(view.plays), rng) for card in discards)
