"""Whether to leave partner out."""

from dataclasses import replace

from solver.explain.bids import holding, is_same_suit, top_trump
from solver.explain.comparison import Argument, Comparison, argument, shift
from solver.explain.figures import often
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.explain.upshot import Result


def _alone(scene: Scene) -> Advice | None:
    suits = [suit for suit in scene.trump_choices if scene.holding(suit).tricks >= 2.3]
    if not suits or scene.we_need <= 2:
        return None
    return prefer(scene.calls(*suits, alone=True), [*scene.passing, *scene.calls(*suits, alone=False)])


class NoLonerAtNine(Principle):
    id, topic, name = "no-loner-at-nine", Topic.LONERS, "No loner at 9"
    statement = "When one point wins the game, take your partner along: a loner adds only risk."
    hint = "How many points do you need?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(alone=False), scene.calls(alone=True)) if scene.we_need == 1 else None

    def argue(self, case: Comparison) -> Argument | None:
        if not is_same_suit(case):
            return None
        context = "One point wins the game, so a loner has nothing to gain."
        return argument(case.rival.line.euchred, opening=context, heading=f"No loner at {case.scene.points_short(1)}")


class LonerAtEight(Principle):
    id, topic, name = "loner-at-eight", Topic.LONERS, "Loners at 8"
    statement = "When two points win the game, a march together is enough, so a loner's four gain nothing."
    hint = "How many points do you need?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(alone=False), scene.calls(alone=True)) if scene.we_need == 2 else None

    def argue(self, case: Comparison) -> Argument | None:
        if not is_same_suit(case):
            return None
        context = "Two points win the game, so a loner's march is worth no more than one together."
        heading = f"Loners at {case.scene.points_short(2)}"
        return argument(case.best.line.march | case.rival.line.euchred, opening=context, heading=heading)


class LeadIsATrick(Principle):
    id, topic, name = "lead-is-a-trick", Topic.LONERS, "The lead is worth a trick"
    statement = "With the opening lead, go alone on less: you draw their trumps before they can use them."
    hint = "Who leads to the first trick?"

    def test(self, scene: Scene) -> Advice | None:
        has_lead = scene.place == 1 and not scene.position.rules.loner_lead_left
        return _alone(scene) if has_lead else None

    def argue(self, case: Comparison) -> Argument | None:
        with_lead = case.best.line.march
        without = case.best_under(replace(case.scene.position.rules, loner_lead_left=True)).march
        rates = case.best.choice.ours.march, case.chance(without)
        if min(rates[0], case.chance(with_lead)) - rates[1] < 0.05 or not rates[1]:
            return None
        text = f"If they had the lead, you would take all five only {often(rates[1])}."
        return argument(shift(with_lead, without), text, opening=holding(case, case.best), results=(Result.MARCH,))


class GoAlone(Principle):
    id, topic, name = "go-alone", Topic.LONERS, "Go alone"
    statement = "Go alone when your partner adds little: all five tricks pay four, not two, and three still pay one."
    hint = "How much would your partner add?"

    def test(self, scene: Scene) -> Advice | None:
        return _alone(scene)

    def argue(self, case: Comparison) -> Argument | None:
        if case.best.choice.ours.march < 0.05:
            return None
        return argument(case.best.line.march, opening=holding(case, case.best), results=(Result.MARCH,))


class TakePartner(Principle):
    id, topic, name = "take-partner", Topic.LONERS, "Take your partner"
    statement = "With losers that only your partner can cover, a loner gives up a likely march or risks a euchre."
    hint = "How much would your partner add?"

    def test(self, scene: Scene) -> Advice | None:
        hands = [scene.holding(suit) for suit in scene.trump_choices]
        suits = [hand.trump for hand in hands if len(hand.trumps) < 4 or len(hand.side) > len(hand.aces)]
        return prefer(scene.calls(*suits, alone=False), scene.calls(*suits, alone=True)) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        helps = case.best.line.tricks([case.scene.partner]) > 0
        if not is_same_suit(case):
            return None
        text = f"Your partner takes a trick {often(case.chance(helps))}."
        scene, top = case.scene, top_trump(case.scene.upcard)
        if top and scene.round == 1 and scene.place == 2 and not scene.position.rules.has_exchange:
            text = f"The up-card is {top}, and going alone leaves it in your partner's hand."
        return argument(helps & ~case.rival.line.march, text, opening=holding(case, case.best))


PRINCIPLES = (NoLonerAtNine(), LonerAtEight(), LeadIsATrick(), GoAlone(), TakePartner())
