"""Hands that are worth a call."""

from solver.explain.bids import after_pass, hand_for, holding, suit_names, top_trump, worth
from solver.explain.comparison import Argument, Comparison, argument
from solver.explain.figures import number, often
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.cards import JACK, SUITS, card_label, rank_of
from solver.game.rules import TRICKS_TO_MAKE


class TricksInHand(Principle):
    id, topic, name = "tricks-in-hand", Topic.ROUND_ONE, "Three tricks in your own hand"
    statement = "With high trumps enough to take three tricks by yourself, call: you need nothing from your partner."
    hint = "Count your sure tricks."

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if scene.holding(suit).tricks >= 2.3]
        return prefer(scene.calls(*suits), scene.passing) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        line, held = case.best.line, holding(case, case.best)
        if (sure := case.scene.sure_tricks(case.best.choice.action)) >= TRICKS_TO_MAKE and not line.euchred.any():
            opening = f"{held} {number(sure).capitalize()} tricks are certain."
            return argument(line.made, opening=opening, heading="You cannot be euchred")
        takes_three = line.tricks([case.scene.seat]) >= TRICKS_TO_MAKE
        text = f"You take three or more tricks yourself {often(case.chance(takes_three))}." * (not line.alone.all())
        return argument(takes_three, text, opening=held) if case.chance(takes_three) >= 0.7 else None


class TakeTheBower(Principle):
    id, topic, name = "take-the-bower", Topic.ROUND_ONE, "A bower, with help"
    statement = "As dealer, pick up a jack when you have another trump or aces to go with it."
    hint = "What is the up-card worth to you?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 4 and rank_of(scene.upcard) == JACK
        return prefer(scene.calls(), scene.passing) if fits and (scene.hand.trumps[1:] or scene.hand.aces) else None

    def argue(self, case: Comparison) -> Argument | None:
        return argument(case.best.line.made, after_pass(case), opening=holding(case, case.best))


class Assist(Principle):
    id, topic, name = "assist", Topic.ROUND_ONE, "Assist your partner"
    statement = "In second seat, order with two trumps and some help: the up-card gives your partner one more."
    hint = "Who gets the up-card?"

    def test(self, scene: Scene) -> Advice | None:
        is_enough = len(scene.hand.trumps) >= 2 or scene.hand.tricks + 0.5 * bool(top_trump(scene.upcard)) >= 1.2
        return (
            prefer(scene.calls(alone=False), scene.passing)
            if scene.round == 1 and scene.place == 2 and is_enough
            else None
        )

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        gift = top_trump(scene.upcard) or "a trump"
        missed = ~case.rival.line.calls([scene.partner], [scene.turned])
        opening = f"{holding(case, case.best)[:-1]}, and the up-card gives your partner {gift}."
        text = f"Left to decide, your partner picks it up only {often(1 - case.chance(missed))}."
        return argument(missed, text, opening=opening) if 0.1 < case.chance(missed) < 1 else None


class ThreeTrumps(Principle):
    id, topic, name = "three-trumps", Topic.ROUND_ONE, "Three trumps and a void"
    statement = "Three trumps, even small ones, are enough to call when a void lets you trump in."
    hint = "Count your trumps and your suits."

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if len((hand := scene.holding(suit)).trumps) >= 3 and len(hand.side_suits) < 3]
        return prefer(scene.calls(*suits), scene.passing) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        line, hand = case.best.line, hand_for(case, case.best)
        ruffs = line.ruffs([case.scene.seat])
        voids = suit_names([suit for suit in SUITS if suit != hand.trump and suit not in hand.side_suits], "or")
        is_picked_up = case.scene.round == 1 and case.scene.place == 4
        opening = f"{holding(case, case.best)[:-1]}, with no {voids}{' after the discard' * is_picked_up}."
        text, heading = (
            f"You trump in for a trick {often(case.chance(ruffs))}.",
            f"{number(len(hand.trumps)).capitalize()} trumps and a void",
        )
        return (
            argument(ruffs & line.made, text, opening=opening, heading=heading) if case.chance(ruffs) >= 0.3 else None
        )


