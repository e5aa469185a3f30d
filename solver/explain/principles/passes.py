"""Hands that do better to pass."""

from collections.abc import Sequence

from solver.explain.bids import described, holding, sequel, suit_names, top_trump, worth
from solver.explain.comparison import Argument, Comparison, argument
from solver.explain.figures import of_those, often
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.explain.upshot import Result
from solver.game.cards import ACE, KING, SUIT_NAMES, SUITS, Suit, card_label, rank_of
from solver.game.seats import SEATS


class WaitForNext(Principle):
    id, topic, name = "wait-for-next", Topic.ROUND_ONE, "Wait for next"
    statement = "In first seat, pass when you have a better call in next: you speak first if the dealer turns it down."
    hint = "Think about what you could do in round two."

    def test(self, scene: Scene) -> Advice | None:
        fits = (
            scene.round == 1
            and scene.place == 1
            and scene.holding(scene.next).tricks >= max(scene.hand.tricks - 0.3, 1.6)
        )
        return prefer(scene.passing, scene.calls()) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, passed = case.scene, case.best.line
        waited = passed.calls([scene.seat], [scene.next])
        chance, made = case.chance(waited), case.chance(passed.made, waited)
        if chance < 0.2 or made < 0.6:
            return None
        march = case.chance(passed.march, waited)
        result = ("your side takes all five", march) if march >= 0.4 else ("make it", made)
        text = sequel(case, f"you get to call {SUIT_NAMES[scene.next]}", chance, *result)
        opening = f"In {SUIT_NAMES[scene.next]} you have {described(scene.holding(scene.next))}, and first call."
        return argument(waited, text, opening=opening)


class PassWithStoppers(Principle):
    id, topic, name = "pass-with-stoppers", Topic.ROUND_TWO, "Pass with every suit stopped"
    statement = "With a trick against any call, pass a doubtful hand: they can hardly march, and may be euchred."
    hint = "How would this hand defend against each suit?"

    def test(self, scene: Scene) -> Advice | None:
        is_upcard_open = scene.round == 1 and scene.place < 4 and not scene.hand.has_stopper
        fits = scene.round and not is_upcard_open and not scene.open_suits
        return prefer(scene.passing, scene.calls()) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        named = case.best.line.calls(case.scene.them)
        chance, euchred = case.chance(named), case.chance(case.best.line.euchred, named)
        if chance < 0.2 or euchred < 0.2:
            return None
        text = sequel(case, f"they {case.scene.naming}", chance, "are euchred", euchred)
        return argument(named, text, opening="You have a stopper whichever suit they name.")


class StickTheDealer(Principle):
    id, topic, name = "stick-the-dealer", Topic.ROUND_TWO, "Let the dealer be stuck"
    statement = "When the dealer must name a suit, pass a doubtful hand and play for the euchre."
    hint = "What must the dealer do if it comes round?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 2 and not scene.is_dealing and scene.position.rules.stick
        return prefer(scene.passing, scene.calls()) if fits and scene.holding(scene.best_suit).tricks < 3 else None

    def argue(self, case: Comparison) -> Argument | None:
        passed = case.best.line
        stuck = passed.calls([case.scene.dealer])
        chance, euchred = case.chance(stuck), case.chance(passed.euchred, stuck)
        if chance < 0.25 or euchred < 0.25:
            return None
        return argument(
            stuck,
            sequel(case, "the dealer has to call", chance, "is euchred", euchred),
            opening=holding(case, case.rival),
        )


class PassToEuchre(Principle):
    id, topic, name = "pass-to-euchre", Topic.ROUND_ONE, "Pass to euchre them"
    statement = "With good defence, let them call: a euchre pays two, and your own call mostly one."
    hint = "What is this hand worth if they name trump?"

    def test(self, scene: Scene) -> Advice | None:
        is_able = scene.round and max(scene.holding(suit).tricks for suit in SUITS) >= 1.9
        return prefer(scene.passing, scene.calls()) if is_able else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, passed = case.scene, case.best.line
        if case.best.choice.theirs.euchred < 0.6 * case.rival.choice.ours.euchred:
            return None  # it is more that the call is bad

        def letting_them(clause: str, suits: Sequence[Suit], least: float) -> Argument | None:
            named = passed.calls(scene.them, suits)
            chance, euchred = case.chance(named), case.chance(passed.euchred, named)
            text = sequel(case, clause, chance, "are euchred", euchred)
            return argument(named, text) if chance >= 0.15 and euchred >= least else None

        return case.first_sound(
            letting_them(f"they make {SUIT_NAMES[scene.turned]} trump themselves", [scene.turned], 0.3),
            letting_them(
                f"they {scene.naming}", scene.trump_choices, 0.3 if case.upshot.chief is Result.MARCH else 0.4
            ),
        )


