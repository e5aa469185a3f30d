"""How likely one action is for a player of each leaning. Scouting adds these up over a player's decisions."""

import math
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from solver.analysis.preferences import rated_for
from solver.analysis.view import View
from solver.game.actions import Action, Bid, Under
from solver.game.leanings import GRID, UNIT, Evidence
from solver.game.position import Phase
from solver.game.styles import Leanings
from solver.kernels.layout import EXPERT
from solver.model.model import Model
from solver.model.styles import leaning, records
from solver.native.records import Array

_KINDS: list[dict[str, float]] = [
    {**way, "donates": donates}
    for way in ({"counts": 0, "waits": 0}, {"counts": 0, "waits": 1}, {"counts": 1})
    for donates in (0, 1)
]


class _Players(NamedTuple):
    """The choice models that the kernels are asked about, and what follows from the fit of people alone."""

    bidders: Array  # each of `_KINDS`; then the first with `calling` one higher, and with `going_alone`
    card_players: Array  # over the grid
    sharpness: list[float]
    shares: Array  # [kind][waits and donates]


@lru_cache(2)
def _players(model: Model) -> _Players:
    (bids, cards), plain = model.people, {"sharpness": 1.0, "loose": 0.0, "wild": 0.0}
    moved = [_KINDS[0] | {name: bids.get(name, 0) + 1} for name in ("calling", "going_alone")]
    ways = product(GRID["waits"], GRID["donates"])
    people = [leaning(model.people, Leanings(waits=waits, donates=donates))[0] for waits, donates in ways]
    return _Players(
        records((bids | plain | kind, cards) for kind in (*_KINDS, *moved)),
        records(leaning(model.people, Leanings(cards=step)) for step in GRID["cards"]),
        [leaning(model.people, Leanings(bidding=step))[0]["sharpness"] for step in GRID["bidding"]],
        np.array([[_share(each, kind) for each in people] for kind in _KINDS]),
    )


def _rated(view: View, players: Array) -> Array:
    """[player][action]"""
    return rated_for(view, players, [(EXPERT, number) for number in range(len(players))])[0]


def _appeals(view: View, action: Action) -> Array:
    """[bid][bidder], in points beside that of `action`, which comes first. All ways of going under are one bid."""
    bids = [Under if isinstance(each, Under) else each for each in (action, *view.actions)]
    is_it = np.array([[each == bid for each in bids[1:]] for bid in dict.fromkeys(bids)])
    logs = np.log(is_it @ _rated(view, _players(view.model).bidders).T)
    return np.asarray(logs - logs[0])


def _by_kind(view: View, action: Action) -> Array:
    """[bidding][calls][alone][kind]: the chance of the bid.

    The kernels are asked what each bid's appeal is and how a leaning moves it. Only `set_chances` is done again here,
    since a call for each point of the grid would take longer than the grade.
    """
    bids, appeals = view.model.people[0], _appeals(view, action)
    calling, alone = (
        np.outer(appeals[:, at] - appeals[:, 0], GRID[name]) for at, name in ((-2, "calls"), (-1, "alone"))
    )
    # The bids are on the first axis, along which numpy adds fastest.
    scores = appeals[:, None, None, :-2] + calling[:, :, None, None] + alone[:, None, :, None]
    gaps = (scores - scores.max(axis=0))[:, None] / 4
    blunt = np.exp(gaps * np.reshape(_players(view.model).sharpness, (-1, 1, 1, 1)))
    sharp, loose, wild = np.square(np.square(blunt)), bids.get("loose", 0), bids.get("wild", 0)
    judged = (1 - loose) * sharp[0] / sharp.sum(axis=0) + loose * blunt[0] / blunt.sum(axis=0)
    return np.asarray((1 - wild) * judged + wild / len(appeals))


def _share(bids: dict[str, float], kind: dict[str, float]) -> float:
    return math.prod(bids[habit] if has_it else 1 - bids[habit] for habit, has_it in kind.items())


def _bid_chances(view: View, action: Action) -> Array:
    """Over the grid, in the order of `BID_LEANINGS`."""
    shares, chances = _players(view.model).shares, _by_kind(view, action)
    passed = np.ones_like(chances)
    # A pass in round one says which kinds are likely now.
    if view.position.contract is None and view.position.round == 2:
        for earlier, bid in view.position.history():
            if earlier.turn == view.seat and bid is Bid.PASS and earlier.is_told_in_full(view.seat):
                passed = _by_kind(View(earlier, view.model), bid) + 1e-30
    return np.asarray((passed * chances) @ shares / (passed @ shares))


def evidence(view: View, action: Action) -> Evidence:
    def in_units(chances: Array) -> Sequence[int]:
        """Packed, since a review keeps thousands of these numbers for each bid."""
        logs = np.log(chances.ravel() + 1e-30)
        return array("h", np.rint((logs - logs.max()) / UNIT).astype(np.int16).tobytes())

    if view.position.phase is Phase.BID:
        return Evidence(bids=1, by_bids=in_units(_bid_chances(view, action)))
    chances = _rated(view, _players(view.model).card_players)[:, view.actions.index(action)]
    return Evidence(cards=1, by_cards=in_units(chances))
