"""How likely one action is for a player of each leaning. Scouting adds these up over a player's decisions."""

import math
from functools import lru_cache

import numpy as np

from solver.analysis.preferences import rated
from solver.analysis.view import View
from solver.game.actions import Action, Bid, Under
from solver.game.leanings import GRID, UNIT, Evidence
from solver.game.position import Phase
from solver.game.styles import Leanings
from solver.model.model import Model
from solver.model.styles import leaning, records
from solver.native.records import Array

_KINDS = [
    way | {"donates": donates}
    for way in ({"counts": 0, "waits": 0}, {"counts": 0, "waits": 1}, {"counts": 1})
    for donates in (0, 1)
]


def _appeals(view: View, action: Action, **fields: float) -> Array:
    """Of each bid, in points beside that of `action`, which comes first. All ways of going under are one bid."""
    bids, cards = view.model.people
    plain = bids | {"sharpness": 1.0, "loose": 0.0, "wild": 0.0} | fields
    chances = {Under if isinstance(action, Under) else action: 0.0}
    for each, chance in rated(view, records([(plain, cards)]))[0].items():
        bid = Under if isinstance(each, Under) else each
        chances[bid] = chances.get(bid, 0.0) + chance
    logs = np.log([*chances.values()])
    return np.asarray(logs - logs[0])


def _by_kind(view: View, action: Action) -> Array:
    """[bidding][calls][alone][kind]: the chance of the bid.

    The kernels are asked what each bid's appeal is and how a leaning moves it. Only `set_chances` is done again here,
    since a call for each point of the grid would take longer than the grade.
    """
    bids = view.model.people[0]
    appeals = np.array([_appeals(view, action, **kind) for kind in _KINDS])
    calling, alone = (
        np.multiply.outer(steps, _appeals(view, action, **_KINDS[0], **{name: bids.get(name, 0) + 1}) - appeals[0])
        for name, steps in (("calling", GRID["calls"]), ("going_alone", GRID["alone"]))
    )
    sharpness = [leaning(view.model.people, Leanings(bidding=step))[0]["sharpness"] for step in GRID["bidding"]]
    scores = np.multiply.outer(sharpness, appeals + calling[:, None, None] + alone[:, None])
    blunt = np.exp((scores - scores.max(axis=-1, keepdims=True)) / 4)
    sharp, loose, wild = np.square(np.square(blunt)), bids.get("loose", 0), bids.get("wild", 0)
    judged = (1 - loose) * sharp[..., 0] / sharp.sum(axis=-1) + loose * blunt[..., 0] / blunt.sum(axis=-1)
    return np.asarray((1 - wild) * judged + wild / appeals.shape[1])


def _share(bids: dict[str, float], kind: dict[str, int]) -> float:
    return math.prod(bids[habit] if has_it else 1 - bids[habit] for habit, has_it in kind.items())


def _bid_chances(view: View, action: Action) -> Array:
    """Over the grid, in the order of `BID_LEANINGS`."""
    people = [
        leaning(view.model.people, Leanings(waits=waits, donates=donates))[0]
        for waits in GRID["waits"]
        for donates in GRID["donates"]
    ]
    shares = np.array([[_share(each, kind) for each in people] for kind in _KINDS])
    chances = _by_kind(view, action)
    passed = np.ones_like(chances)
    if view.position.contract is None:  # a pass in round one says which kinds are likely now
        for earlier, bid in view.position.history():
            if earlier.turn == view.seat and bid is Bid.PASS and earlier.is_told_in_full(view.seat):
                passed = _by_kind(View(earlier, view.model), bid) + 1e-30
    return np.asarray((passed * chances) @ shares / (passed @ shares))


@lru_cache(1)
def _card_players(model: Model) -> list[Array]:
    return [records([leaning(model.people, Leanings(cards=step))]) for step in GRID["cards"]]


def evidence(view: View, action: Action) -> Evidence:
    def in_units(chances: Array) -> tuple[int, ...]:
        logs = np.log(chances.ravel() + 1e-30)
        return tuple(np.rint((logs - logs.max()) / UNIT).astype(int).tolist())

    if view.position.phase is Phase.BID:
        return Evidence(bids=1, by_bids=in_units(_bid_chances(view, action)))
    chances = [rated(view, player)[0][action] for player in _card_players(view.model)]
    return Evidence(cards=1, by_cards=in_units(np.array(chances)))
