"""What to play to a trick that another has led."""

from functools import partial

from solver.explain.comparison import WORTH_SAYING, Argument, Comparison, after, argument
from solver.explain.figures import of_those, often, sentence
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.actions import Action
from solver.game.cards import ACE, Card, card_label, rank_of


class PartnersAce(Principle):
    id, topic, name = "partners-ace", Topic.FOLLOWING, "Do not trump your partner's ace"
    statement = "Your partner's ace will usually win by itself, so keep your trump for another trick."
    hint = "Who is winning this trick?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.winner == scene.partner and rank_of(scene.top) == ACE and scene.suit_of(scene.top) != scene.trump
        return prefer(scene.ducks, scene.takers) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.covered()


class PartnersTrick(Principle):
    id, topic, name = "partners-trick", Topic.FOLLOWING, "Leave your partner's trick"
    statement = "When your partner is winning the trick, keep your high card or trump for another."
    hint = "Who is winning this trick?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.ducks, scene.takers) if scene.winner == scene.partner else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.covered()


class SecondHandLow(Principle):
    id, topic, name = "second-hand-low", Topic.FOLLOWING, "Second hand low"
    statement = "In second place, play low: your partner plays last, and your high card can win later."
    hint = "Who plays last to this trick?"

    def test(self, scene: Scene) -> Advice | None:
        fits = len(scene.table) == 1 and scene.partner in scene.behind
        return prefer(scene.ducks or scene.takers[-1:], scene.takers) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        return after("Your partner plays last.", case.first_sound(case.covered(), case.saved()))


class TrumpHigh(Principle):
    id, topic, name = "trump-high", Topic.FOLLOWING, "Trump high ahead of the maker"
    statement = "When the maker plays after you, trump high enough to win the trick or force out a bower."
    hint = "Who still has to play?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.cannot_follow and scene.is_defending and scene.maker in scene.behind
        return prefer(scene.takers[:-1], scene.takers[-1:]) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.last_word, case.wins_trick())


class ThirdHandHigh(Principle):
    id, topic, name = "third-hand-high", Topic.FOLLOWING, "Third hand high"
    statement = "In third place, play high, so that the last player cannot win cheaply."
    hint = "Who still has to play?"

    def test(self, scene: Scene) -> Advice | None:
        fits = len(scene.table) == 2 and scene.left in scene.behind
        return prefer(scene.takers[:1], scene.cards) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        is_ruff = case.scene.suit_of(case.best.card) != case.scene.suit_of(case.rival.card)
        return None if is_ruff else after(case.last_word, case.wins_trick())


class NoOvertrump(Principle):
    id, topic, name = "no-overtrump", Topic.FOLLOWING, "Do not overtrump"
    statement = "When your trump will win a trick anyway, throw a loser instead of overtrumping."
    hint = "Will your trump win a trick anyway?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.cannot_follow and scene.winner != scene.partner and scene.suit_of(scene.top) == scene.trump
        return prefer(set(scene.ducks) & set(scene.hand.side), scene.takers) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        wins = case.best.line.wins(case.rival.card)
        if case.chance(wins) < 0.6:
            return None
        text = f"If you keep {case.rival.label}, it takes a later trick {often(case.chance(wins))}"
        return argument(wins, f"{text}, and you are rid of {case.best.label}.")


class TakeTheTrick(Principle):
    id, topic, name = "take-the-trick", Topic.FOLLOWING, "Take the trick"
    statement = "Win a trick while you can: a card saved for later may never take one."
    hint = "Will you get a better chance?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.takers, scene.ducks)

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        lost = case.avoids("they win this trick", lambda line: line.takes(scene.them))
        if scene.winner == scene.partner:
            return after(f"Your partner's {card_label(scene.top)} is not safe.", lost)
        return case.first_sound(case.spent(), lost)


class WinCheaply(Principle):
    id, topic, name = "win-cheaply", Topic.FOLLOWING, "Win as cheaply as you can"
    statement = "Use the lowest card that does the job, and keep the high one for another trick."
    hint = "How high do you need to play?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.takers[1:], scene.takers[:1])

    def argue(self, case: Comparison) -> Argument | None:
        line = case.best.line
        holds = line.wins(case.best.card)
        twice = holds & line.wins(case.rival.card)
        if case.chance(twice) < WORTH_SAYING:
            return None
        enough = (
            f"{case.best.label} is enough to win this trick{f' {often(case.chance(holds))}' * (case.chance(holds) < 1)}"
        )
        return argument(
            twice,
            sentence(f"{enough}, and {case.rival.label} then takes another {of_those(case.chance(twice, holds))}"),
        )


class PlayHighEnough(Principle):
    id, topic, name = "play-high-enough", Topic.FOLLOWING, "Play high enough"
    statement = "With an opponent still to play, a card that is only just winning is easily beaten."
    hint = "Who still has to play?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.takers[:-1], scene.takers[-1:]) if set(scene.behind) & set(scene.opponents) else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.last_word, case.wins_trick())


class ThrowForVoid(Principle):
    id, topic, name = "throw-for-void", Topic.FOLLOWING, "Throw off to make a void"
    statement = "With a trump in hand, throw your only card of a suit, so that you can trump it."
    hint = "How will your trump win a trick?"

    def test(self, scene: Scene) -> Advice | None:
        singles = [card for card in scene.hand.side if scene.hand.length(card) == 1 and not scene.is_boss(card)]
        return prefer(singles, scene.hand.side) if scene.cannot_follow and scene.hand.trumps else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.singleton, case.ruffs_suit())


def _promise(scene: Scene, card: Card) -> tuple[bool, int]:
    return card in scene.hand.trumps, -len(scene.outranking(card))


class KeepWinners(Principle):
    id, topic, name = "keep-winners", Topic.FOLLOWING, "Keep what can win"
    statement = "When you are not taking the trick, let go of the card least likely to win another."
    hint = "Which card could win a trick later?"

    def test(self, scene: Scene) -> Advice | None:
        ducks = sorted(scene.ducks, key=partial(_promise, scene)) if scene.table else []
        return prefer(ducks[:-1], ducks[-1:])

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        thrown, kept = ([_promise(scene, card) for card in scene.ducks if card in cards] for cards in (first, second))
        return bool(thrown and kept) and thrown[0] <= kept[0]

    def argue(self, case: Comparison) -> Argument | None:
        return case.saved()


PRINCIPLES = (
    PartnersAce(),
    PartnersTrick(),
    SecondHandLow(),
    TrumpHigh(),
    ThirdHandHigh(),
    NoOvertrump(),
    TakeTheTrick(),
    WinCheaply(),
    PlayHighEnough(),
    ThrowForVoid(),
    KeepWinners(),
)
