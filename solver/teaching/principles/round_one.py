"""Whether to make the up-card's suit trump."""

from solver.game.cards import ACE, JACK, SUIT_NAMES, SUITS, card_label, rank_of
from solver.game.seats import SEATS
from solver.teaching.bids import both, described, hand_for, outlook, suit_names
from solver.teaching.case import Argument, Case, argument
from solver.teaching.figures import number, of_those, often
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

    def argue(self, case: Case) -> Argument | None:
        scene, passed = case.scene, case.best.line
        waited = passed.calls([scene.seat], [scene.next])
        chance, made = case.chance(waited), case.chance(passed.made, waited)
        if chance < 0.1 or made < 0.6:
            return None
        text = f"If you pass, it is turned down and you call {SUIT_NAMES[scene.next]} {often(chance)}, making it {of_those(made)}."
        return argument(waited, text, outlook(case, case.rival))


class PassToEuchre(Principle):
    id, topic, name = "pass-to-euchre", Topic.ROUND_ONE, "Pass to euchre them"
    statement = (
        "With good defence and the deal against you, let them call: a euchre pays two, and your own call mostly one."
    )
    hint = "What is this hand worth if they name trump?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and not scene.is_dealing and scene.hand.tricks >= 1.9
        return prefer(scene.passing, scene.calls()) if fits else None

    def argue(self, case: Case) -> Argument | None:
        scene, passed = case.scene, case.best.line
        taken = passed.calls(scene.them, [scene.turned])
        chance, euchred = case.chance(taken), case.chance(passed.euchred, taken)
        if chance < 0.15 or euchred < 0.25:
            return None
        text = f"If you pass, they make {SUIT_NAMES[scene.turned]} trump themselves {often(chance)}, and are euchred {of_those(euchred)}."
        return argument(taken, text, outlook(case, case.rival))


class LeaveTheLoner(Principle):
    id, topic, name = "leave-the-loner", Topic.ROUND_ONE, "Leave partner the loner"
    statement = "In second seat, pass with a hand that only helps: ordering takes away the dealer's chance to go alone."
    hint = "Your partner has not spoken yet."

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 2 and not scene.hand.has_right
        return prefer(scene.passing, scene.calls(alone=False)) if fits else None

    def argue(self, case: Case) -> Argument | None:
        passed = case.best.line
        lone = passed.calls([case.scene.partner], [case.scene.turned]) & passed.alone
        chance, march = case.chance(lone), case.chance(passed.march, lone)
        if chance < 0.05 or not march:
            return None
        text = f"If you pass, your partner picks it up alone {often(chance)}, and takes all five {of_those(march)}."
        return argument(
            lone,
            text,
            "Ordering takes that chance away.",
            outlook(case, case.rival) * (case.rival.choice.ours.euchred >= 0.1),
        )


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

    def argue(self, case: Case) -> Argument | None:
        scene = case.scene
        is_short = case.deals.count([scene.partner], scene.unseen.trumps) <= 1
        if case.rival.line.alone.all():
            return None
        text = f"The dealer would gain a trump, and your partner, who passed, has one trump or none {often(case.chance(is_short))}."
        return argument(is_short & case.rival.line.euchred, text, outlook(case, case.rival), outlook(case, case.best))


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

    def argue(self, case: Case) -> Argument | None:
        wins = case.rival.line.wins(case.scene.upcard)
        gift = f"{card_label(case.scene.upcard)}, which takes a trick {often(case.chance(wins))}"
        if rank_of(case.scene.upcard) == JACK:
            gift = "the right bower"
        return argument(
            wins & case.rival.line.euchred,
            f"Ordering hands the dealer {gift}.",
            outlook(case, case.rival),
            outlook(case, case.best),
        )


class BetterSuit(Principle):
    id, topic, name = "better-suit", Topic.ROUND_ONE, "Wait for a better suit"
    statement = "On the dealer's side, let the up-card go when your hand is better in another suit."
    hint = "Look at your hand with each suit as trump."

    def test(self, scene: Scene) -> Advice | None:
        later = max(scene.holding(suit).tricks for suit in scene.later_suits)
        fits = scene.round == 1 and scene.place > 1 and later > scene.hand.tricks
        return prefer(scene.passing, scene.calls()) if fits else None

    def argue(self, case: Case) -> Argument | None:
        scene, passed = case.scene, case.best.line
        suits = [suit for suit in scene.later_suits if scene.holding(suit).tricks > scene.hand.tricks]
        named = passed.calls(SEATS, suits)
        chance, scores = case.chance(named), case.chance(passed.calls(scene.us) == passed.made, named)
        if chance < 0.15 or scores < 0.5:
            return None
        return argument(
            named,
            f"Your hand is better in {suit_names(suits, 'or')}.",
            f"If you pass, {'that' if len(suits) == 1 else 'one of those'} becomes trump {often(chance)}, and your side scores {of_those(scores)}.",
            outlook(case, case.rival),
        )


