"""What to lead."""

from solver.explain.comparison import Argument, Comparison, after
from solver.explain.figures import number
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.actions import Action
from solver.game.cards import SUIT_NAMES, SUITS, Card, card_label


def _our_ruffs(case: Comparison) -> Argument | None:
    return case.gains("your side trumps in for a trick", lambda line: line.ruffs(case.scene.us))


class DrawTrump(Principle):
    id, topic, name = "draw-trump", Topic.LEADS, "Draw trump"
    statement = "As maker, lead trump, so that they cannot trump your side's winners."
    hint = "What could happen to your side cards?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.trumps, scene.hand.side) if scene.is_leading and scene.maker == scene.seat else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.clears_trumps()


class TrumpToPartner(Principle):
    id, topic, name = "trump-to-partner", Topic.LEADS, "Lead trump to your partner's call"
    statement = "Your partner has the high trumps: a trump lead draws two of theirs and shows where yours is."
    hint = "Who called, and what do they need from you?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.trumps, scene.hand.side) if scene.is_leading and scene.maker == scene.partner else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.clears_trumps()


class NoTrumpOnDefence(Principle):
    id, topic, name = "no-trump-on-defence", Topic.LEADS, "No trump lead on defence"
    statement = "Leading trump does the makers' work, and takes away your side's chances to trump in."
    hint = "Who called, and whom does each lead help?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.side, scene.hand.trumps) if scene.is_leading and scene.is_defending else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.first_sound(_our_ruffs(case), case.saved())


class GreenBeforeNext(Principle):
    id, topic, name = "green-before-next", Topic.LEADS, "Green before next"
    statement = "Next has only five cards, so a green ace is less likely to be trumped."
    hint = "Which suit is shortest?"

    def test(self, scene: Scene) -> Advice | None:
        aces = scene.hand.aces if scene.is_leading else []
        return prefer([ace for ace in aces if scene.suit_of(ace) != scene.next], aces)

    def argue(self, case: Comparison) -> Argument | None:
        return after(f"There are only five {SUIT_NAMES[case.scene.next]}, since the jack is a trump.", case.trumped())


class SingleAce(Principle):
    id, topic, name = "single-ace", Topic.LEADS, "Lead the single ace"
    statement = "An ace with no other card of its suit is the likeliest to go round."
    hint = "Which card is likeliest to win this trick?"

    def test(self, scene: Scene) -> Advice | None:
        aces = [ace for ace in scene.hand.aces if scene.hand.length(ace) == 1]
        return prefer(aces, scene.cards) if scene.is_leading else None

    def argue(self, case: Comparison) -> Argument | None:
        is_other_ace = case.rival.card in case.scene.hand.aces
        return after(case.singleton, case.trumped() if is_other_ace else case.spent())


class CashWinner(Principle):
    id, topic, name = "cash-winner", Topic.LEADS, "Cash your winner"
    statement = "Lead the highest card left in a side suit while they must still follow, or have no trumps."
    hint = "Which card is likeliest to win this trick?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.bosses(scene.hand.side), scene.cards) if scene.is_leading else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.boss, case.spent())


class PartnersVoid(Principle):
    id, topic, name = "partners-void", Topic.LEADS, "Lead to your partner's void"
    statement = "Lead a suit that your partner is out of, and can trump."
    hint = "Which suit might your partner be out of?"

    def test(self, scene: Scene) -> Advice | None:
        if (
            not scene.is_leading
            or scene.partner not in scene.behind
            or scene.trump in scene.position.voids[scene.partner]
        ):
            return None
        out = {suit: len(scene.unseen.suit(suit)) for suit in scene.hand.side_suits}
        suits = scene.position.voids[scene.partner] or [s for s in out if out[s] <= max(min(out.values()), 3)]
        return prefer([card for card in scene.hand.side if scene.suit_of(card) in suits], scene.cards)

    def argue(self, case: Comparison) -> Argument | None:
        return case.partner_ruffs()


class SaveTrumps(Principle):
    id, topic, name = "save-trumps", Topic.LEADS, "Save your trumps"
    statement = "When your side's trumps are few or small, lead a side suit and make them by trumping in."
    hint = "How will your trumps win the most tricks?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.is_leading and not scene.is_defending and len(scene.hand.trumps) <= 3
        return prefer(scene.hand.side, scene.hand.trumps) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        own = case.gains("you trump in for a trick", lambda line: line.ruffs([case.scene.seat]))
        return case.first_sound(own, _our_ruffs(case))


class AttackTrumps(Principle):
    id, topic, name = "attack-trumps", Topic.LEADS, "Lead trump with strength"
    statement = "On defence, lead trump when you hold the best of them or side winners that need protecting."
    hint = "Who has the stronger hand here?"

    def test(self, scene: Scene) -> Advice | None:
        has_winners = scene.bosses(scene.cards)
        return (
            prefer(scene.hand.trumps, scene.hand.side)
            if scene.is_leading and scene.is_defending and has_winners
            else None
        )

    def argue(self, case: Comparison) -> Argument | None:
        return case.clears_trumps()


