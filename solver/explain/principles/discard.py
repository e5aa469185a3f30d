"""Which card the dealer puts away."""

from solver.explain.comparison import Argument, Comparison, after, headed
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.actions import Action
from solver.game.cards import KING, SUIT_NAMES, Card, rank_of
from solver.results import doing
from solver.support.words import capitalised


def _singletons(scene: Scene) -> list[Card]:
    return [card for card in scene.hand.side if scene.hand.length(card) == 1 and card not in scene.hand.aces]


class VoidNext(Principle):
    id, topic, name = "void-next", Topic.DISCARD, "Void next against a loner"
    statement = "When ordered up by a loner, get rid of next, the suit that your partner will lead for you to trump."
    hint = "What will your partner lead?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.is_discarding and scene.is_defending and scene.is_alone and len(scene.hand.suit(scene.next)) == 1
        return prefer(scene.hand.suit(scene.next), scene.cards) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        found = case.gains("you trump the opening lead", lambda line: line.ruffs([scene.seat], scene.next, now=True))
        return (
            after(f"Your partner will expect you to be out of {SUIT_NAMES[scene.next]}.", found)
            if scene.position.tricks[0].seats[0] == scene.partner
            else None
        )


class KeepTheAce(Principle):
    id, topic, name = "keep-the-ace", Topic.DISCARD, "Keep the ace"
    statement = "Do not throw a side ace to make a void: it is a trick already."
    hint = "Which of your side cards can win a trick?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(set(scene.hand.side) - set(scene.hand.aces), scene.hand.aces) if scene.is_discarding else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.saved()


class TwoSuits(Principle):
    id, topic, name = "two-suits", Topic.DISCARD, "Keep two suits"
    statement = "Discard down to trump and one side suit: you can trump the other two, and the long suit may come good."
    hint = "How many suits will you have left?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.is_discarding and scene.has_trump and len(scene.hand.side_suits) == 2
        singles = [card for card in scene.hand.side if scene.hand.length(card) == 1]
        return prefer(singles if scene.hand.aces[1:] else _singletons(scene), scene.hand.side) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        is_ace = case.best.card in case.scene.hand.aces
        why = ", so there is one suit fewer in which your cards can be trumped" * is_ace
        kept = next(suit for suit in case.scene.hand.side_suits if suit != case.scene.suit_of(case.best.card))
        deed = capitalised(doing(case.best.card, case.decision.kind))
        return after(
            f"{deed} leaves you only trumps and {SUIT_NAMES[kept]}{why}.",
            case.first_sound(case.stops_ruffs() if is_ace else None, case.ruffs_suit(), case.saved()),
        )


class MakeAVoid(Principle):
    id, topic, name = "make-a-void", Topic.DISCARD, "Make a void"
    statement = "Discard a lone side card, not your lowest, so that you can trump that suit."
    hint = "How many suits will you have left?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(_singletons(scene) or scene.hand.side[-1:], scene.hand.side) if scene.is_discarding else None

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """The deals say which suit is the one to be short of."""
        return first | second <= {*scene.hand.side}

    def argue(self, case: Comparison) -> Argument | None:
        if case.scene.hand.length(case.best.card) == 1:
            return after(case.singleton, case.ruffs_suit())
        return headed("Shorten a suit, to trump it sooner", case.ruffs_suit())


class KeepTrumps(Principle):
    id, topic, name = "keep-trumps", Topic.DISCARD, "Keep your trumps"
    statement = "Even the smallest trump is worth more than a side card."
    hint = "Which cards can win a trick?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.side, scene.hand.trumps) if scene.is_discarding else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.saved()


class DiscardLow(Principle):
    id, topic, name = "discard-low", Topic.DISCARD, "Keep your best side cards"
    statement = "With no void worth making, throw the card least likely to win a trick."
    hint = "Which of your side cards can win a trick?"

    def test(self, scene: Scene) -> Advice | None:
        side = scene.hand.side if scene.is_discarding else []
        return prefer([c for c in side if rank_of(c) < KING], [c for c in side if rank_of(c) >= KING])

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """The deals say which card is likelier to win."""
        return first | second <= {*scene.hand.side}

    def argue(self, case: Comparison) -> Argument | None:
        return case.saved() if case.scene.has_trump else headed("Keep what can win", case.saved())


PRINCIPLES = (VoidNext(), KeepTheAce(), TwoSuits(), MakeAVoid(), KeepTrumps(), DiscardLow())
