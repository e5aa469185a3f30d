"""The fully told hands that a hand told in part stands for, and how likely each is.

A completion is what the seat on turn saw. Its weight is the chance of the deal and of everything done before the
decision. The rest of the record only says where cards were, and rules out completions that could not have led to it.
"""

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from solver.analysis.numbering import action_numbers
from solver.analysis.view import choice_models_at, starting_states, unknown_hand
from solver.analysis.weights import effective_size
from solver.analysis.workspace import WORKSPACE
from solver.game.actions import Action, Under
from solver.game.cards import ACE, FULL_DECK, HAND_SIZE, JOKER, SUITS, UNKNOWN, Card, Suit, bowers, make_card
from solver.game.errors import IllegalError
from solver.game.lazy import cached_property
from solver.game.partial.deals import may_play, turns
from solver.game.partial.fillings import Filling, Fillings
from solver.game.partial.holdings import bits, cards_in
from solver.game.partial.matching import Condition
from solver.game.position import Phase, Position
from solver.game.seats import SEATS, left_of, partner_of, seat_number
from solver.game.told import Told
from solver.kernels.layout import SWAPPED, FilledGaps, PartialRecord
from solver.model.model import Model
from solver.model.styles import salt_of
from solver.native.records import Array
from solver.results import MOST_COUNTED
from solver.support.thread_pool import side_by_side

FEWEST_DRAWS, DRAWS_A_ROUND = 512, 8192
PICKS = 32  # by exact search: for a count too large to make in full, or where random deals hardly ever fit
RARE_PICKS = 6  # for a card that the sample never allows
DRAWS_A_PICK = 256
LEAST_WEIGHT = 1e-9  # the rules allow it, so it is never quite nothing


class Completion(NamedTuple):
    position: Position
    weight: float
    parts: tuple[int, ...]  # the cards that make up each part of the hand


class Doubt(NamedTuple):
    """What multiplies a variance between completions, to give its part in the variance of their mean."""

    of_weights: float
    of_sample: float  # 0 if they are all there; otherwise, it is for the variance between neighbours


class _Order(NamedTuple):
    """For the kernel, with one up-card and one of the `_gifts`."""

    starts: Array
    memory: Array
    hands: Array
    discards: Array
    numbers: Array  # of the starts that those hands are
    deals: float  # that there are for each


@cache
def _classes(trump: Suit) -> tuple[int, int, int]:
    aces = (make_card(suit, ACE) for suit in SUITS if suit != trump)
    return bits(FULL_DECK.trumps(trump)), bits([JOKER, *bowers(trump)]), bits(aces)


def _shape(hand: int, trumps: list[Suit]) -> list[int]:
    """Trumps, bowers and aces. In this order like hands are neighbours, and a sample takes each kind in proportion."""
    return max([(hand & cards).bit_count() for cards in _classes(trump)] for trump in trumps)


def _gifts(record: Position, upcard: Card) -> Iterator[tuple[list[int], int]]:
    """The cards that each seat is shown to have been dealt, in each case of what a loner was given unseen.

    With them goes that card, if it is one that the loner has played and was not dealt; otherwise 0.
    """
    shown = [bits(record.shown(seat) - {upcard}) for seat in SEATS]
    if (contract := record.contract) is None or not record.unseen_passes(loner := contract.maker)[1]:
        yield shown, 0
        return
    played = bits(record.played[loner]) & ~(1 << upcard) & ~shown[loner]
    for gift in (0, *(1 << card for card in cards_in(played))):
        more = {loner: played & ~gift, partner_of(loner): gift}
        yield [cards | more.get(seat, 0) for seat, cards in enumerate(shown)], gift


def _alike(found: Array) -> tuple[Array, Array]:
    """The different hands and cards among `Filling` records, in order, and the weight of each."""
    keys = np.column_stack([found["hand"], found["cards"]])
    order = np.lexsort([found["hand"], *keys.T[(keys != keys[:1]).any(axis=0)][::-1]])
    is_new = np.diff(keys[order], axis=0, prepend=-1).any(axis=1)
    return keys[order[is_new]], np.bincount(np.cumsum(is_new) - 1, found["weight"][order]).astype(float)


