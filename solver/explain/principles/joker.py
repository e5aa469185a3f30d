"""What a trump above the bowers changes."""

from solver.explain.bids import after_pass, described, holding
from solver.explain.comparison import TELLING, Argument, Comparison, after, argument
from solver.explain.figures import often, sentence
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.actions import Bid
from solver.game.cards import JOKER, bowers, card_label


class TurnedJoker(Principle):
    id, topic, name = "turned-joker", Topic.JOKER, "The joker is only one trick"
    statement = "A turned joker makes you the maker in a suit named unseen, so go alone only if the rest fits it."
    hint = "Apart from the joker, where would your tricks come from?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round and scene.position.must_take_joker and scene.we_need > 2
        return prefer([Bid.ORDER], [Bid.ORDER_ALONE]) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        helps = case.best.line.tricks([case.scene.partner]) > 0
        opening = f"In the suit that you named unseen, you have {described(case.scene.hand)}."
        text = f"Your partner takes a trick {often(case.chance(helps))}."
        return argument(helps & ~case.rival.line.march, text, opening=opening)


class TakeTheJoker(Principle):
    id, topic, name = "take-the-joker", Topic.JOKER, "The joker, with help"
    statement = "As dealer, pick up the joker when you have another trump or aces to go with it."
    hint = "What is the up-card worth to you?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 1 and scene.place == 4 and scene.upcard == JOKER and scene.hand.tricks < 3
        return prefer(scene.calls(), scene.passing) if fits and (scene.hand.trumps[1:] or scene.hand.aces) else None

    def argue(self, case: Comparison) -> Argument | None:
        return argument(case.best.line.made, after_pass(case), opening=holding(case, case.best))


class JokerPlusOne(Principle):
    id, topic, name = "joker-plus-one", Topic.JOKER, "The joker plus one"
    statement = "The joker is a trump whatever is named, so with one more and an ace or a void it is worth a call."
    hint = "Count your sure tricks, and allow one for your partner."

    def test(self, scene: Scene) -> Advice | None:
        hands = [scene.holding(suit) for suit in scene.trump_choices] if scene.round else []
        suits = [h.trump for h in hands if h.has_joker and len(h.trumps) == 2 and (h.aces or len(h.side_suits) < 3)]
        return prefer(scene.calls(*suits, alone=False), scene.passing) if suits else None

    def argue(self, case: Comparison) -> Argument | None:
        takes_two = case.best.line.tricks([case.scene.seat]) >= 2
        text = f"You take two or more tricks yourself {often(case.chance(takes_two))}."
        return argument(takes_two & case.best.line.made, text, opening=holding(case, case.best))


class GuardTheBower(Principle):
    id, topic, name = "guard-the-bower", Topic.JOKER, "Guard your bower"
    statement = "Keep a small trump beside the best bower, so that the joker cannot catch it."
    hint = "Where is the joker?"

    def test(self, scene: Scene) -> Advice | None:
        trumps = scene.hand.trumps
        fits = scene.trick and len(trumps) == 2 and trumps[0] in bowers(scene.trump)
        if not (fits and scene.outranking(trumps[0]) == [JOKER]):
            return None
        return prefer(set(scene.cards) - set(trumps), set(scene.cards) & {trumps[1]})

    def argue(self, case: Comparison) -> Argument | None:
        bower = case.scene.hand.trumps[0]
        context = f"The joker is still out, and {case.rival.label} is the only guard for {card_label(bower)}."
        return after(context, case.promotes(bower))


class JokerIsOut(Principle):
    id, topic, name = "joker-is-out", Topic.JOKER, "Mind the joker"
    statement = "While the joker is out, a bower is not the top trump: let a smaller card draw it."
    hint = "Which is the highest trump, and who may have it?"

    def test(self, scene: Scene) -> Advice | None:
        exposed = [card for card in scene.cards if card in bowers(scene.trump) and scene.outranking(card) == [JOKER]]
        fits = scene.trick and set(scene.behind) & set(scene.opponents)
        return prefer(set(scene.cards) - set(exposed), exposed) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        caught = case.rival.line.winner_is([JOKER]) & case.rival.line.takes(case.scene.them)
        if case.chance(caught) < TELLING or not (kept := case.saved()):
            return None
        text = sentence(f"if you {case.rival.deed}, they take it with the joker {often(case.chance(caught))}")
        return argument(caught * kept.mechanism, text, kept.text)


PRINCIPLES = (TurnedJoker(), TakeTheJoker(), JokerPlusOne(), GuardTheBower(), JokerIsOut())
