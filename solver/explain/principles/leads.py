"""What to lead."""

from solver.explain.comparison import (
    LIKELY,
    MOST,
    TELLING,
    Argument,
    Comparison,
    after,
    argument,
    headed,
    shift,
    together,
)
from solver.explain.figures import number, of_those, often, sentence
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.actions import Action, is_card
from solver.game.cards import SUIT_NAMES, SUITS, Card, beats, card_label
from solver.game.seats import SEATS


def _while_it_wins(case: Comparison, found: Argument | None) -> Argument | None:
    """A card that is mostly trumped is no winner."""
    is_winner = case.chance(case.best.line.wins(case.best.card)) >= LIKELY
    return found if is_winner else headed("Lead it now, while it has a chance", found)


class _AnySuits(Principle):
    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """The deals say who is out of what, so a side card can be set against a card of any other suit."""
        return first <= {*scene.hand.side} and not any(first | second <= {*scene.hand.suit(suit)} for suit in SUITS)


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
        return case.first_sound(case.saved(), case.our_ruffs(), case.trump_tricks())


class GreenBeforeNext(Principle):
    id, topic, name = "green-before-next", Topic.LEADS, "Green before next"
    statement = "Next has lost its jack, so a green ace is less likely to be trumped."
    hint = "Which suit is shortest?"

    def test(self, scene: Scene) -> Advice | None:
        aces = scene.hand.aces if scene.is_leading and scene.has_trump else []
        return prefer([ace for ace in aces if scene.suit_of(ace) != scene.next], aces)

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        count = number(len(scene.position.rules.deck.suit_cards(scene.next, scene.trump)))
        return after(f"There are only {count} {SUIT_NAMES[scene.next]}, since the jack is a trump.", case.trumped())


class SingleAce(Principle):
    id, topic, name = "single-ace", Topic.LEADS, "Lead the single ace"
    statement = "An ace with no other card of its suit is the likeliest to go round."
    hint = "Which card is likeliest to win this trick?"

    def test(self, scene: Scene) -> Advice | None:
        aces = [ace for ace in scene.hand.aces if scene.hand.length(ace) == 1]
        return prefer(aces, scene.cards) if scene.is_leading and scene.has_trump else None

    def argue(self, case: Comparison) -> Argument | None:
        is_other_ace = case.rival.card in case.scene.hand.aces
        return after(case.singleton, case.trumped() if is_other_ace else _while_it_wins(case, case.spent()))


class CashWinner(Principle):
    id, topic, name = "cash-winner", Topic.LEADS, "Cash your winner"
    statement = "Lead the highest card left in a side suit while they must still follow, or have no trumps."
    hint = "Which card is likeliest to win this trick?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.bosses(scene.hand.side), scene.cards) if scene.is_leading else None

    def argue(self, case: Comparison) -> Argument | None:
        return _while_it_wins(case, after(case.boss, case.spent()))


class PartnersVoid(_AnySuits):
    id, topic, name = "partners-void", Topic.LEADS, "Lead to your partner's void"
    statement = "Lead a suit that your partner is out of, and can trump."
    hint = "Which suit might your partner be out of?"

    def test(self, scene: Scene) -> Advice | None:
        if (
            not (scene.is_leading and scene.has_trump)
            or scene.partner not in scene.behind
            or scene.trump in scene.position.voids[scene.partner]
        ):
            return None
        out = {suit: len(scene.unseen.suit(suit)) for suit in scene.hand.side_suits}
        suits = scene.position.voids[scene.partner] or [s for s in out if out[s] <= max(min(out.values()), 3)]
        return prefer([card for card in scene.hand.side if scene.suit_of(card) in suits], scene.cards)

    def argue(self, case: Comparison) -> Argument | None:
        scene, suit = case.scene, case.scene.suit_of(case.best.card)
        found = after("Next is the short suit." * (suit == scene.next and scene.trick == 1), case.partner_ruffs())
        void = 1 - case.chance(case.deals.holds([scene.partner], scene.unseen.suit(suit)))
        if void < MOST and case.rival.card in scene.hand.trumps:
            return None  # the point is then not to lead trump
        return found if void > 0.8 else headed("Lead what your partner may be able to trump", found)


class SaveTrumps(Principle):
    id, topic, name = "save-trumps", Topic.LEADS, "Save your trumps"
    statement = "When your side's trumps are few or small, lead a side suit and make them by trumping in."
    hint = "How will your trumps win the most tricks?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.is_leading and not scene.is_defending and len(scene.hand.trumps) <= 3
        return prefer(scene.hand.side, scene.hand.trumps) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, led = case.scene, case.rival.line
        drawn = case.chance(led.plays([scene.partner], scene.unseen.trumps))
        ruffs = case.for_a_trick(
            [scene.partner], case.gains("your partner trumps in for a trick", lambda line: line.ruffs([scene.partner]))
        )
        spared = headed(
            "Leave your partner's trumps in",
            after(f"A trump lead takes a trump from your partner {often(drawn)}.", ruffs),
        )
        kept = after("You need only one more trick." * (scene.tricks_won[0] == 2 and scene.trick == 4), case.saved())
        return case.first_sound(spared, kept, case.trump_tricks(), case.our_ruffs())


