"""Whether to leave partner out."""

from dataclasses import replace

from solver.explain.bids import described, hand_for, is_same_suit, outlook
from solver.explain.comparison import WORTH_SAYING, Argument, Comparison, argument
from solver.explain.figures import number, often
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.cards import SUITS
from solver.support.words import percent


def _alone(scene: Scene) -> Advice | None:
    suits = [suit for suit in SUITS if scene.holding(suit).tricks >= 2.3]
    if not suits or scene.we_need <= 2:
        return None
    return prefer(scene.calls(*suits, alone=True), [*scene.passing, *scene.calls(*suits, alone=False)])


def _risk(case: Comparison) -> str:
    march, _, euchred = case.best.choice.ours
    if march >= 1:
        return ""
    return f"You are euchred {often(euchred)}." if euchred >= 0.01 else "You are almost never euchred."


def _euchres(case: Comparison) -> str:
    alone, together = case.rival.choice.ours.euchred, case.best.choice.ours.euchred
    if alone - together < 0.005:
        return ""
    return f"Alone you are euchred {often(alone)}{f', against {percent(together)} with your partner' * bool(together)}."


class NoLonerAtNine(Principle):
    id, topic, name = "no-loner-at-nine", Topic.LONERS, "No loner at 9"
    statement = "When one point wins the game, take your partner along: a loner adds only risk."
    hint = "How many points do you need?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(alone=False), scene.calls(alone=True)) if scene.we_need == 1 else None

    def argue(self, case: Comparison) -> Argument | None:
        if not is_same_suit(case):
            return None
        return argument(
            case.rival.line.euchred, "One point wins the game, so a loner has nothing to gain.", _euchres(case)
        )


class LonerAtEight(Principle):
    id, topic, name = "loner-at-eight", Topic.LONERS, "Loners at 8"
    statement = "When two points win the game, a march together is enough, so a loner's four gain nothing."
    hint = "How many points do you need?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(alone=False), scene.calls(alone=True)) if scene.we_need == 2 else None

    def argue(self, case: Comparison) -> Argument | None:
        together, alone = case.best.choice.ours.march, case.rival.choice.ours.march
        if not is_same_suit(case):
            return None
        text = _euchres(case)
        if together - alone >= WORTH_SAYING and alone:
            text = f"With your partner you take all five {often(together)}, against {percent(alone)} alone."
        context = "Two points win the game, so a loner's march is worth no more than one together."
        return argument(case.best.line.march | case.rival.line.euchred, context, text)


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
        text = (
            f"Leading first, you take all five alone {often(rates[0])}. If they led, it would be {percent(rates[1])}."
        )
        other = f"With your partner it is {percent(case.rival.choice.ours.march)}, for only two points."
        is_compared = is_same_suit(case) and case.rival.choice.ours.march
        # The risk is the loner's, so it must not follow a sentence on what another choice leads to.
        more = (other, _risk(case)) if is_compared else (_risk(case), outlook(case, case.rival))
        return argument(with_lead != without, text, *more)


class GoAlone(Principle):
    id, topic, name = "go-alone", Topic.LONERS, "Go alone"
    statement = "Go alone when your partner adds little: all five tricks pay four, not two, and three still pay one."
    hint = "How much would your partner add?"

    def test(self, scene: Scene) -> Advice | None:
        return _alone(scene)

    def argue(self, case: Comparison) -> Argument | None:
        alone, together = case.best.choice.ours.march, case.rival.choice.ours.march
        pay = number(case.scene.position.rules.loner_march)
        if alone < 0.05:
            return None
        if not (is_same_suit(case) and together):
            hand = described(hand_for(case, case.best))
            text = f"With {hand}, you take all five alone {often(alone)}, for {pay} points."
            return argument(case.best.line.march, text, _risk(case), outlook(case, case.rival))
        figures = f"{percent(alone)} against {percent(together)}"
        if alone >= 0.8 * together:
            how = (
                "more often"
                if alone > together + 0.03
                else "about as often"
                if alone > together - 0.03
                else "nearly as often"
            )
            text = f"You take all five {how} without your partner ({figures}), and it pays {pay}, not two."
        else:
            text = f"You take all five less often without your partner ({figures}), but it pays {pay}, not two."
        return argument(case.best.line.march, text, _risk(case))


class TakePartner(Principle):
    id, topic, name = "take-partner", Topic.LONERS, "Take your partner"
    statement = "With losers that only your partner can cover, a loner gives up a likely march or risks a euchre."
    hint = "How much would your partner add?"

    def test(self, scene: Scene) -> Advice | None:
        hands = [scene.holding(suit) for suit in SUITS]
        suits = [hand.trump for hand in hands if len(hand.trumps) < 4 or len(hand.side) > len(hand.aces)]
        return prefer(scene.calls(*suits, alone=False), scene.calls(*suits, alone=True)) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        helps = case.best.line.tricks([case.scene.partner]) > 0
        alone, together = case.rival.choice.ours.march, case.best.choice.ours.march
        if not is_same_suit(case):
            return None
        text = f"Your partner takes a trick {often(case.chance(helps))}."
        if 0 < alone < 0.8 * together:
            text += f" Together you take all five {often(together)}, against {percent(alone)} alone."
        return argument(helps | case.rival.line.euchred, text, _euchres(case))


PRINCIPLES = (NoLonerAtNine(), LonerAtEight(), LeadIsATrick(), GoAlone(), TakePartner())
