"""What to play to a trick that another has led."""

from functools import partial

from solver.explain.comparison import (
    LIKELY,
    MOST,
    TELLING,
    WORTH_SAYING,
    Argument,
    Comparison,
    after,
    argument,
    headed,
    together,
)
from solver.explain.figures import of_those, often, sentence
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.actions import Action
from solver.game.cards import ACE, SUIT_NAMES, Card, card_label, rank_of
from solver.game.rules import TRICKS


def _left_to_partner(case: Comparison) -> Argument | None:
    """A trick that partner mostly loses is not partner's."""
    chance = case.chance(case.best.line.takes([case.scene.partner]))
    found = case.covered() if chance >= 2 * TELLING else None
    return found if chance >= MOST else headed("Give your partner's card its chance", found)


class PartnersAce(Principle):
    id, topic, name = "partners-ace", Topic.FOLLOWING, "Do not trump your partner's ace"
    statement = "Your partner's ace will usually win by itself, so keep your trump for another trick."
    hint = "Who is winning this trick?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.winner == scene.partner and rank_of(scene.top) == ACE and scene.suit_of(scene.top) != scene.trump
        return prefer(scene.ducks, scene.takers) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        return _left_to_partner(case)


class PartnersTrick(Principle):
    id, topic, name = "partners-trick", Topic.FOLLOWING, "Leave your partner's trick"
    statement = "When your partner is winning the trick, keep your high card or trump for another."
    hint = "Who is winning this trick?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.ducks, scene.takers) if scene.winner == scene.partner else None

    def argue(self, case: Comparison) -> Argument | None:
        return _left_to_partner(case)


class SecondHandLow(Principle):
    id, topic, name = "second-hand-low", Topic.FOLLOWING, "Play low, with your partner still to come"
    statement = "In second place, play low when your partner may win the trick, or your high card would be wasted."
    hint = "Who plays last to this trick?"

    def test(self, scene: Scene) -> Advice | None:
        fits = len(scene.table) == 1 and scene.partner in scene.behind
        return prefer(scene.ducks or scene.takers[-1:], scene.takers) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.first_sound(case.covered(), headed("Keep your high card for later", case.saved()))


class TrumpHigh(Principle):
    id, topic, name = "trump-high", Topic.FOLLOWING, "A small trump is not enough here"
    statement = "Ahead of the maker, trump high only when a small trump would be beaten and the high one would not."
    hint = "Who still has to play?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.cannot_follow and scene.is_defending and scene.maker in scene.behind
        return prefer(scene.takers[:-1], scene.takers[-1:]) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.last_word, case.first_sound(case.wins_trick(), case.beaten_cheaply()))


class ThirdHandHigh(Principle):
    id, topic, name = "third-hand-high", Topic.FOLLOWING, "Third hand high"
    statement = "In third place, play high, so that the last player cannot win cheaply."
    hint = "Who still has to play?"

    def test(self, scene: Scene) -> Advice | None:
        fits = len(scene.table) == 2 and scene.left in scene.behind
        return prefer(scene.takers[:1], scene.cards) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        is_ruff = case.scene.suit_of(case.best.card) != case.scene.suit_of(case.rival.card)
        wins = case.wins_trick()
        found = case.first_sound(wins, case.beaten_cheaply(), together(wins, case.forces_trump()))
        return None if is_ruff else after(case.last_word, found)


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
        when = often(case.chance(wins), case.scene.is_master(case.rival.card))
        text = f"If you keep {case.rival.label}, it takes a later trick {when}"
        return argument(wins, f"{text}, and you are rid of {case.best.label}.")


