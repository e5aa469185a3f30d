"""The last tricks."""

from solver.game.cards import Card
from solver.teaching.principles.principle import Advice, Principle, Topic, prefer
from solver.teaching.scene import Scene


class DuckFourth(Principle):
    id, topic, name = "duck-fourth", Topic.ENDINGS, "Duck to play for the euchre"
    statement = "Needing the last two tricks, leave the fourth to your partner and keep your winner for the fifth."
    hint = "How many more tricks does your side need, and who can win each?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.trick == 4 and scene.is_defending and scene.tricks_won[0] == 1 and scene.partner in scene.behind
        return prefer(scene.ducks, scene.takers) if fits else None


class EndPlay(Principle):
    id, topic, name = "end-play", Topic.ENDINGS, "The end-play"
    statement = "Give up the lead with a side card, so that they must lead into your trumps."
    hint = "Who do you want on lead for the last tricks?"

    def test(self, scene: Scene) -> Advice | None:
        trumps = scene.hand.trumps
        fits = scene.is_leading and scene.trick == 3 and len(trumps) == 2 and not scene.is_boss(trumps[1])
        return prefer(scene.hand.side, trumps) if fits else None


class LoserLast(Principle):
    id, topic, name = "loser-last", Topic.ENDINGS, "A loner's loser goes last"
    statement = "Alone, lead your winners first: they may throw away the card that beats your last one."
    hint = "What will they have to throw away?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.is_leading and scene.is_alone and scene.maker == scene.seat and not scene.tricks_won[1]
        winners = [card for card in scene.cards if card in scene.hand.trumps or scene.is_boss(card)]
        return prefer(winners, scene.cards) if fits and scene.trick > 1 else None


class CashBossTrump(Principle):
    id, topic, name = "cash-boss-trump", Topic.ENDINGS, "Cash the boss trump"
    statement = (
        "Late in the hand, lead the highest trump left: it draws the last of theirs and makes your other card good."
    )
    hint = "Which trumps are still out?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.bosses(scene.hand.trumps), scene.cards) if scene.is_leading and scene.trick >= 3 else None


class WhichAce(Principle):
    id, topic, name = "which-ace", Topic.ENDINGS, "Which ace to keep"
    statement = "With one card to keep, keep the suit that the maker can still hold."
    hint = "What can the maker's last card be?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.trick == 4 and scene.cannot_follow and scene.is_defending and len(scene.hand.side_suits) == 2
        if not fits or scene.maker is None:
            return None

        def is_likely(card: Card) -> tuple[bool, int]:
            suit = scene.suit_of(card)
            is_possible = not any(suit in scene.position.voids[seat] for seat in scene.opponents if seat == scene.maker)
            return is_possible, len(scene.unseen.suit(suit)) - len(scene.outranking(card))

        throw, keep = sorted(scene.cards, key=is_likely)
        return prefer([throw], [keep]) if is_likely(throw) != is_likely(keep) else None


PRINCIPLES = (DuckFourth(), EndPlay(), LoserLast(), CashBossTrump(), WhichAce())
