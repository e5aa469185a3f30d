"""Bids that the score changes."""

from solver.explain.bids import after_pass, holding
from solver.explain.comparison import WORTH_SAYING, Argument, Comparison, argument, headed
from solver.explain.figures import sentence
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.explain.upshot import Result, loners
from solver.game.cards import SUIT_NAMES


def _fears_loner(scene: Scene) -> bool:
    """A euchre can be afforded, and their loner would win the game or throw away a lead."""
    is_fatal = scene.they_need <= scene.position.rules.loner_march and scene.we_need <= scene.they_need
    has_lead = scene.we_need <= 2 or scene.they_need - scene.we_need >= 4
    return scene.round == 1 and not scene.is_dealing and scene.they_need > 2 and (is_fatal or has_lead)


class Donate(Principle):
    id, topic, name = "donate", Topic.SCORE, "Donate"
    statement = (
        "At 9-6 or 9-7 with no way to stop a loner, order up: a euchre costs two points, and their loner the game."
    )
    hint = "Look at the score. What could lose you the game on this hand?"

    def test(self, scene: Scene) -> Advice | None:
        fits = _fears_loner(scene) and not scene.hand.has_stopper and scene.hand.tricks < 2.2
        return prefer(scene.calls(alone=False), scene.passing) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, passed, lone = case.scene, case.rival.line, loners(case.rival.choice).theirs
        if scene.score is None or lone < WORTH_SAYING or case.best.choice.ours.euchred < 0.4:
            return None
        (ours, theirs), pay = scene.score, scene.position.rules.loner_march
        harm = "wins them the game" if scene.they_need <= pay else f"takes them to {theirs + pay}"
        unless = ", unless one of them defends alone" * scene.position.rules.defend_alone_any
        return argument(
            passed.calls(scene.them) & passed.alone,
            f"A euchre leaves you at {ours}-{theirs + 2} with the deal{unless}.",
            opening=f"At {ours}-{theirs} a loner {harm}, and you have no sure trick to stop one.",
            results=(Result.THEIR_LONER,),
        )


class Stopper(Principle):
    id, topic, name = "stopper", Topic.SCORE, "A stopper needs no donation"
    statement = (
        "The right, a guarded left or the ace with two more trumps stops a loner, and two side aces often do, so "
        "there is nothing to block."
    )
    hint = "Could a loner take all five tricks against you?"

    def test(self, scene: Scene) -> Advice | None:
        fits = _fears_loner(scene) and (scene.hand.has_stopper or len(scene.hand.aces) >= 2)
        return prefer(scene.passing, scene.calls(alone=False)) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, passed, hand = case.scene, case.best.line, case.scene.hand
        lone = case.chance(passed.calls(scene.them, [scene.turned]) & passed.alone & passed.march)
        if case.rival.choice.ours.euchred < 0.5 or lone > 0.08:
            return None
        stopper = "the guarded left stops" if hand.has_left else "your trumps stop"
        if hand.has_right:
            stopper = "the guarded right stops" if hand.deck.has_joker else "the right bower stops"
        if hand.has_joker:
            stopper = "the joker stops"
        text = f"{stopper if hand.has_stopper else 'your aces will often stop'} a loner in {SUIT_NAMES[scene.turned]}"
        return argument(case.rival.line.euchred, opening=sentence(text), results=(Result.THEIR_LONER,))


class NeedlessDonation(Principle):
    id, topic, name = "needless-donation", Topic.SCORE, "No need to donate"
    statement = (
        "A donation gives up two points for certain, so it pays only when their loner is both likely and ruinous."
    )
    hint = "How likely is their loner, and what would blocking it cost?"

    def test(self, scene: Scene) -> Advice | None:
        is_tempting = scene.we_need <= scene.they_need and scene.we_need <= scene.position.rules.loner_march
        fits = is_tempting and scene.round == 1 and not scene.is_dealing and scene.they_need > 2
        return prefer(scene.passing, scene.calls(alone=False)) if fits and scene.hand.tricks < 1.45 else None

    def argue(self, case: Comparison) -> Argument | None:
        if case.rival.choice.ours.euchred < 0.55:
            return None
        opening = f"{holding(case, case.rival)[:-1]}, so an order is only a block against a loner."
        return argument(case.rival.line.euchred, opening=opening, results=(Result.THEIR_LONER,))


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

    def argue(self, case: Comparison) -> Argument | None:
        scene, alone = case.scene, case.best.choice.ours.march
        if scene.score is None or not alone or not case.is_down_to_score:
            return None
        opening = "At {}-{} you need a big hand more than a safe one.".format(*scene.score)
        return argument(case.best.line.march, opening=f"{opening} {holding(case, case.best)}", results=(Result.MARCH,))


class NoEuchreAtEight(Principle):
    id, topic, name = "no-euchre-at-eight", Topic.SCORE, "No thin call when they have 8"
    statement = "When a euchre would give them the game and a point would not, make them do the calling."
    hint = "Look at the score. What would a euchre cost?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round and scene.they_need == 2 and scene.holding(scene.best_suit).tricks < 3
        return prefer(scene.passing, scene.calls()) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        if not case.is_down_to_score:
            return None
        context = "They need two points, so a euchre loses the game, and one point to them does not."
        found = case.for_fear_of_euchre(case.rival.line.euchred, "", f"{context} {holding(case, case.rival)}")
        return headed(f"No thin call when they have {case.scene.points_short(2)}", found)


class CallAtTheirNine(Principle):
    id, topic, name = "call-at-their-nine", Topic.SCORE, "Call light when they have 9"
    statement = "When one point wins them the game, a euchre costs no more than letting them make their own call."
    hint = "Look at the score. What would a euchre cost, and what would their point?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round and scene.they_need == 1 and scene.holding(scene.best_suit).tricks < 2.5
        return prefer(scene.calls(alone=False), scene.passing) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        if not case.is_down_to_score or case.best.choice.ours.euchred < 0.33:
            return None
        context = "They need one point, so being euchred is no worse than letting them make their own call."
        theirs = case.rival.line.calls(case.scene.them) & case.rival.line.made
        heading = f"Call light when they have {case.scene.points_short(1)}"
        return argument(theirs, after_pass(case), opening=context, heading=heading)


PRINCIPLES = (Donate(), Stopper(), NeedlessDonation(), PressWhenBehind(), NoEuchreAtEight(), CallAtTheirNine())