class RightPlusOne(Principle):
    id, topic, name = "right-plus-one", Topic.ROUND_ONE, "Right plus one"
    statement = "The right bower and another trump are worth a call, given an ace or a void beside them."
    hint = "Count your sure tricks, and allow one for your partner."

    def test(self, scene: Scene) -> Advice | None:
        hands = [scene.holding(suit) for suit in SUITS]
        suits = [h.trump for h in hands if h.has_right and len(h.trumps) == 2 and (h.aces or len(h.side_suits) < 3)]
        return prefer(scene.calls(*suits), scene.passing) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        line = case.best.line
        takes_two = line.tricks([case.scene.seat]) >= 2
        text = f"You take two or more tricks yourself {often(case.chance(takes_two))}."
        return argument(takes_two & line.made, text, opening=holding(case, case.best))


class CallWithoutStoppers(Principle):
    id, topic, name = "call-without-stoppers", Topic.ROUND_TWO, "Call thin when you stop nothing"
    statement = "With no defence, a thin call costs less than letting them name their suit."
    hint = "What happens if they name trump?"

    def test(self, scene: Scene) -> Advice | None:
        is_last_word = scene.round == 2 or (scene.round == 1 and scene.place == 4)
        fits = is_last_word and scene.open_suits and scene.holding(scene.best_suit).tricks < 2.5
        return prefer(scene.calls(alone=False), scene.passing) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, passed = case.scene, case.rival.line
        theirs = passed.calls(scene.them)
        is_thin = case.best.choice.ours.euchred >= 0.35 and len(scene.open_suits) > 1 and not scene.hand.aces[1:]
        if not is_thin or case.chance(theirs) < 0.5 or case.chance(passed.made, theirs) < 0.7:
            return None
        opening = f"You have no trump stopper against {suit_names(scene.open_suits, 'or')}."
        heading = "Call thin, with little defence" * (
            len(scene.open_suits) < len(scene.later_suits) or bool(scene.hand.aces)
        )
        named = passed.calls(scene.them, scene.open_suits) & passed.made
        return argument(named, after_pass(case), opening=opening, heading=heading)


class TrumpsAndAces(Principle):
    id, topic, name = "trumps-and-aces", Topic.ROUND_ONE, "Two trumps and aces"
    statement = "Side aces are tricks too: with two trumps they make a call."
    hint = "Trumps are not your only tricks."

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if len((hand := scene.holding(suit)).trumps) == 2 and hand.aces]
        return prefer(scene.calls(*suits), scene.passing) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        line, aces = case.best.line, hand_for(case, case.best).aces
        wins, ace = line.wins(*aces), card_label(aces[0]) if len(aces) == 1 else "a side ace"
        text, heading = (
            f"{ace[0].upper()}{ace[1:]} takes a trick {often(case.chance(wins))}.",
            "Two trumps and an ace" * (not aces[1:]),
        )
        found = argument(wins & line.made, text, opening=holding(case, case.best), heading=heading)
        return found if case.chance(wins) >= 0.4 else None


class CountOnPartner(Principle):
    id, topic, name = "count-on-partner", Topic.ROUND_ONE, "Enough, with your partner's help"
    statement = (
        "About two tricks in your own hand can be a call, when your partner is likely to add one and a pass is poor."
    )
    hint = "Where would three tricks come from?"

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if scene.holding(suit).tricks >= 1.5]
        return prefer(scene.calls(*suits, alone=False), scene.passing) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        line = case.best.line
        tricks, helps = case.chance(line.tricks([case.scene.seat])), line.tricks([case.scene.partner]) > 0
        if tricks < 1.3 or case.chance(helps) < 0.5:
            return None
        text = f"You take {worth(tricks)}, and your partner adds one or more {often(case.chance(helps))}."
        return argument(helps & line.made, text, opening=holding(case, case.best))


PRINCIPLES = (
    TricksInHand(),
    TakeTheBower(),
    Assist(),
    ThreeTrumps(),
    RightPlusOne(),
    CallWithoutStoppers(),
    TrumpsAndAces(),
    CountOnPartner(),
)
