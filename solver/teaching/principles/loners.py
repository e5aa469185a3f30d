"""Whether to leave partner out."""

from solver.game.cards import SUITS
from solver.teaching.principles.principle import Advice, Principle, Topic, prefer
from solver.teaching.scene import Scene


def _alone(scene: Scene) -> Advice | None:
    suits = [suit for suit in SUITS if scene.holding(suit).tricks >= 2.3]
    if not suits or scene.we_need <= 2:
        return None
    return prefer(scene.calls(*suits, alone=True), [*scene.passing, *scene.calls(*suits, alone=False)])


class NoLonerAtNine(Principle):
    id, topic, name = "no-loner-at-nine", Topic.LONERS, "No loner at 9"
    statement = "When one point wins the game, take your partner along: a loner adds only risk."
    hint = "How many points do you need?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(alone=False), scene.calls(alone=True)) if scene.we_need == 1 else None


class LonerAtEight(Principle):
    id, topic, name = "loner-at-eight", Topic.LONERS, "Loners at 8"
    statement = "When two points win the game, a march together is enough, so a loner's four gain nothing."
    hint = "How many points do you need?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(alone=False), scene.calls(alone=True)) if scene.we_need == 2 else None


class LeadIsATrick(Principle):
    id, topic, name = "lead-is-a-trick", Topic.LONERS, "The lead is worth a trick"
    statement = "With the opening lead, go alone on less: you draw their trumps before they can use them."
    hint = "Who leads to the first trick?"

    def test(self, scene: Scene) -> Advice | None:
        has_lead = scene.place == 1 and not scene.position.rules.loner_lead_left
        return _alone(scene) if has_lead else None


class GoAlone(Principle):
    id, topic, name = "go-alone", Topic.LONERS, "Go alone"
    statement = "Go alone when your partner adds little: all five tricks pay four, not two, and three still pay one."
    hint = "How much would your partner add?"

    def test(self, scene: Scene) -> Advice | None:
        return _alone(scene)


class TakePartner(Principle):
    id, topic, name = "take-partner", Topic.LONERS, "Take your partner"
    statement = "With losers that only your partner can cover, a loner risks a euchre for a slim chance of five tricks."
    hint = "How much would your partner add?"

    def test(self, scene: Scene) -> Advice | None:
        weak = [suit for suit in SUITS if scene.holding(suit).tricks < 3.3]
        return prefer(scene.calls(*weak, alone=False), scene.calls(*weak, alone=True)) if weak else None


PRINCIPLES = (NoLonerAtNine(), LonerAtEight(), LeadIsATrick(), GoAlone(), TakePartner())
