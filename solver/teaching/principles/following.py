"""What to play to a trick that another has led."""

from solver.teaching.principles.principle import Advice, Principle, Topic, prefer
from solver.teaching.scene import Scene


class GuardTheLeft(Principle):
    id, topic, name = "guard-the-left", Topic.FOLLOWING, "Guard the left"
    statement = "Keep a small trump beside the left bower, so that the right cannot catch it."
    hint = "Where is the right bower?"

    def test(self, scene: Scene) -> Advice | None:
        trumps = scene.hand.trumps
        fits = scene.trick and scene.hand.has_left and len(trumps) == 2 and scene.unseen.has_right
        return prefer(set(scene.cards) - {trumps[1]}, set(scene.cards) & {trumps[1]}) if fits else None


class PartnersAce(Principle):
    id, topic, name = "partners-ace", Topic.FOLLOWING, "Do not trump your partner's ace"
    statement = "When your partner is winning the trick, keep your high card or trump for another."
    hint = "Who is winning this trick?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.ducks, scene.takers) if scene.winner == scene.partner else None


class SecondHandLow(Principle):
    id, topic, name = "second-hand-low", Topic.FOLLOWING, "Second hand low"
    statement = "In second place, play low: your partner plays last, and your high card can win later."
    hint = "Who plays last to this trick?"

    def test(self, scene: Scene) -> Advice | None:
        fits = len(scene.table) == 1 and scene.partner in scene.behind
        return prefer(scene.ducks or scene.takers[-1:], scene.takers) if fits else None


class TrumpHigh(Principle):
    id, topic, name = "trump-high", Topic.FOLLOWING, "Trump high ahead of the maker"
    statement = "When the maker plays after you, trump high enough to win the trick or force out a bower."
    hint = "Who still has to play?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.cannot_follow and scene.is_defending and scene.maker in scene.behind
        return prefer(scene.takers[:-1], scene.takers[-1:]) if fits else None


class ThirdHandHigh(Principle):
    id, topic, name = "third-hand-high", Topic.FOLLOWING, "Third hand high"
    statement = "In third place, play high, so that the last player cannot win cheaply."
    hint = "Who still has to play?"

    def test(self, scene: Scene) -> Advice | None:
        fits = len(scene.table) == 2 and scene.behind
        return prefer(scene.takers[:1], scene.cards) if fits else None


class NoOvertrump(Principle):
    id, topic, name = "no-overtrump", Topic.FOLLOWING, "Do not overtrump"
    statement = "When your trump will win a trick anyway, throw a loser instead of overtrumping."
    hint = "Will your trump win a trick anyway?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.cannot_follow and scene.winner != scene.partner and scene.suit_of(scene.top) == scene.trump
        return prefer(set(scene.ducks) & set(scene.hand.side), scene.takers) if fits else None


class TakeTheTrick(Principle):
    id, topic, name = "take-the-trick", Topic.FOLLOWING, "Take the trick"
    statement = "Win a trick while you can: a card saved for later may never take one."
    hint = "Will you get a better chance?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.takers, scene.ducks)


class WinCheaply(Principle):
    id, topic, name = "win-cheaply", Topic.FOLLOWING, "Win as cheaply as you can"
    statement = "Use the lowest card that does the job, and keep the high one for another trick."
    hint = "How high do you need to play?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.takers[1:], scene.takers[:1])


class PlayHighEnough(Principle):
    id, topic, name = "play-high-enough", Topic.FOLLOWING, "Play high enough"
    statement = "With an opponent still to play, a card that is only just winning is easily beaten."
    hint = "Who still has to play?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.takers[:-1], scene.takers[-1:]) if set(scene.behind) & set(scene.opponents) else None


class KeepTheGuard(Principle):
    id, topic, name = "keep-the-guard", Topic.FOLLOWING, "Keep the guard"
    statement = "Keep the small card beside a king, so that the ace does not catch it."
    hint = "Which of your cards needs protecting?"

    def test(self, scene: Scene) -> Advice | None:
        guards = [card for card in scene.cards if scene.is_guard(card)] if scene.cannot_follow else []
        return prefer([c for c in scene.hand.side if scene.suit_of(c) not in map(scene.suit_of, guards)], guards)


class ThrowForVoid(Principle):
    id, topic, name = "throw-for-void", Topic.FOLLOWING, "Throw off to make a void"
    statement = "With a trump in hand, throw your only card of a suit, so that you can trump it."
    hint = "How will your trump win a trick?"

    def test(self, scene: Scene) -> Advice | None:
        singles = [card for card in scene.hand.side if scene.hand.length(card) == 1 and not scene.is_boss(card)]
        return prefer(singles, scene.hand.side) if scene.cannot_follow and scene.hand.trumps else None


class KeepWinners(Principle):
    id, topic, name = "keep-winners", Topic.FOLLOWING, "Keep what can win"
    statement = "When you are not taking the trick, let go of the card least likely to win another."
    hint = "Which card could win a trick later?"

    def test(self, scene: Scene) -> Advice | None:
        if not scene.table:
            return None
        ducks = sorted(scene.ducks, key=lambda card: (card in scene.hand.trumps, -len(scene.outranking(card))))
        return prefer(ducks[:-1], ducks[-1:])


PRINCIPLES = (
    GuardTheLeft(),
    PartnersAce(),
    SecondHandLow(),
    TrumpHigh(),
    ThirdHandHigh(),
    NoOvertrump(),
    TakeTheTrick(),
    WinCheaply(),
    PlayHighEnough(),
    KeepTheGuard(),
    ThrowForVoid(),
    KeepWinners(),
)