class NoWastedTrump(Principle):
    id, topic, name = "no-wasted-trump", Topic.FOLLOWING, "Do not trump in just to be overtrumped"
    statement = "When the next player is likely to overtrump, throw a side card and keep your trump."
    hint = "Who still has to play, and what are they out of?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.cannot_follow and scene.led != scene.trump and set(scene.behind) & set(scene.opponents)
        return prefer(scene.hand.side, scene.takers) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        beaten = case.rival.line.takes(case.scene.them)
        text = f"If you {case.rival.deed}, it is overtrumped {often(case.chance(beaten))}."
        heading = "Do not risk an overtrump" * (case.chance(beaten) < MOST)
        return argument(beaten, text, heading=heading) if case.chance(beaten) >= 0.2 else None


class ThrowALoser(NoOvertrump):
    id, topic, name = "throw-a-loser", Topic.FOLLOWING, "Throw a loser, and keep your trump"
    statement = "A trump that will win anyway gains nothing by trumping in, so use the trick to throw a loser."

    def test(self, scene: Scene) -> Advice | None:
        losers = [card for card in scene.hand.side if not scene.is_boss(card)]
        return prefer(losers, scene.takers) if scene.cannot_follow else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.first_sound(case.saved(), case.trump_tricks(), super().argue(case))


class SpendATrump(Principle):
    id, topic, name = "spend-a-trump", Topic.FOLLOWING, "Spend a trump, rather than throw a winner"
    statement = "When every side card that you could throw is a winner, a spare trump is the cheapest card to play."
    hint = "What would you have to throw away?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.trumps, scene.bosses(scene.hand.side)) if scene.cannot_follow else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.saved()


class TakeTheTrick(Principle):
    id, topic, name = "take-the-trick", Topic.FOLLOWING, "Take the trick"
    statement = "Win a trick while you can: a card saved for later may never take one."
    hint = "Will you get a better chance?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.takers, scene.ducks)

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        is_lost = scene.winner in scene.them and scene.partner not in scene.behind
        lost = case.avoids("they win this trick", lambda line: line.takes(scene.them), is_lost)
        if scene.winner == scene.partner and not lost:
            found = (
                case.gains("your side wins the next trick", lambda line: line.takes_next(scene.us))
                if scene.trick < TRICKS
                else None
            )
            return headed("Overtake your partner, to be on lead", found)
        if scene.winner == scene.partner:
            found = after(f"Your partner's {card_label(scene.top)} is not safe.", lost)
            if not case.first_sound(found):
                return headed(f"Play {case.best.label} now, while it has a chance", case.spent())
        else:
            found = case.first_sound(case.spent(), lost)
        is_taken = case.chance(case.best.line.takes([scene.seat])) >= LIKELY
        return found if is_taken else headed("Try for the trick", found)


class WinCheaply(Principle):
    id, topic, name = "win-cheaply", Topic.FOLLOWING, "Win as cheaply as you can"
    statement = "Use the lowest card that does the job, and keep the high one for another trick."
    hint = "How high do you need to play?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.takers[1:], scene.takers[:1])

    def argue(self, case: Comparison) -> Argument | None:
        return case.first_sound(
            self._both_win(case), headed("Keep your high card for later", self._beaten_anyway(case))
        )

    def _beaten_anyway(self, case: Comparison) -> Argument | None:
        beaten = case.rival.line.takes(case.scene.them)
        later = case.best.line.wins(case.rival.card)
        if min(case.chance(beaten), case.chance(later, beaten)) < TELLING:
            return None
        text = f"They beat even {case.rival.label} {often(case.chance(beaten))}"
        return argument(beaten, f"{text}, and if kept it takes a later trick {of_those(case.chance(later, beaten))}.")

    def _both_win(self, case: Comparison) -> Argument | None:
        line = case.best.line
        holds = line.wins(case.best.card)
        twice = holds & line.wins(case.rival.card)
        if case.chance(twice) < WORTH_SAYING:
            return None
        scene, chance = case.scene, case.chance(holds)
        enough = f"{case.best.label} is enough to win this trick"
        enough += f" {often(chance)}" * (not scene.secures_trick(case.best.card))
        then = (
            "is still a sure trick"
            if scene.is_master(case.rival.card)
            else f"then takes another {of_those(case.chance(twice, holds))}"
        )
        return argument(
            twice,
            sentence(f"{enough}, and {case.rival.label} {then}"),
            heading="Keep your high card for later" * (chance < MOST),
        )


