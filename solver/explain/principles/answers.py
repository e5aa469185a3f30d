"""Whether to play alone on another's call: to take it over from partner, or to defend against it."""

from solver.explain.bids import holding_in, worth
from solver.explain.comparison import Argument, Comparison, argument
from solver.explain.figures import often
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.explain.upshot import Result
from solver.game.actions import Bid
from solver.game.rules import LONE_DEFENCE, TRICKS_TO_MAKE


def _may_defend(scene: Scene) -> bool:
    return Bid.DEFEND_ALONE in scene.legal and scene.position.rules.defend_alone_any


def _held(case: Comparison) -> str:
    return holding_in(case.scene, case.scene.trump)


class TakeOver(Principle):
    id, topic, name = "take-over", Topic.ANSWERS, "Take it over"
    statement = "Take your partner's call over when your own cards may win all five: alone, that pays four."
    hint = "How many tricks could you take with no help?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer([Bid.TAKE_OVER], [Bid.PASS]) if Bid.TAKE_OVER in scene.legal else None

    def argue(self, case: Comparison) -> Argument | None:
        return argument(case.best.line.march, opening=_held(case), results=(Result.MARCH,))


class LeaveTheCall(Principle):
    id, topic, name = "leave-the-call", Topic.ANSWERS, "Keep your partner in"
    statement = "Taking over puts the caller's trumps out of play, so it needs a hand that can do without them."
    hint = "Which cards would be put down if you played alone?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer([Bid.PASS], [Bid.TAKE_OVER]) if Bid.TAKE_OVER in scene.legal else None

    def argue(self, case: Comparison) -> Argument | None:
        tricks = case.best.line.tricks([case.scene.partner])
        text = f"If you pass, your partner takes {worth(case.chance(tricks))}."
        return argument((tricks > 0) & ~case.rival.line.march, text, opening=_held(case))


class DefendAlone(Principle):
    id, topic, name = "defend-alone", Topic.ANSWERS, "Defend alone"
    statement = "With three likely tricks in your own hand, defend alone: the euchre then pays four, not two."
    hint = "How many tricks could you take with no help?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer([Bid.DEFEND_ALONE], [Bid.PASS]) if _may_defend(scene) else None

    def argue(self, case: Comparison) -> Argument | None:
        return argument(case.best.line.euchred, opening=_held(case), results=(Result.EUCHRE,))


class DefendTogether(Principle):
    id, topic, name = "defend-together", Topic.ANSWERS, "Defend together"
    statement = "Without three tricks of your own, you need your partner's to euchre them or to stop the march."
    hint = "Where would three tricks come from?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer([Bid.PASS], [Bid.DEFEND_ALONE]) if _may_defend(scene) else None

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        helps = case.best.line.tricks([scene.partner]) > 0
        three = case.chance(case.rival.line.tricks([scene.seat]) >= TRICKS_TO_MAKE)
        text = f"Your partner takes a trick {often(case.chance(helps))}."
        text += f" Alone, you take three or more tricks {often(three)}." * (0 < three < 1)
        is_needless = scene.we_need <= LONE_DEFENCE // 2
        opening = "A euchre together already wins the game." if is_needless else _held(case)
        return argument(helps & (case.edge != 0), text, opening=opening)


PRINCIPLES = (TakeOver(), LeaveTheCall(), DefendAlone(), DefendTogether())