class Completions:
    def __init__(self, view: Position, model: Model, seed: int, played: Action | None = None, threads: int = 1) -> None:
        """`view` is that of the seat on turn. Every completion allows it to choose `played`."""
        if played is not None and not view.later:
            view = replace(view, later=(played,))
        self.view, self.model, self.seed, self.played, self.seat = view, model, seed, played, view.turn
        self.threads = threads
        self.record = record = view.whole()
        if not (record.hand(self.seat) or record.told.hands[self.seat] or record.played[self.seat]):
            raise unknown_hand(view)
        self._numbers = action_numbers(view.turned, view.rules)
        turned = view.turned
        suits = [view.trump] if view.trump is not None else [s for s in SUITS if (s == turned) == (view.round == 1)]
        self.fillings = Fillings(view, lambda holding: _shape(holding.cards, suits))
        self._starts, self._gaps, self._deck = self.fillings.starts, self.fillings.gaps, bits(view.rules.deck)
        self._found: list[Array] = []
        self._allowed: dict[Filling, Completion | None] = {}
        self.draws = 0
        self.effective = 0.0  # how many equally weighted deals the weights rest on
        self._sample: tuple[int, int, float] | None = None  # how many were chosen, of how many found, and as how many
        self._chance = 0.0  # of all of them together

    @property
    def chance(self) -> float:
        """That a deal goes as told so far. It is known once `some` has been asked for."""
        deals = math.perm(len(self.view.rules.deck), len(SEATS) * HAND_SIZE + 1) / math.factorial(HAND_SIZE) ** len(
            SEATS
        )
        return float(self._chance / deals)

    def _dealt(self, cards: int) -> int:
        """A set of cards in the dealt layout."""
        return sum(1 << self._numbers[card] for card in cards_in(cards & self._deck))

    @cached_property
    def _memory(self) -> Array:
        """What a dealer went on to throw away says much of the hand, so that is followed too."""
        view, record = self.view, self.record
        is_bidding_dealer = view.phase is not Phase.PLAY and self.seat == view.dealer and record.discard is not None
        bids = record.bids if is_bidding_dealer else view.bids
        actions = [SWAPPED if isinstance(bid, Under) else self._numbers[bid] for bid in bids]
        if view.discard is not None or (is_bidding_dealer and view.phase is Phase.BID):
            actions.append(self._dealt(self._deck & ~bits((*record.plays, *record.passed))))
        actions += [self._dealt(bits([card]) or self._deck) for card in view.passed]
        laid = turns(record)[: len(view.plays)]
        takes = [0] * len(actions) + [0 if turn.takes is None else 2 * turn.takes - 1 for turn in laid]
        actions += [self._dealt(turn.cards) for turn in laid]
        memory = PartialRecord.new(count=len(actions), now=len(view.actions), members=len(self.model.members))
        memory["actions"][0, : len(actions)], memory["takes"][0, : len(takes)] = actions, takes
        memory["seat"] = seat_number(self.seat, view.dealer) - 1
        return memory

    def _orders_for(self, starts: range, record: Position, blank: Array) -> Iterator[_Order]:
        """For these starts, which have one up-card. `blank` is a `_memory`."""
        upcard, seat, view = self._starts[starts[0]].upcard, self.seat, self.view
        for shown, gift in _gifts(record, upcard):
            others = sum(shown) - shown[seat]
            numbers = [n for n in starts if self._starts[n].holding.cards & (shown[seat] | others) == shown[seat]]
            own, memory = [self._starts[number].holding for number in numbers], blank.copy()
            held = [shown[left_of(record.dealer, place + 1)] for place in SEATS]
            free = self._deck & ~sum(held) & ~bits(record.buried | record.told.dead | {upcard})
            memory["held"], memory["free"], memory["hands"] = list(map(self._dealt, held)), self._dealt(free), len(own)
            rooms = [HAND_SIZE - cards.bit_count() for other, cards in enumerate(shown) if other != seat]
            left = min(((free & ~holding.cards).bit_count() for holding in own), default=-1)
            if min(rooms) < 0 or left < sum(rooms):
                continue
            if gift and view.plays:  # any other pass would be a deal wasted
                step = len(view.actions) - len(view.plays) - 1 - view.rules.partners_best
                memory["actions"][0, step] &= self._dealt(gift)
            deals = math.perm(left, sum(rooms)) / math.prod(map(math.factorial, rooms))
            hands = np.array([self._dealt(holding.cards) for holding in own], np.int64)
            discards = np.array([self._dealt(each.discards) if seat == record.dealer else -1 for each in own], np.int64)
            states = starting_states(replace(view, upcard=upcard), self.model)
            yield _Order(states, memory, hands, discards, np.array(numbers), deals)

    @cached_property
    def _orders(self) -> list[_Order]:
        ends = {start.upcard: number + 1 for number, start in enumerate(self._starts)}.values()
        return [
            order
            for each in pairwise([0, *ends])
            for order in self._orders_for(range(*each), self.record, self._memory)
        ]

    def _deal(self, order: _Order, passes: int, earlier: int) -> Array:
        """The `Filling` records from so many deals for each start, after so many `earlier` draws."""
        starts, memory, hands, discards, numbers, deals = order
        models, memory = choice_models_at(self.view, self.model), memory.copy()
        mind = self.model.networks, models, self.model.memo, WORKSPACE.inputs, WORKSPACE.activations
        memory["salt"] = salt_of(models)
        memory["seed"] = random.Random(f"{self.seed} {earlier} {numbers[0]}").random() * 2**53
        memory["draws"], found = passes * len(hands), FilledGaps.new(passes * len(hands))
        found = found[: self.model.kernels.fill_gaps(starts, memory, hands, discards, *mind, found)]
        found["hand"] = numbers[found["hand"]]
        found["weight"] *= deals
        found["cards"][:, len(self.view.actions) :] = 0
        return found

    def _draw(self, wanted: int, most: int) -> None:
        """About as many more as make the weights rest on so many deals, up to `most` in all."""
        draws = self.draws * (1.2 * wanted / max(self.effective, 1) - 1) if self.draws else 2 * wanted
        passes = math.ceil(min(max(draws, FEWEST_DRAWS), DRAWS_A_ROUND) / len(self._starts))
        size = passes * len(self._starts)
        rounds = range(self.draws, max(min(self.draws + int(draws), 4 * self.draws, most), self.draws + 1), size)
        jobs = [partial(self._deal, order, passes, earlier) for earlier in rounds for order in self._orders]
        self._found += side_by_side(jobs, self.threads)
        self.draws += size * len(rounds)
        weights = np.concatenate([found["weight"] for found in self._found])
        self.effective = effective_size(weights) if len(weights) else 0.0

    def _filled(self, filling: Filling) -> Position:
        """The view, with the cards that were laid down."""
        view, cards = self.view, iter(filling.cards)
        discard = next(cards) if self.fillings.lacks_discard else view.discard
        passed = tuple(next(cards) if card == UNKNOWN and self.seat in view.passers else card for card in view.passed)
        plays = tuple(next(cards) if card == UNKNOWN else card for card in view.plays)
        return replace(view, discard=discard, passed=passed, plays=plays)

    def _completion(self, filling: Filling) -> Completion | None:
        """None if the record could not have gone on from it."""
        if filling not in self._allowed:
            view, seat, (upcard, holding) = self.view, self.seat, self._starts[filling.start]
            hand = frozenset(cards_in(holding.cards))
            position = replace(
                self._filled(filling),
                upcard=upcard,
                hands=tuple(hand if each == seat != view.went_under else view.hands[each] for each in SEATS),
                swapped=hand if seat == view.went_under else view.swapped,
                winners=(),
                told=Told(dead=view.told.dead, suppose=view.told.suppose),
                later=(),
            )
            fits = (self.played is None or self.played in position.legal_actions()) and self.fillings.allows(filling)
            self._allowed[filling] = Completion(position, 1.0, holding.parts) if fits else None
        return self._allowed[filling]

    def some(self, most: int, draws: int = 4 * DRAWS_A_ROUND, effective: int = 0) -> list[Completion]:
        """All of them or a fair sample, with weights that add up to 1.

        Up to `draws` deals are spent on the weights, until they are worth so many `effective` ones.
        """
        chosen, is_all, known, size = list[Completion](), False, 0, 0.0
        wanted = effective or 32 * most
        while self._orders and (not self.draws or (self.draws < draws and self.effective < wanted)):
            self._draw(wanted, draws)
        if self.effective:
            keys, weights = _alike(np.concatenate(self._found))
            chosen, is_all = self._choose(keys, weights, most)
            size = sum(each.weight for each in chosen)
            self._chance, known = weights.sum() * len(self._starts) / self.draws, int(np.count_nonzero(weights))
        if not chosen:
            is_all = self.count <= PICKS
            picks = [(filling, 1.0) for filling in self.fillings] if is_all else self._picks
            chosen = sorted(self._weighed(picks), key=lambda each: -each.weight)
            if not chosen:
                raise IllegalError(
                    "No cards for the gaps make this hand possible.", "Check the cards, and who won each trick."
                )
            self._chance = sum(each.weight for each in chosen) / (1 if is_all else PICKS)
            self.effective = effective_size(np.array([each.weight for each in chosen]) / chosen[0].weight)
            chosen, size = chosen[:most], self.effective
        self._sample = None if is_all else (len(chosen), known, size)
        return _shared(chosen)

    @property
    def doubt(self) -> Doubt:
        """About those that `some` last gave."""
        if self._sample is None:
            return Doubt(1 / self.effective, 0)
        chosen, known, size = self._sample
        return Doubt(1 / self.effective, (1 - chosen / max(self.count, known, chosen)) / max(size, 1))

    def _choose(self, keys: Array, weights: Array, most: int) -> tuple[list[Completion], bool]:
        """Systematic sampling, again without those found impossible if they were many."""
        chosen, is_all, offset = list[Completion](), True, random.Random(self.seed).random()
        by_number = {self._numbers[card]: card for card in self.view.rules.deck}
        for _ in range(4):
            if not (is_all := int(np.count_nonzero(weights)) <= most):
                marks = np.floor(np.cumsum(weights) * (most / weights.sum()) + offset)
            shares = weights.copy() if is_all else np.diff(marks, prepend=0)
            chosen = []
            for index in np.flatnonzero(shares).tolist():
                start, *cards = keys[index].tolist()
                if completion := self._completion(Filling(start, tuple(by_number[cards[at]] for at in self._gaps))):
                    chosen.append(completion._replace(weight=float(shares[index])))
                else:
                    weights[index] = 0
            if is_all or sum(each.weight for each in chosen) > most / 2:
                break
        return chosen, is_all

    def with_every_card(self, chosen: list[Completion]) -> list[Completion]:
        """With a few more for each named card that the rules may let the seat play, and none of `chosen` does."""
        most = 1 / len(chosen)  # or the sample would have had one
        for card in self.fillings.named:
            if not any(card in each.position.legal_actions() for each in chosen) and self.fillings.can_play(card):
                rare = self._weighed(self._pick(RARE_PICKS, may_play(self.view, card)))
                share = sum(each.weight for each in rare) / RARE_PICKS / self._chance
                chosen = [*chosen, *_shared(rare, min(max(share, LEAST_WEIGHT), most))]
        return _shared(chosen)

    def _pick(self, count: int, *conditions: Condition) -> list[tuple[Filling, float]]:
        rng = random.Random(0)
        return [found for _ in range(count) if (found := self.fillings.pick(rng, *conditions))]

    @cached_property
    def _picks(self) -> list[tuple[Filling, float]]:
        return self._pick(PICKS)

    def _weighed(self, picks: list[tuple[Filling, float]]) -> list[Completion]:
        """Each by its chance, times the number that it stands for."""
        counts, found = defaultdict[Filling, float](float), []
        for filling, count in picks:
            counts[filling] += count
        for filling, count in counts.items():
            if completion := self._completion(filling):
                memory = self._memory.copy()
                memory["actions"][0, self._gaps] = [self._dealt(1 << card) for card in filling.cards]
                orders = self._orders_for(
                    range(filling.start, filling.start + 1), self._filled(filling).whole(), memory
                )
                chance = (
                    sum(float(self._deal(order, DRAWS_A_PICK, self.draws)["weight"].sum()) for order in orders)
                    / DRAWS_A_PICK
                )
                found.append(completion._replace(weight=count * chance))
        least = LEAST_WEIGHT * max((each.weight for each in found), default=0) or LEAST_WEIGHT**8
        return [each._replace(weight=max(each.weight, least)) for each in found]

    def _counted(self, most: int) -> int:
        return sum(1 for _ in islice(self.fillings, most))

    @cached_property
    def count(self) -> int:
        """How many the rules allow. Above `MOST_COUNTED`, an estimate."""
        if self.fillings.is_free:
            return len(self._starts)
        if (count := self._counted(PICKS)) < PICKS:
            return count
        guess = sum(count for _, count in self._picks) / PICKS
        if guess <= 1.5 * MOST_COUNTED and (count := self._counted(MOST_COUNTED + 1)) <= MOST_COUNTED:
            return count
        guess = max(guess, 1.1 * MOST_COUNTED)
        return int(round(guess, 1 - int(math.log10(guess))))


def _shared(completions: list[Completion], total: float = 1.0) -> list[Completion]:
    """With weights that add up to `total`."""
    scale = total / (sum(each.weight for each in completions) or 1)
    return [each._replace(weight=each.weight * scale) for each in completions]