class PlayHighEnough(Principle):
    id, topic, name = "play-high-enough", Topic.FOLLOWING, "Play high enough"
    statement = "With an opponent still to play, a card that is only just winning is easily beaten."
    hint = "Who still has to play?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.takers[:-1], scene.takers[-1:]) if set(scene.behind) & set(scene.opponents) else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.last_word, case.first_sound(case.wins_trick(), case.beaten_cheaply()))


class ThrowForVoid(Principle):
    id, topic, name = "throw-for-void", Topic.FOLLOWING, "Throw off to make a void"
    statement = "With a trump in hand, throw your only card of a suit, so that you can trump it."
    hint = "How will your trump win a trick?"

    def test(self, scene: Scene) -> Advice | None:
        singles = [card for card in scene.hand.side if scene.hand.length(card) == 1 and not scene.is_boss(card)]
        others = [card for card in scene.hand.side if card not in singles]
        fits = scene.cannot_follow and scene.hand.trumps
        return prefer(singles if others else singles[-1:], scene.hand.side) if fits else None

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """Of two lone cards, the deals say which suit is the one to be out of."""
        singles = {card for card in scene.hand.side if scene.hand.length(card) == 1}
        return first <= singles and second <= {*scene.hand.side}

    def argue(self, case: Comparison) -> Argument | None:
        ruffs = case.ruffs_suit()
        return after(case.singleton, case.first_sound(ruffs, together(ruffs, case.saved())))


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
        """The deals say which card is likelier to win."""
        return first | second <= {*scene.ducks}

    def argue(self, case: Comparison) -> Argument | None:
        scene, suit = case.scene, case.scene.suit_of(case.best.card)
        top, is_other_suit = scene.hand.suit(suit)[0], suit != scene.suit_of(case.rival.card)
        is_covered = (
            is_other_suit and top != case.best.card and _promise(scene, top) >= _promise(scene, case.rival.card)
        )
        return after(f"You still have {card_label(top)} in {SUIT_NAMES[suit]}." * is_covered, case.saved())


class Signal(KeepWinners):
    id, topic, name = "signal", Topic.FOLLOWING, "Mind what your card tells"
    statement = "When neither card can win a trick, the one that you play tells the others what to keep or lead."
    hint = "What will the others make of each card?"

    def argue(self, case: Comparison) -> Argument | None:
        scene, best, rival = case.scene, case.best.line, case.rival.line
        if max(case.chance(best.wins(case.rival.card)), case.chance(rival.wins(case.best.card))) > TELLING:
            return None
        first, is_alike = (
            best.first_to_differ(rival, scene.seat),
            best.tricks([scene.seat]) == rival.tricks([scene.seat]),
        )
        readers = {
            "your partner plays": first == scene.partner,
            "they play": (first == scene.left) | (first == scene.right),
        }
        seen = f"Neither card is likely to win a trick. But on seeing {case.best.label} and not {case.rival.label}"
        return case.first_sound(
            *(
                argument(reads & is_alike, f"{seen}, {who} the rest differently {often(case.chance(reads))}.")
                for who, reads in readers.items()
            )
        )


PRINCIPLES = (
    PartnersAce(),
    PartnersTrick(),
    NoWastedTrump(),
    SecondHandLow(),
    TrumpHigh(),
    ThirdHandHigh(),
    NoOvertrump(),
    TakeTheTrick(),
    WinCheaply(),
    PlayHighEnough(),
    ThrowForVoid(),
    KeepWinners(),
    SpendATrump(),
    ThrowALoser(),
    Signal(),
)