class LeaveTheLoner(Principle):
    id, topic, name = "leave-the-loner", Topic.ROUND_ONE, "Leave partner the loner"
    statement = "In second seat, pass with a hand that only helps: ordering takes away the dealer's chance to go alone."
    hint = "Your partner has not spoken yet."

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 2 and not scene.hand.has_right
        may_take_over = scene.position.rules.partner_alone
        return prefer(scene.passing, scene.calls(alone=False)) if fits and not may_take_over else None

    def argue(self, case: Comparison) -> Argument | None:
        passed = case.best.line
        lone = passed.calls([case.scene.partner], [case.scene.turned]) & passed.alone
        chance, march = case.chance(lone), case.chance(passed.march, lone)
        if chance < 0.05 or not march:
            return None
        text = f"After a pass, your partner picks it up alone {often(chance)}, and takes all five {of_those(march)}."
        return argument(lone, text, opening="Ordering takes away your partner's chance to go alone.")


class ThirdSeat(Principle):
    id, topic, name = "third-seat", Topic.ROUND_ONE, "Third seat needs more"
    statement = (
        "Order from third seat only with a strong hand: the dealer gains a trump, and your partner has passed and "
        "must lead."
    )
    hint = "Think about your seat, and what your partner's pass says."

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 3 and 1.4 <= scene.hand.tricks < 3.3
        return prefer(scene.passing, scene.calls()) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        if case.rival.line.alone.all():
            return None
        is_short = case.deals.count([scene.partner], scene.unseen.trumps) <= 1
        text = f"your partner, who passed, has one trump or none {often(case.chance(is_short))}"
        return case.for_fear_of_euchre(
            is_short, f"The dealer would gain a trump, and {text}.", holding(case, case.rival)
        )


class UpcardToDealer(Principle):
    id, topic, name = "upcard-to-dealer", Topic.ROUND_ONE, "Mind what the dealer gets"
    statement = (
        "Ordering gives the other side's dealer a trump and a discard, so the higher the up-card, the more you need."
    )
    hint = "Who gets the up-card?"

    def test(self, scene: Scene) -> Advice | None:
        fits = (
            scene.round == 1
            and not scene.is_dealing
            and (top_trump(scene.upcard) or rank_of(scene.upcard) in (ACE, KING))
            and 1.2 <= scene.hand.tricks < (2.5 if rank_of(scene.upcard) == KING else 3.3)
        )
        return prefer(scene.passing, scene.calls()) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        if case.rival.line.alone.all():
            return None
        wins = case.rival.line.wins(case.scene.upcard)
        gift = f"{card_label(case.scene.upcard)}, which takes a trick {often(case.chance(wins))}"
        gift = top_trump(case.scene.upcard) or gift
        return case.for_fear_of_euchre(wins, f"Ordering hands the dealer {gift}.", holding(case, case.rival))


class BetterSuit(Principle):
    id, topic, name = "better-suit", Topic.ROUND_ONE, "Wait for a better suit"
    statement = "Let the up-card go when your hand is better in another suit."
    hint = "Look at your hand with each suit as trump."

    def test(self, scene: Scene) -> Advice | None:
        later = max(scene.holding(suit).tricks for suit in scene.later_suits)
        fits = scene.round == 1 and scene.place > 1 and later > max(scene.hand.tricks, 1.6)
        return prefer(scene.passing, scene.calls()) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, passed = case.scene, case.best.line
        suits = [suit for suit in scene.later_suits if scene.holding(suit).tricks > max(scene.hand.tricks, 1.6)]
        named = passed.calls(SEATS, suits)
        chance, scores = case.chance(named), case.chance(passed.calls(scene.us) == passed.made, named)
        if chance < 0.25 or scores < 0.5:
            return None
        text = sequel(case, f"{suit_names(suits, 'or')} become trump", chance, "your side scores", scores)
        return argument(named, text, opening=f"Your hand is better in {suit_names(suits, 'or')}.")


class CountYourTricks(Principle):
    id, topic, name = "count-your-tricks", Topic.ROUND_ONE, "Count your tricks"
    statement = (
        "A call needs about two tricks in your own hand and one from your partner. With less, a euchre costs more "
        "than passing."
    )
    hint = "Where would three tricks come from?"

    def test(self, scene: Scene) -> Advice | None:
        return (
            prefer(scene.passing, scene.calls())
            if scene.round and scene.holding(scene.best_suit).tricks < 2.5
            else None
        )

    def argue(self, case: Comparison) -> Argument | None:
        line = case.rival.line
        tricks = case.chance(line.tricks([case.scene.seat]))
        if tricks >= 2.25:
            return None
        text = f"You take {'only ' * (tricks >= 0.25)}{worth(tricks)} yourself."
        return case.for_fear_of_euchre(line.euchred, text, holding(case, case.rival))


PRINCIPLES = (
    WaitForNext(),
    PassWithStoppers(),
    StickTheDealer(),
    PassToEuchre(),
    LeaveTheLoner(),
    ThirdSeat(),
    UpcardToDealer(),
    BetterSuit(),
    CountYourTricks(),
)