class TopTrump(Principle):
    id, topic, name = "top-trump", Topic.LEADS, "Lead your top trump"
    statement = "Lead the highest trump left: it draws theirs and keeps the lead."
    hint = "Do you want to keep the lead?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.bosses(scene.hand.trumps), scene.hand.trumps) if scene.is_leading else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.boss, case.wins_trick())


class LeadHigh(Principle):
    id, topic, name = "lead-high", Topic.LEADS, "Lead from the top"
    statement = "Lead the highest card of your suit: it wins, or forces out a higher one and makes your next card good."
    hint = "What will it cost them to win this trick?"

    def test(self, scene: Scene) -> Advice | None:
        suits = [cards for suit in SUITS if len(cards := scene.hand.suit(suit)) > 1] if scene.is_leading else []
        return prefer([cards[0] for cards in suits], [card for cards in suits for card in cards[1:]])

    def argue(self, case: Comparison) -> Argument | None:
        if case.scene.suit_of(case.best.card) != case.scene.suit_of(case.rival.card):
            return None
        context = f"{case.best.label} either wins or forces out a higher card."
        if case.scene.is_boss(case.best.card):
            context = case.boss
        return after(context, case.first_sound(case.saved(), case.wins_trick()))


class LowTrump(Principle):
    id, topic, name = "low-trump", Topic.LEADS, "Lead a low trump"
    statement = "A low trump draws theirs just as well, and keeps your high one for a later trick."
    hint = "Which trump will you need later?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.trumps[1:], scene.hand.trumps[:1]) if scene.is_leading else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.first_sound(case.covered(), case.saved())


class FreshSuit(Principle):
    id, topic, name = "fresh-suit", Topic.LEADS, "Lead what they must follow"
    statement = "The more cards of a side suit are still out, the less likely it is to be trumped."
    hint = "Which suits have gone round already?"

    def test(self, scene: Scene) -> Advice | None:
        def left(card: Card) -> int:
            suit = scene.suit_of(card)
            return 0 if any(suit in scene.position.voids[s] for s in scene.opponents) else len(scene.unseen.suit(suit))

        side = scene.hand.side if scene.is_leading else []
        return prefer([card for card in side if left(card) == max(map(left, side))], side)

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        suits = [scene.suit_of(option.card) for option in (case.best, case.rival)]
        more, fewer = (len(scene.unseen.suit(suit)) for suit in suits)
        count = f"Of the cards that you have not seen, {number(more)} are {SUIT_NAMES[suits[0]]}, and {number(fewer)}"
        context = f"{count} {SUIT_NAMES[suits[1]][: -1 if fewer == 1 else None]}."
        return after(context * (more > max(fewer, 1)), case.trumped())


class LeadSingleton(Principle):
    id, topic, name = "lead-singleton", Topic.LEADS, "Lead a singleton"
    statement = "Lead your only card of a suit, so that you can trump the next round."
    hint = "How will your trumps win a trick?"

    def test(self, scene: Scene) -> Advice | None:
        singles = [card for card in scene.hand.side if scene.hand.length(card) == 1]
        return prefer(singles, scene.hand.side) if scene.is_leading and scene.hand.trumps else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.singleton, case.ruffs_suit())


class LongSuit(Principle):
    id, topic, name = "long-suit", Topic.LEADS, "Set up your suit"
    statement = "Lead a side suit in which you have two or more cards: the first round clears the way for the next."
    hint = "Which of your cards could come good?"

    def test(self, scene: Scene) -> Advice | None:
        long = [card for card in scene.hand.side if scene.hand.length(card) > 1] if scene.is_leading else []
        return prefer(long, scene.cards)

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        return first <= advice.favoured and not any(first | second <= {*scene.hand.suit(suit)} for suit in SUITS)

    def argue(self, case: Comparison) -> Argument | None:
        suit = case.scene.suit_of(case.best.card)
        kept = next(card for card in case.scene.hand.suit(suit) if card != case.best.card)
        return after(f"A round of {SUIT_NAMES[suit]} clears the way for {card_label(kept)}.", case.promotes(kept))


class LeadLow(Principle):
    id, topic, name = "lead-low", Topic.LEADS, "Lead low, and keep the high card"
    statement = "With no winner to cash, lead a small card: your partner may win it, and your high card may come good."
    hint = "Which card could win a trick later?"

    def test(self, scene: Scene) -> Advice | None:
        side = scene.hand.side if scene.is_leading else []
        high = [card for card in side if len(scene.outranking(card)) <= 1]
        return prefer(set(side) - set(high), high)

    def argue(self, case: Comparison) -> Argument | None:
        return case.saved()


PRINCIPLES = (
    DrawTrump(),
    TrumpToPartner(),
    NoTrumpOnDefence(),
    GreenBeforeNext(),
    SingleAce(),
    CashWinner(),
    PartnersVoid(),
    SaveTrumps(),
    AttackTrumps(),
    TopTrump(),
    LeadHigh(),
    LowTrump(),
    FreshSuit(),
    LeadSingleton(),
    LongSuit(),
    LeadLow(),
)
