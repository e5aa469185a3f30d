"""Hands that are worth a call."""

from solver.explain.bids import both, described, hand_for, outlook, suit_names, worth
from solver.explain.comparison import WORTH_SAYING, Argument, Comparison, argument
from solver.explain.figures import number, often
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.reasons import loners
from solver.explain.scene import Scene
from solver.game.cards import JACK, SUITS, card_label, rank_of
from solver.support.words import percent


class TakeTheBower(Principle):
    id, topic, name = "take-the-bower", Topic.ROUND_ONE, "Never turn down a bower"
    statement = "As dealer, pick up a jack: it is a sure trick, and turning it down invites a call in next."
    hint = "What is the up-card worth to you?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 4 and rank_of(scene.upcard) == JACK
        return prefer(scene.calls(), scene.passing) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        return argument(case.best.line.made, f"Picking up gives you {described(case.scene.hand)}.", both(case))


class Assist(Principle):
    id, topic, name = "assist", Topic.ROUND_ONE, "Assist your partner"
    statement = "In second seat, order with two trumps and some help: the up-card gives your partner one more."
    hint = "Who gets the up-card?"

    def test(self, scene: Scene) -> Advice | None:
        is_enough = len(scene.hand.trumps) >= 2 or scene.hand.tricks + 0.5 * (rank_of(scene.upcard) == JACK) >= 1.2
        return (
            prefer(scene.calls(alone=False), scene.passing)
            if scene.round == 1 and scene.place == 2 and is_enough
            else None
        )

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        has_two, made = case.deals.holds([scene.partner], scene.unseen.trumps), case.best.line.made
        held = f"You hold {described(scene.hand)}"
        text = f"{held}, and with the up-card your partner has two or more trumps {often(case.chance(has_two))}."
        gift = argument(made, f"{held}, and ordering gives your partner the right bower.", both(case))
        return gift if rank_of(scene.upcard) == JACK else argument(has_two & made, text, both(case))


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
        held = f"{number(len(hand.trumps))} trumps and no {voids}{' after the discard' * is_picked_up}"
        text = f"With {held}, you trump in for a trick {often(case.chance(ruffs))}."
        return argument(ruffs & line.made, text, both(case)) if case.chance(ruffs) >= 0.3 else None


class RightPlusOne(Principle):
    id, topic, name = "right-plus-one", Topic.ROUND_ONE, "Right plus one"
    statement = "The right bower and another trump are worth a call, given an ace or a void beside them."
    hint = "Count your sure tricks, and allow one for your partner."

    def test(self, scene: Scene) -> Advice | None:
        hands = [scene.holding(suit) for suit in SUITS]
        suits = [h.trump for h in hands if h.has_right and len(h.trumps) == 2 and (h.aces or len(h.side_suits) < 3)]
        return prefer(scene.calls(*suits), scene.passing) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        line, hand = case.best.line, described(hand_for(case, case.best))
        takes_two = line.tricks([case.scene.seat]) >= 2
        text = f"With {hand}, you take two or more tricks yourself {often(case.chance(takes_two))}."
        return argument(takes_two & line.made, text, both(case))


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
        march, lone = case.rival.choice.theirs.march, loners(case.rival.choice).theirs
        is_thin = case.best.choice.ours.euchred >= 0.25 and len(scene.open_suits) > 1
        if not is_thin or case.chance(theirs) < 0.5 or case.chance(passed.made, theirs) < 0.7:
            return None
        context, call = (
            f"You have no sure trick against {suit_names(scene.open_suits, 'or')}.",
            outlook(case, case.best),
        )
        named = passed.calls(scene.them, scene.open_suits)
        sweep = f"If you pass, they take all five {often(march)}{f' ({percent(lone)} alone)' * (lone >= WORTH_SAYING)}."
        return case.first_sound(
            argument(named & passed.march, context, sweep, call) if march >= 0.15 else None,
            argument(named & passed.made, context, outlook(case, case.rival), call),
        )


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
        text = f"Beside your two trumps, {ace} takes a trick {often(case.chance(wins))}."
        return argument(wins & line.made, text, both(case)) if case.chance(wins) >= 0.4 else None


class CountOnPartner(Principle):
    id, topic, name = "count-on-partner", Topic.ROUND_ONE, "Count on your partner for one"
    statement = "Two tricks in your own hand are enough to call, since your partner usually takes one."
    hint = "Where would three tricks come from?"

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if scene.holding(suit).tricks >= 1.5]
        return prefer(scene.calls(*suits, alone=False), scene.passing) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        line = case.best.line
        tricks, helps = case.chance(line.tricks([case.scene.seat])), line.tricks([case.scene.partner]) > 0
        if tricks < 1.5:
            return None
        text = f"With {described(hand_for(case, case.best))}, you take {worth(tricks)}"
        return argument(
            helps & line.made, f"{text}, and your partner adds one or more {often(case.chance(helps))}.", both(case)
        )


PRINCIPLES = (
    TakeTheBower(),
    Assist(),
    ThreeTrumps(),
    RightPlusOne(),
    CallWithoutStoppers(),
    TrumpsAndAces(),
    CountOnPartner(),
)