class TakeTheBower(Principle):
    id, topic, name = "take-the-bower", Topic.ROUND_ONE, "Never turn down a bower"
    statement = "As dealer, pick up a jack: it is a sure trick, and turning it down invites a call in next."
    hint = "What is the up-card worth to you?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 4 and rank_of(scene.upcard) == JACK
        return prefer(scene.calls(), scene.passing) if fits else None

    def argue(self, case: Case) -> Argument | None:
        return argument(case.best.line.made, f"Picking up gives you {described(case.scene.hand)}.", both(case))


class Assist(Principle):
    id, topic, name = "assist", Topic.ROUND_ONE, "Assist your partner"
    statement = "In second seat, order with two trumps and some help: the up-card gives your partner one more."
    hint = "Who gets the up-card?"

    def test(self, scene: Scene) -> Advice | None:
        fits = (
            scene.round == 1 and scene.place == 2 and scene.hand.tricks + 0.5 * (rank_of(scene.upcard) == JACK) >= 1.5
        )
        return prefer(scene.calls(alone=False), scene.passing) if fits else None

    def argue(self, case: Case) -> Argument | None:
        scene = case.scene
        has_two = case.deals.holds([scene.partner], scene.unseen.trumps)
        text = f"You hold {described(scene.hand)}, and with the up-card your partner has two or more trumps {often(case.chance(has_two))}."
        return argument(has_two & case.best.line.made, text, both(case))


class ThreeTrumps(Principle):
    id, topic, name = "three-trumps", Topic.ROUND_ONE, "Three trumps and a void"
    statement = "Three trumps, even small ones, are enough to call when a void lets you trump in."
    hint = "Count your trumps and your suits."

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if len((hand := scene.holding(suit)).trumps) >= 3 and len(hand.side_suits) < 3]
        return prefer(scene.calls(*suits), scene.passing) if suits else None

    def argue(self, case: Case) -> Argument | None:
        line, hand = case.best.line, hand_for(case, case.best)
        ruffs = line.ruffs([case.scene.seat])
        voids = [suit for suit in SUITS if suit != hand.trump and suit not in hand.side_suits]
        text = f"With {number(len(hand.trumps))} trumps and no {suit_names(voids, 'or')}, you win a trick by trumping in {often(case.chance(ruffs))}."
        return argument(ruffs & line.made, text, both(case))


class RightPlusOne(Principle):
    id, topic, name = "right-plus-one", Topic.ROUND_ONE, "Right plus one"
    statement = "The right bower and another trump are worth a call, given an ace or a void beside them."
    hint = "Count your sure tricks, and allow one for your partner."

    def test(self, scene: Scene) -> Advice | None:
        hands = [scene.holding(suit) for suit in SUITS]
        suits = [h.trump for h in hands if h.has_right and len(h.trumps) == 2 and (h.aces or len(h.side_suits) < 3)]
        return prefer(scene.calls(*suits), scene.passing) if suits else None

    def argue(self, case: Case) -> Argument | None:
        line = case.best.line
        takes_two = line.tricks([case.scene.seat]) >= 2
        text = f"With {described(hand_for(case, case.best))}, you take two or more tricks yourself {often(case.chance(takes_two))}."
        return argument(takes_two & line.made, text, both(case))


class TrumpsAndAces(Principle):
    id, topic, name = "trumps-and-aces", Topic.ROUND_ONE, "Two trumps and aces"
    statement = "Side aces are tricks too: with two trumps they make a call."
    hint = "Trumps are not your only tricks."

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if len((hand := scene.holding(suit)).trumps) == 2 and hand.aces]
        return prefer(scene.calls(*suits), scene.passing) if suits else None

    def argue(self, case: Case) -> Argument | None:
        line, aces = case.best.line, hand_for(case, case.best).aces
        wins = line.wins(*aces)
        text = f"Beside your two trumps, {card_label(aces[0]) if len(aces) == 1 else 'a side ace'} takes a trick {often(case.chance(wins))}."
        return argument(wins & line.made, text, both(case))


class CountOnPartner(Principle):
    id, topic, name = "count-on-partner", Topic.ROUND_ONE, "Count on your partner for one"
    statement = "Two tricks in your own hand are enough to call, since your partner usually takes one."
    hint = "Where would three tricks come from?"

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in SUITS if scene.holding(suit).tricks >= 1.5]
        return prefer(scene.calls(*suits, alone=False), scene.passing) if suits else None

    def argue(self, case: Case) -> Argument | None:
        line = case.best.line
        tricks, helps = case.chance(line.tricks([case.scene.seat])), line.tricks([case.scene.partner]) > 0
        if tricks < 1.5:
            return None
        text = f"With {described(hand_for(case, case.best))}, you take {tricks:.1f} tricks on average"
        return argument(
            helps & line.made, f"{text}, and your partner adds one or more {often(case.chance(helps))}.", both(case)
        )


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

    def argue(self, case: Case) -> Argument | None:
        line = case.rival.line
        tricks = case.chance(line.tricks([case.scene.seat]))
        if tricks >= 2.25:
            return None
        text = f"With {described(hand_for(case, case.rival))}, you take only {tricks:.1f} tricks on average."
        return argument(line.euchred, text, outlook(case, case.rival), outlook(case, case.best))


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
    CountOnPartner(),
    CountYourTricks(),
)
