"""Fits the model of people to recorded games, by the weight that it gives the hands that the players really held.

Fitting it to their actions alone is not enough: nearly all of those are passes, and say little about what a call means.
"""

from typing import NamedTuple

import numpy as np

from solver.analysis.view import View
from solver.analysis.weights import Plan, Sampler, with_clues
from solver.analysis.workspace import WORKSPACE
from solver.game.cards import STANDARD_DECK
from solver.game.position import UNKNOWN, Position
from solver.game.seats import SEATS, Seat
from solver.kernels.layout import DISCARD_PILE, DISCARDING, Sample
from solver.model.model import Model, as_array
from solver.model.styles import ChoiceModels, choice_models, salt_of
from solver.native.records import Array
from solver.training.real_hands import views_in

RIVALS = 192  # other hands that the true one is set against
TRICKS = (1, 3)  # in which each seat looks at the others
ACTIONS = 0.25  # how much it also counts to foresee the actions themselves, which playing a deal out depends on
ROUNDS, NUDGE = 6, 0.05
FIXED: ChoiceModels = ({"by_values": 1, "wild": 1e-4}, {"wild": 1e-3})


class Parameter(NamedTuple):
    """With what is expected of it before any game is seen. It is fitted on a scale whose unit is the doubt of that."""

    part: int  # bids or cards
    name: str
    usual: float
    doubt: float
    is_share: bool = False

    def at(self, place: float) -> float:
        if self.is_share:
            return float(1 / (1 + (1 / self.usual - 1) * np.exp(-self.doubt * place)))
        return float(
            self.usual * np.exp(self.doubt * place) if self.name == "sharpness" else self.usual + self.doubt * place
        )


PARAMETERS = (
    Parameter(0, "sharpness", 6, 0.3),
    Parameter(0, "counts", 0.5, 0.3, is_share=True),
    Parameter(0, "per_count", 0.7, 0.15),
    Parameter(0, "next", 1.0, 1.0),
    Parameter(0, "waits", 0.5, 0.4, is_share=True),
    Parameter(0, "donates", 0.5, 0.7, is_share=True),
    Parameter(0, "ordering", 0.3, 0.2),
    Parameter(0, "assisting", 0.6, 0.3),
    Parameter(0, "picking_up", 0.3, 0.1),
    Parameter(0, "late", 0.2, 0.1),
    Parameter(0, "going_alone", -0.1, 0.2),
    Parameter(1, "sharpness", 0.2, 0.7),
    Parameter(1, "loose", 0.3, 1, is_share=True),
    Parameter(1, "habit", 0.5, 1),
    Parameter(1, "careless", 0.5, 1, is_share=True),
)


def people_at(places: Array) -> ChoiceModels:
    people = FIXED[0].copy(), FIXED[1].copy()
    for parameter, place in zip(PARAMETERS, places, strict=True):
        people[parameter.part][parameter.name] = round(parameter.at(place), 4)
    return people


def _true_deals(view: View, hand: Position, seat: Seat) -> Array:
    """With that seat's cards alone: once for each member, and for each card that an unrecorded discard could be."""
    kept, discards = hand.hand(seat), [0]
    if seat == hand.dealer and hand.is_picked_up:
        free = set(STANDARD_DECK).difference(*map(hand.hand, SEATS), hand.plays, view.position.hands[view.seat])
        discards = [view.bit(card) for card in (sorted(free) if hand.discard == UNKNOWN else [hand.discard or 0])]
    deals = Sample.new(len(discards) * len(view.model.members)).reshape(len(discards), -1)
    deals["member"], deals["dealt"][..., DISCARD_PILE] = range(len(view.model.members)), np.c_[discards]
    deals["dealt"][..., view.place(seat)] = sum(map(view.bit, kept)) | np.c_[discards]
    return deals.ravel()


class Look(NamedTuple):
    """One seat, as another saw it at some moment."""

    deals: Array  # the rivals, and then the true ones
    histories: list[tuple[Array, Array]]  # with its bids as the clues, and with its cards


