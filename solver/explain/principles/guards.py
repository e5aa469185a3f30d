"""Small cards that protect a high one."""

from solver.explain.comparison import Argument, Comparison, after
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.cards import SUIT_NAMES, card_label, left_bower


class GuardTheLeft(Principle):
    id, topic, name = "guard-the-left", Topic.FOLLOWING, "Guard the left"
    statement = "Keep a small trump beside the left bower, so that the right cannot catch it."
    hint = "Where is the right bower?"

    def test(self, scene: Scene) -> Advice | None:
        trumps = scene.hand.trumps
        fits = scene.trick and scene.hand.has_left and len(trumps) == 2 and scene.unseen.has_right
        fits = fits and not (scene.hand.has_joker or scene.unseen.has_joker)  # under the joker, one guard is too few
        return prefer(set(scene.cards) - set(trumps), set(scene.cards) & {trumps[1]}) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        context = f"The right bower is still out, and {case.rival.label} is the only guard for your left."
        return after(context, case.promotes(left_bower(case.scene.trump)))


class KeepTheGuard(Principle):
    id, topic, name = "keep-the-guard", Topic.FOLLOWING, "Keep the guard"
    statement = (
        "Keep the small card beside a king or queen: it can follow suit to a higher card, and yours then comes good."
    )
    hint = "Which of your cards needs protecting?"

    def test(self, scene: Scene) -> Advice | None:
        guards = (
            [card for card in scene.cards if scene.is_guard(card)] if scene.cannot_follow or scene.is_discarding else []
        )
        return prefer(
            [
                c
                for c in (scene.cards if scene.is_discarding else scene.hand.side)
                if scene.suit_of(c) not in map(scene.suit_of, guards)
            ],
            guards,
        )

    def argue(self, case: Comparison) -> Argument | None:
        high, low = case.scene.hand.suit(case.scene.suit_of(case.rival.card))
        return after(f"{card_label(low)} is the guard for {card_label(high)}.", _either(case))


class KeepThePair(Principle):
    id, topic, name = "keep-the-pair", Topic.FOLLOWING, "Keep two of a suit"
    statement = "Throw a stray card before one of a pair: once their high card has gone, your second may be good."
    hint = "Which card could win the last trick?"

    def test(self, scene: Scene) -> Advice | None:
        side = scene.hand.side if scene.cannot_follow else []
        return prefer([c for c in side if scene.hand.length(c) == 1], [c for c in side if scene.hand.length(c) == 2])

    def argue(self, case: Comparison) -> Argument | None:
        suit = case.scene.suit_of(case.rival.card)
        high, low = case.scene.hand.suit(suit)
        context = f"Throwing {case.best.label} keeps both your {SUIT_NAMES[suit]}."
        twice = case.gains("both take tricks", lambda line: line.wins(high) & line.wins(low))
        return after(context, case.first_sound(twice, _either(case)))


def _either(case: Comparison) -> Argument | None:
    pair = case.scene.hand.suit(case.scene.suit_of(case.rival.card))
    return case.gains("one of the pair takes a trick", lambda line: line.wins(*pair))


PRINCIPLES = (GuardTheLeft(), KeepTheGuard(), KeepThePair())