class AttackTrumps(Principle):
    id, topic, name = "attack-trumps", Topic.LEADS, "Lead trump with strength"
    statement = "On defence, lead trump when you hold the best of them or side winners that need protecting."
    hint = "Who has the stronger hand here?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.trumps, scene.hand.side) if scene.is_leading and scene.is_defending else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, found = case.scene, case.clears_trumps()
        if scene.hand.trumps[2:] or scene.is_master(case.best.card):
            return found
        return headed(
            "Lead trump to protect your side cards" if scene.bosses(scene.hand.side) else "Lead trump, even on defence",
            found,
        )


class TopTrump(Principle):
    id, topic, name = "top-trump", Topic.LEADS, "Lead your top trump"
    statement = "Lead the highest trump left: it draws theirs and keeps the lead."
    hint = "Do you want to keep the lead?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.bosses(scene.hand.trumps), scene.hand.trumps) if scene.is_leading else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(case.boss, case.first_sound(case.beaten_cheaply(), case.wins_trick()))


class LeadHigh(Principle):
    id, topic, name = "lead-high", Topic.LEADS, "Lead from the top"
    statement = "Lead the highest card of your suit: it wins, or forces out a higher one and makes your next card good."
    hint = "What will it cost them to win this trick?"

    def test(self, scene: Scene) -> Advice | None:
        suits = [cards for suit in SUITS if len(cards := scene.hand.suit(suit)) > 1] if scene.is_leading else []
        return prefer([cards[0] for cards in suits], [card for cards in suits for card in cards[1:]])

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """Any card of a suit against a lower one."""
        high, low = (next(filter(is_card, cards)) for cards in (first, second))
        return scene.suit_of(high) == scene.suit_of(low) and beats(high, low, scene.trump)

    def argue(self, case: Comparison) -> Argument | None:
        top = case.scene.hand.suit(case.scene.suit_of(case.best.card))[0]
        is_top = case.scene.outranking(top) == case.scene.outranking(case.best.card)
        context = case.boss if case.scene.is_boss(case.best.card) else ""
        cheap, spared = case.beaten_cheaply(), case.spares_partner()
        found = case.first_sound(cheap, spared, case.wins_trick(), case.saved(), case.spent(), together(cheap, spared))
        return after(context, found if is_top else headed("Lead high enough", found))


class LowTrump(Principle):
    id, topic, name = "low-trump", Topic.LEADS, "Lead a low trump"
    statement = "A low trump draws theirs just as well, and keeps your high one for a later trick."
    hint = "Which trump will you need later?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.trumps[1:], scene.hand.trumps[:1]) if scene.is_leading else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.first_sound(case.covered(), case.saved())


class FreshSuit(_AnySuits):
    id, topic, name = "fresh-suit", Topic.LEADS, "Lead the suit less likely to be trumped"
    statement = "The more cards of a side suit are still out, the less likely it is to be trumped."
    hint = "Which suits have gone round already?"

    def test(self, scene: Scene) -> Advice | None:
        def left(card: Card) -> int:
            suit = scene.suit_of(card)
            return 0 if any(suit in scene.position.voids[s] for s in scene.opponents) else len(scene.unseen.suit(suit))

        side = scene.hand.side if scene.is_leading else []
        fullest = max(
            (scene.suit_of(card) for card in side), key=lambda suit: left(scene.hand.suit(suit)[0]), default=0
        )
        return prefer(scene.hand.suit(fullest), side) if side else None

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        suits = [scene.suit_of(option.card) for option in (case.best, case.rival)]
        if scene.trump in suits:
            return None
        shown = [seat for seat in scene.opponents if scene.position.voids[seat] & {*suits} == {suits[1]}]
        now = [case.chance(option.line.ruffs(scene.them, now=True)) for option in (case.best, case.rival)]
        found = case.first_sound(case.trumped(), case.suit_trumped() if shown or now[1] >= now[0] + 0.05 else None)
        if shown:
            return after(sentence(f"{scene.who(shown[0])} is out of {SUIT_NAMES[suits[1]]}"), found)
        more, fewer = (len(scene.unseen.suit(suit)) for suit in suits)
        if not fewer:
            return after(f"You have seen all the other {SUIT_NAMES[suits[1]]}.", found)
        count = f"Of the cards that you have not seen, {number(more)} are {SUIT_NAMES[suits[0]]}, and {number(fewer)}"
        context = f"{count} {SUIT_NAMES[suits[1]][: -1 if fewer == 1 else None]}."
        return after(context * (more > max(fewer, 1)), found)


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
        high = [card for card in side if len(scene.outranking(card)) <= 2]
        return prefer(set(side) - set(high[:1]), high)

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """The deals say which of two high cards gains by waiting."""
        if not first | second <= {*scene.hand.side}:
            return False
        led, kept = (len(scene.outranking(next(filter(is_card, cards)))) for cards in (first, second))
        return kept <= min(led, 2)

    def argue(self, case: Comparison) -> Argument | None:
        trumped = case.chance(case.rival.line.ruffs(SEATS, now=True))
        found = after(f"Led now, {case.rival.label} is trumped {often(trumped)}." * (trumped >= 0.3), case.saved())
        is_low = len(case.scene.outranking(case.best.card)) > len(case.scene.outranking(case.rival.card))
        return found if is_low else headed(f"Keep {case.rival.label} for later", found)


