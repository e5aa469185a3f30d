"""The last tricks."""

from solver.explain.comparison import MOST, WORTH_SAYING, Argument, Comparison, after, argument, shift
from solver.explain.figures import often, sentence
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.explain.upshot import Result
from solver.game.actions import Action
from solver.game.cards import SUIT_NAMES, Card
from solver.support.words import percent


class DuckFourth(Principle):
    id, topic, name = "duck-fourth", Topic.ENDINGS, "Duck to play for the euchre"
    statement = "Needing the last two tricks, leave the fourth to your partner and keep your winner for the fifth."
    hint = "How many more tricks does your side need, and who can win each?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.trick == 4 and scene.is_defending and scene.tricks_won[0] == 1 and scene.partner in scene.behind
        return prefer(scene.ducks, scene.takers) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        return after("A euchre takes both of the last two tricks.", case.covered())


class EndPlay(Principle):
    id, topic, name = "end-play", Topic.ENDINGS, "The end-play"
    statement = "Give up the lead with a side card, so that they must lead into your trumps."
    hint = "Who do you want on lead for the last tricks?"

    def test(self, scene: Scene) -> Advice | None:
        trumps = scene.hand.trumps
        fits = scene.is_leading and scene.trick == 3 and len(trumps) == 2 and not scene.is_boss(trumps[1])
        return prefer(scene.hand.side, trumps) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, (high, low) = case.scene, case.scene.hand.trumps
        found = case.gains("both your trumps take tricks", lambda line: line.wins(high) & line.wins(low))
        context = "If they win this trick, they have to lead with your two trumps still to play."
        return after(context, found) if case.chance(case.best.line.takes(scene.them)) >= MOST else None


class LoserLast(Principle):
    id, topic, name = "loser-last", Topic.ENDINGS, "Winners first, and the loser last"
    statement = "Playing for all five, lead your winners first: they may throw away the card that beats your last one."
    hint = "What will they have to throw away?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.is_leading and not scene.is_defending and not scene.tricks_won[1]
        winners = [card for card in scene.cards if card in scene.hand.trumps or scene.is_boss(card)]
        return prefer(winners, scene.cards) if fits and scene.trick > 1 else None

    def argue(self, case: Comparison) -> Argument | None:
        if case.chance(case.best.line.wins(case.best.card)) < 0.9 or case.upshot.chief is not Result.MARCH:
            return None
        if (
            case.rival.card not in case.scene.hand.side
            or case.scene.is_boss(case.rival.card)
            or case.chance(case.rival.line.ruffs(case.scene.them, now=True)) > 0.3
        ):
            return None
        found = case.first_sound(
            case.saved(), case.avoids("they win this trick", lambda line: line.takes(case.scene.them))
        )
        return after("Each winner that you lead first makes the others throw another card.", found)


class CashBossTrump(Principle):
    id, topic, name = "cash-boss-trump", Topic.ENDINGS, "Cash the boss trump"
    statement = (
        "Late in the hand, lead the highest trump left: it draws the last of theirs and makes your other card good."
    )
    hint = "Which trumps are still out?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.bosses(scene.hand.trumps), scene.cards) if scene.is_leading and scene.trick >= 3 else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.boss, case.clears_trumps()) if case.rival.card in case.scene.hand.side else None


class WhichAce(Principle):
    id, topic, name = "which-ace", Topic.ENDINGS, "Keep the suit that will be led"
    statement = "With two aces or other high cards and room for one, keep the suit that the last lead can be."
    hint = "What can the last lead be?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.trick == 4 and scene.cannot_follow and len(scene.hand.side_suits) == 2
        if not fits or (leader := scene.winner) is None:
            return None

        def is_likely(card: Card) -> tuple[bool, int]:
            suit = scene.suit_of(card)
            is_possible = suit not in scene.position.voids[leader]
            return is_possible, len(scene.unseen.suit(suit)) - len(scene.outranking(card))

        throw, keep = sorted(scene.cards, key=is_likely)
        return prefer([throw], [keep])

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """The deals say which suit is likelier to be led."""
        return True

    def argue(self, case: Comparison) -> Argument | None:
        scene, deck = case.scene, case.scene.position.rules.deck
        kept, thrown = case.best.line.wins(case.rival.card), case.rival.line.wins(case.best.card)
        suits = [scene.suit_of(option.card) for option in (case.rival, case.best)]
        more, less = (case.chance(case.best.line.leads_last(deck.suit_cards(suit, scene.trump))) for suit in suits)
        if case.chance(kept) < case.chance(thrown) + WORTH_SAYING or more < less + WORTH_SAYING:
            return None
        context = f"The last lead is a {SUIT_NAMES[suits[0]][:-1]} {often(more)}"
        context += f", and a {SUIT_NAMES[suits[1]][:-1]} {percent(less)}." if less else "."
        if scene.winner is not None and suits[1] in scene.position.voids[scene.winner] and not less:
            context = f"{sentence(f'{scene.who(scene.winner)} has no {SUIT_NAMES[suits[1]]} to lead')} {context}"
        text = f"If you keep {case.rival.label}, it takes the last trick {often(case.chance(kept))}"
        text += f", against {percent(case.chance(thrown))} for {case.best.label}." if thrown.any() else "."
        return argument(shift(kept, thrown), context, text)


PRINCIPLES = (DuckFourth(), EndPlay(), LoserLast(), CashBossTrump(), WhichAce())