class Evidence:
    def __init__(self, model: Model, hands: list[tuple[int, Position]]) -> None:
        self.model, self.looks = model, list[Look]()
        subjects = []  # whose hand each look is at: one seat's in one deal
        for number, (game, hand) in enumerate(hands):
            for position in views_in(model, hand, TRICKS):
                view = View(position, model)
                rivals = Sampler(View(position, model, infer=False), number).draw(Plan(RIVALS), literal=True)
                rivals["member"] = np.arange(RIVALS) % len(model.members)
                for seat in SEATS:
                    if seat != view.seat and hand.knows_hand(seat) and hand.went_under is None:
                        deals = np.concatenate([rivals, _true_deals(view, hand, seat)])
                        self.looks.append(Look(deals, [_only(view, seat, part) for part in (0, 1)]))
                        subjects.append((game, number, seat))
        found, self._subjects, self._counts = np.unique(subjects, axis=0, return_inverse=True, return_counts=True)
        self.games, self._weights = found[:, 0], dict[tuple[int, str], list[Array]]()

    def _weigh(self, people: ChoiceModels, part: int) -> list[Array]:
        """By the bids, or by the cards."""
        if (key := (part, str(people[part]))) not in self._weights:
            models, self._weights[key] = choice_models(people), []
            mind = self.model.networks, models, self.model.memo, WORKSPACE.batch
            for deals, histories in self.looks:
                moments, clues = histories[part][0], histories[part][1].copy()
                clues["salt"] = salt_of(models)
                self.model.kernels.weigh_deals(moments, clues, *mind, deals, len(deals))
                self._weights[key].append(deals["weight"].astype(np.float32))
        return self._weights[key]

    def merits(self, people: ChoiceModels) -> Array:
        """For each subject: the log of the true hand's weight against the rivals', and of the chance of the actions."""
        weights = [
            bids * cards + 1e-30 for bids, cards in zip(self._weigh(people, 0), self._weigh(people, 1), strict=True)
        ]
        true, rivals = np.array([(each[RIVALS:].mean(), each[:RIVALS].mean()) for each in weights]).T
        # Counting the true hand among the rivals keeps a rare action from seeming impossible.
        chances = (RIVALS * rivals + true) / (RIVALS + 1)
        sums = [np.bincount(self._subjects.ravel(), np.log(each)) for each in (true / chances, chances)]
        return np.asarray(sums / self._counts)

    def _scores(self, places: Array) -> Array:
        return np.asarray([1, ACTIONS] @ self.merits(people_at(places)))

    def _slopes(self, places: Array) -> Array:
        """[subject][parameter]"""
        nudged = np.array([self._scores(places + NUDGE * unit) for unit in np.eye(len(places))])
        return np.asarray((nudged - self._scores(places)).T / NUDGE)

    def fit(self) -> Array:
        """The place of each of `PARAMETERS`."""
        places = np.zeros(len(PARAMETERS))
        for _ in range(ROUNDS):
            step = _step(places, self._slopes(places))
            trials = (places + size * step for size in (0, 0.5, 1, 2))
            places = max(trials, key=lambda trial: self._scores(trial).sum() - trial @ trial / 2)
        return places

    def left_out(self, places: Array, games: set[int]) -> dict[int, ChoiceModels]:
        """For each game, the fit without it: one more step from the fit to all, which is close by."""
        slopes = self._slopes(places)
        return {game: people_at(places + _step(places, slopes[self.games != game])) for game in games}


def _step(places: Array, slopes: Array) -> Array:
    """Newton's, with the curvature taken from how the subjects' slopes vary."""
    return np.linalg.solve(slopes.T @ slopes + np.eye(len(places)), slopes.sum(axis=0) - places)


def _only(view: View, seat: Seat, part: int) -> tuple[Array, Array]:
    return with_clues(view, lambda place, phase: place == view.place(seat) and (phase >= DISCARDING) == part)


def with_people(model: Model, hands: list[tuple[int, Position]]) -> Model:
    return model.with_part("people", {"people": as_array(people_at(Evidence(model, hands).fit()))})
