"""Whether to make the up-card's suit trump."""

from solver.game.cards import ACE, JACK, SUITS, rank_of
from solver.teaching.principles.principle import Advice, Principle, Topic, prefer
from solver.teaching.scene import Scene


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


class PassToEuchre(Principle):
    id, topic, name = "pass-to-euchre", Topic.ROUND_ONE, "Pass to euchre them"
    statement = (
        "With good defence and the deal against you, let them call: a euchre pays two, and your own call mostly one."
    )
    hint = "What is this hand worth if they name trump?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and not scene.is_dealing and scene.hand.tricks >= 1.9
        return prefer(scene.passing, scene.calls()) if fits else None


class LeaveTheLoner(Principle):
    id, topic, name = "leave-the-loner", Topic.ROUND_ONE, "Leave partner the loner"
    statement = "In second seat, pass with a hand that only helps: ordering takes away the dealer's chance to go alone."
    hint = "Your partner has not spoken yet."

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 2 and not scene.hand.has_right
        return prefer(scene.passing, scene.calls(alone=False)) if fits else None


class ThirdSeat(Principle):
    id, topic, name = "third-seat", Topic.ROUND_ONE, "Third seat needs more"
    statement = (
        "Order from third seat only with a strong hand: the dealer gains a trump, and your partner has passed and "
        "must lead."
    )
    hint = "Think about your seat, and what your partner's pass says."

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 3 and scene.hand.tricks < 3.3
        return prefer(scene.passing, scene.calls()) if fits else None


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
            and scene.hand.tricks < (3.3 if rank_of(scene.upcard) in (JACK, ACE) else 2.5)
        )
        return prefer(scene.passing, scene.calls()) if fits else None


class BetterSuit(Principle):
    id, topic, name = "better-suit", Topic.ROUND_ONE, "Wait for a better suit"
    statement = "On the dealer's side, let the up-card go when your hand is better in another suit."
    hint = "Look at your hand with each suit as trump."

    def test(self, scene: Scene) -> Advice | None:
        later = max(scene.holding(suit).tricks for suit in scene.later_suits)
        fits = scene.round == 1 and scene.place > 1 and later > scene.hand.tricks
        return prefer(scene.passing, scene.calls()) if fits else None


class TakeTheBower(Principle):
    id, topic, name = "take-the-bower", Topic.ROUND_ONE, "Never turn down a bower"
    statement = "As dealer, pick up a jack: it is a sure trick, and turning it down invites a call in next."
    hint = "What is the up-card worth to you?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 4 and rank_of(scene.upcard) == JACK
        return prefer(scene.calls(), scene.passing) if fits else None


class Assist(Principle):
    id, topic, name = "assist", Topic.ROUND_ONE, "Assist your partner"
    statement = "In second seat, order with two trumps and some help: the up-card gives your partner one more."
    hint = "Who gets the up-card?"

    def test(self, scene: Scene) -> Advice | None:
        fits = (
            scene.round == 1 and scene.place == 2 and scene.hand.tricks + 0.5 * (rank_of(scene.upcard) == JACK) >= 1.5
        )
        return prefer(scene.calls(alone=False), scene.passing) if fits else None


class ThreeTrumps(Principle):
    id, topic, name = "three-trumps", Topic.ROUND_ONE, "Three trumps and a void"
    statement = "Three trumps, even small ones, are enough to call when a void lets you trump in."
    hint = "Count your trumps and your suits."

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if len((hand := scene.holding(suit)).trumps) >= 3 and len(hand.side_suits) < 3]
        return prefer(scene.calls(*suits), scene.passing) if suits else None


class RightPlusOne(Principle):
    id, topic, name = "right-plus-one", Topic.ROUND_ONE, "Right plus one"
    statement = "The right bower and another trump are worth a call, given an ace or a void beside them."
    hint = "Count your sure tricks, and allow one for your partner."

    def test(self, scene: Scene) -> Advice | None:
        hands = [scene.holding(suit) for suit in SUITS]
        suits = [h.trump for h in hands if h.has_right and len(h.trumps) == 2 and (h.aces or len(h.side_suits) < 3)]
        return prefer(scene.calls(*suits), scene.passing) if suits else None


class TrumpsAndAces(Principle):
    id, topic, name = "trumps-and-aces", Topic.ROUND_ONE, "Two trumps and aces"
    statement = "Side aces are tricks too: with two trumps they make a call."
    hint = "Trumps are not your only tricks."

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if len((hand := scene.holding(suit)).trumps) == 2 and hand.aces]
        return prefer(scene.calls(*suits), scene.passing) if suits else None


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


PRINCIPLES = (
    WaitForNext(),
    PassToEuchre(),
    LeaveTheLoner(),
    ThirdSeat(),
    UpcardToDealer(),
    BetterSuit(),
    TakeTheBower(),
    Assist(),
    ThreeTrumps(),
    RightPlusOne(),
    TrumpsAndAces(),
    CountYourTricks(),
)
