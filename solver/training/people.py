"""Fits the model of people to the decisions in recorded games."""

import numpy as np

from solver.analysis.preferences import popularity
from solver.analysis.view import View
from solver.game.actions import Bid
from solver.game.position import Phase
from solver.model.model import Model, as_array
from solver.model.styles import choice_models
from solver.native.records import Array
from solver.training.real_hands import Real

NEUTRAL = {
    Phase.BID: {"sharpness": 0.3, "loose": 0.0, "wild": 0.05, "calling": 0.0, "going_alone": 0.0},
    Phase.PLAY: {"sharpness": 0.3, "loose": 0.0, "wild": 0.05},
}
CARELESS = 0.5  # not fitted, since the fit counts touching cards as one
BLUNT = 0.05  # a sharpness at which the chances give the scores back without rounding
MOST_CHOICES = 7
LIMITS = {"sharpness": (0.02, 2), "loose": (0, 1), "wild": (0.005, 0.5)}


class Decisions:
    """Arrays of [decision][member][choice], or with one member where all agree."""

    def __init__(self, model: Model, reals: list[Real]) -> None:
        members = [model.part([member]) for member in model.members]
        for member in members:
            member.choice_models = choice_models(({"sharpness": BLUNT}, {"sharpness": BLUNT}))
        self.games = np.array([real.game for real in reals])
        self.scores = np.full((len(reals), len(members), MOST_CHOICES), -np.inf)
        self.calls, self.loners, self.alike = np.zeros((3, len(reals), 1, MOST_CHOICES))
        for row, (_, position, action) in enumerate(reals):
            view = View(position, model)
            (group,) = (group for group in view.groups if action in group)
            for column, member in enumerate(members):
                chances = list(popularity(View(position, member)).values())
                self.scores[row, column, : len(chances)] = np.log(chances) / BLUNT
            for column, each in enumerate(view.actions):
                self.alike[row, 0, column] = each in group
                if isinstance(each, Bid):
                    self.calls[row, 0, column], self.loners[row, 0, column] = each.is_call, each.is_alone

    def losses(self, choice_model: dict[str, float]) -> Array:
        """Touching cards count as one."""
        leaning = choice_model.get("calling", 0) * self.calls + choice_model.get("going_alone", 0) * self.loners
        logits = choice_model["sharpness"] * self.scores + leaning
        blunt = np.exp((logits - logits.max(axis=2, keepdims=True)) / 4)
        sharp, blunt, even = (
            part / part.sum(axis=2, keepdims=True) for part in (blunt**2 * blunt**2, blunt, blunt > 0)
        )
        judged = (1 - choice_model["loose"]) * sharp + choice_model["loose"] * blunt
        chances = ((1 - choice_model["wild"]) * judged + choice_model["wild"] * even).mean(axis=1, keepdims=True)
        return np.asarray(-np.log((chances * self.alike).sum(axis=(1, 2))))

    def fit(self, start: dict[str, float], rows: Array) -> dict[str, float]:
        """By a pattern search, which is enough for five smooth parameters."""
        choice_model, least = start, self.losses(start)[rows].mean()
        for step in (0.3, 0.1, 0.03, 0.01, 0.003):
            is_better = True
            while is_better:
                is_better = False
                for name, sign in ((name, sign) for name in start for sign in (1, -1)):
                    value = np.clip(
                        choice_model[name] + sign * step * (1 if name in LIMITS else 5), *LIMITS.get(name, (-9, 9))
                    )
                    trial = choice_model | {name: round(float(value), 3)}
                    if (loss := self.losses(trial)[rows].mean()) < least - 1e-5:
                        choice_model, least, is_better = trial, loss, True
        return choice_model


def with_people(model: Model, reals: list[Real]) -> Model:
    data = {phase: Decisions(model, [real for real in reals if real.position.phase is phase]) for phase in NEUTRAL}
    bids, cards = (data[phase].fit(start, data[phase].games >= 0) for phase, start in NEUTRAL.items())
    return model.with_part("people", {"people": as_array([bids, cards | {"careless": CARELESS}])})
