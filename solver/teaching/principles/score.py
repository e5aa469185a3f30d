"""Bids that the score changes."""

from solver.teaching.principles.principle import Advice, Principle, Topic, prefer
from solver.teaching.scene import Scene


def _fears_loner(scene: Scene) -> bool:
    """A euchre can be afforded, and their loner would win the game or throw away a lead."""
    is_fatal = scene.they_need <= scene.position.rules.loner_march and scene.we_need <= scene.they_need
    return scene.round == 1 and not scene.is_dealing and scene.they_need > 2 and (is_fatal or scene.we_need <= 2)


class Donate(Principle):
    id, topic, name = "donate", Topic.SCORE, "Donate"
    statement = (
        "At 9-6 or 9-7 with no way to stop a loner, order up: a euchre costs two points, and their loner the game."
    )
    hint = "Look at the score. What could lose you the game on this hand?"

    def test(self, scene: Scene) -> Advice | None:
        fits = _fears_loner(scene) and not scene.hand.has_stopper and scene.hand.tricks < 2
        return prefer(scene.calls(alone=False), scene.passing) if fits else None


class Stopper(Principle):
    id, topic, name = "stopper", Topic.SCORE, "A stopper needs no donation"
    statement = (
        "The right, a guarded left or the ace with two more trumps stops a loner, and two side aces often do, so "
        "there is nothing to block."
    )
    hint = "Could a loner take all five tricks against you?"

    def test(self, scene: Scene) -> Advice | None:
        fits = _fears_loner(scene) and (scene.hand.has_stopper or len(scene.hand.aces) >= 2)
        return prefer(scene.passing, scene.calls()) if fits else None


class PressWhenBehind(Principle):
    id, topic, name = "press-when-behind", Topic.SCORE, "Press when far behind"
    statement = "Far behind, one point changes little, so take risks for four."
    hint = "Look at the score. What would one point do for you?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round and scene.we_need - scene.they_need >= 4 and scene.they_need <= 4
        return (
            prefer(scene.calls(scene.best_suit, alone=True), [*scene.passing, *scene.calls(alone=False)])
            if fits
            else None
        )


class NoEuchreAtEight(Principle):
    id, topic, name = "no-euchre-at-eight", Topic.SCORE, "No thin call when they have 8"
    statement = "When a euchre would give them the game and a point would not, make them do the calling."
    hint = "Look at the score. What would a euchre cost?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round and scene.they_need == 2 and scene.holding(scene.best_suit).tricks < 3
        return prefer(scene.passing, scene.calls()) if fits else None


PRINCIPLES = (Donate(), Stopper(), PressWhenBehind(), NoEuchreAtEight())