class SparePartner(_AnySuits):
    id, topic, name = "spare-partner", Topic.LEADS, "Do not make your partner trump"
    statement = "A trump that your partner spends on your lead may be overtrumped, or be missed later."
    hint = "Does your partner want to trump this trick?"

    def test(self, scene: Scene) -> Advice | None:
        side = scene.hand.side if scene.is_leading and scene.partner in scene.behind else []
        return prefer(sorted(side, key=lambda card: len(scene.unseen.suit(scene.suit_of(card))))[-1:], side)

    def argue(self, case: Comparison) -> Argument | None:
        scene, found = case.scene, case.spares_partner()
        spent, beaten = (option.line.plays([scene.partner], scene.unseen.trumps) for option in (case.best, case.rival))
        if case.chance(spent) > LIKELY * case.chance(beaten):
            return None
        if not found or (lost := case.chance(case.rival.line.takes(scene.them), beaten)) < TELLING:
            return found
        return argument(found.mechanism, found.text, f"It is overtrumped {of_those(lost)}.")


class LeadToPartner(_AnySuits):
    id, topic, name = "lead-to-partner", Topic.LEADS, "Look for your partner's high card"
    statement = "With no winner of your own, lead the suit in which your partner is likeliest to have one."
    hint = "In which suit might your partner win the trick?"

    def test(self, scene: Scene) -> Advice | None:
        losers = [card for card in scene.hand.side if not scene.is_boss(card)]
        return prefer(losers[-1:], scene.cards) if scene.is_leading and scene.partner in scene.behind else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, suit = case.scene, case.scene.suit_of(case.best.card)
        if not (above := scene.outranking(case.best.card)):
            return None
        held = case.chance(case.deals.holds([scene.partner], above[:1]))
        found = case.gains(
            f"your partner wins a round of {SUIT_NAMES[suit]}",
            lambda line: line.wins_in([scene.partner], scene.unseen.suit(suit)),
        )
        return after(
            f"Your partner holds {card_label(above[0])} {often(held)}." * (held >= 0.25),
            case.for_a_trick([scene.partner], found),
        )


class SetUpATrump(_AnySuits):
    id, topic, name = "set-up-a-trump", Topic.LEADS, "Play to make a trick by trumping"
    statement = "Choose the lead after which you or your partner will get to trump in, before the trumps are drawn."
    hint = "How could your side's small trumps win a trick?"

    def test(self, scene: Scene) -> Advice | None:
        side = scene.hand.side if scene.is_leading else []
        return prefer(sorted(side, key=scene.hand.length)[:1], side)

    def argue(self, case: Comparison) -> Argument | None:
        partner, suit = [case.scene.partner], case.scene.suit_of(case.best.card)
        clause = f"your partner trumps {SUIT_NAMES[suit]} for a trick"
        helped = case.for_a_trick(partner, case.gains(clause, lambda line: line.ruffs(partner, suit)))
        return case.first_sound(headed("Give your partner a chance to trump", helped), case.our_ruffs())


class BestChance(_AnySuits):
    id, topic, name = "best-chance", Topic.LEADS, "Lead what your side is likelier to win"
    statement = "With no sure winner, lead the card that gives your side the best chance of the trick."
    hint = "Which lead gives your side the best chance of this trick?"

    def test(self, scene: Scene) -> Advice | None:
        side = scene.hand.side if scene.is_leading else []
        return prefer(sorted(side, key=lambda card: len(scene.outranking(card)))[:1], scene.cards)

    def argue(self, case: Comparison) -> Argument | None:
        scene, partner = case.scene, [case.scene.partner]
        ways = {
            "your own card holds": lambda line: line.takes([scene.seat]),
            "your partner trumps": lambda line: line.ruffs(partner, now=True),
            "your partner has the winning card": lambda line: line.takes(partner) & ~line.ruffs(partner, now=True),
        }
        way = max(ways, key=lambda way: case.chance(shift(ways[way](case.best.line), ways[way](case.rival.line))))
        found = case.wins_trick()
        return found and argument(found.mechanism, f"{found.text[:-1]}, chiefly because {way} more often.")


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
    LeadLow(),
    FreshSuit(),
    LeadSingleton(),
    LongSuit(),
    SparePartner(),
    LeadToPartner(),
    BestChance(),
    SetUpATrump(),
)
