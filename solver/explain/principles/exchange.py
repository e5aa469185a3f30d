"""The cards that a loner and partner pass. The principles of the discard hold for the loner's too."""

from solver.explain.bids import holding_in, top_trump
from solver.explain.comparison import SLIGHT, Argument, Comparison, after, argument, headed, shift
from solver.explain.figures import often, sentence
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.explain.upshot import Result
from solver.game.actions import Action, Bid, is_card
from solver.game.cards import SUIT_NAMES, card_label
from solver.game.position import Phase
from solver.support.words import listed, percent


def _is_giving(scene: Scene) -> bool:
    return scene.position.phase is Phase.EXCHANGE and scene.sits_out


def _wins_more(case: Comparison) -> Argument | None:
    """That the best card takes a trick for the loner more often than the other would."""
    more, fewer = (option.line.wins(option.card) for option in (case.best, case.rival))
    if case.chance(more) < case.chance(fewer) + SLIGHT:
        return None
    text = f"in your partner's hand, {case.best.label} takes a trick {often(case.chance(more))}"
    text += f", against {percent(case.chance(fewer))} for {case.rival.label}" * bool(fewer.any())
    return argument(shift(more, fewer), sentence(text))


class CountOnTheCard(Principle):
    id, topic, name = "count-on-the-card", Topic.EXCHANGE, "Go alone, with your partner's best"
    statement = "Where a loner gets partner's best card, go alone with a loser or two: that card replaces the worst."
    hint = "What would your hand be with one card changed?"

    def test(self, scene: Scene) -> Advice | None:
        if not scene.position.rules.has_exchange or scene.we_need <= 2:
            return None
        lone = [*scene.calls(alone=True), *[Bid.TAKE_OVER] * (Bid.TAKE_OVER in scene.legal)]
        return prefer(lone, [*scene.calls(alone=False), Bid.PASS])

    def argue(self, case: Comparison) -> Argument | None:
        scene, line = case.scene, case.best.line
        suit = scene.suit_called(case.best.choice.action)
        if scene.suit_called(case.rival.choice.action) not in (suit, None):
            return None  # the question is which suit
        own = [*scene.position.held(scene.seat), *[scene.upcard] * (scene.place == 4)]
        helps = line.tricks([scene.seat]) > line.tricks_with(own)
        opening = holding_in(scene, scene.trump if suit is None else suit)
        if scene.is_on_offer and scene.place == 2:
            opening += f" Your partner picks up {top_trump(scene.upcard) or card_label(scene.upcard)}, and can pass it."
        text = f"The card that your partner passes takes a trick {often(case.chance(helps))}."
        found = argument(helps & (line.march | case.rival.line.euchred), text, opening=opening, results=(Result.MARCH,))
        return found if case.chance(helps) >= 0.4 else None


class KeepTheGift(Principle):
    id, topic, name = "keep-the-gift", Topic.EXCHANGE, "Keep the card to pass"
    statement = "As dealer for a lone partner, discard anything but the card that you mean to pass."
    hint = "Which card will your partner want from you?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.position.phase is Phase.DISCARD and scene.sits_out
        return prefer(scene.cards[1:], scene.cards[:1]) if fits else None

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """The deals say which card is passed."""
        return True

    def argue(self, case: Comparison) -> Argument | None:
        return after("You sit out, so only the card that you pass will be played.", case.saved())


class PassATrump(Principle):
    id, topic, name = "pass-a-trump", Topic.EXCHANGE, "Pass your highest trump"
    statement = "Give a loner your highest trump: even a small one usually beats a side ace."
    hint = "Which of your cards is surest to win a trick for the loner?"

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.trumps[:1], scene.cards) if _is_giving(scene) else None

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """Any trump against a lower card, since two may be as good as each other."""
        high, low = (scene.cards.index(next(filter(is_card, cards))) for cards in (first, second))
        return high < min(low, len(scene.hand.trumps))

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        beaten = case.avoids(
            "they win a trick with a trump", lambda line: line.tricks_in(scene.them, scene.unseen.trumps) > 0
        )
        found = case.first_sound(_wins_more(case), case.stops_ruffs(), beaten)
        if case.best.card != scene.hand.trumps[0]:
            return headed("Pass a high enough trump" if case.rival.card in scene.hand.trumps else "Pass a trump", found)
        return found if scene.hand.trumps[1:] else headed("Pass your trump", found)


class PassAnAce(Principle):
    id, topic, name = "pass-an-ace", Topic.EXCHANGE, "Pass an ace"
    statement = "With no trump worth giving, pass an ace: it wins once the trumps are drawn."
    hint = PassATrump.hint

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.aces, scene.cards) if _is_giving(scene) else None

    def argue(self, case: Comparison) -> Argument | None:
        return _wins_more(case)


class PassWhatFits(Principle):
    id, topic, name = "pass-what-fits", Topic.EXCHANGE, "Pass the card likeliest to win"
    statement = "Between side cards, pass the one that is higher, or in a suit that the loner is likelier to hold."
    hint = PassATrump.hint

    def test(self, scene: Scene) -> Advice | None:
        cards = sorted(scene.cards, key=lambda card: len(scene.outranking(card))) if _is_giving(scene) else []
        return prefer(cards[:1], cards)

    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """The deals say which card is likelier to win."""
        return True

    def argue(self, case: Comparison) -> Argument | None:
        scene = case.scene
        suits = [scene.suit_of(option.card) for option in (case.best, case.rival)]
        more, fewer = (case.chance(case.deals.holds([scene.partner], scene.unseen.suit(suit))) for suit in suits)
        fit = ""
        if scene.trump not in suits and more >= fewer + 0.1 > 0.1:
            fit = f"Your partner has a {SUIT_NAMES[suits[0]][:-1]} {often(more)}"
            fit += f", and a {SUIT_NAMES[suits[1]][:-1]} {percent(fewer)}."
        is_returned = scene.position.passed[:1] == (case.best.card,)
        found = after(fit, case.first_sound(_wins_more(case), case.stops_ruffs(), self._sets_up(case)))
        return headed("Give it back", after("You have nothing better.", found)) if is_returned else found

    def _sets_up(self, case: Comparison) -> Argument | None:
        scene, suit = case.scene, case.scene.suit_of(case.best.card)
        clause = f"your partner also wins a trick with another {SUIT_NAMES[suit][:-1]}"
        found = case.gains(clause, lambda line: line.tricks_in([scene.partner], scene.unseen.suit(suit)) > 0)
        return headed("Pass a card in your partner's suit", found)


class KeepYourSuit(Principle):
    id, topic, name = "keep-your-suit", Topic.EXCHANGE, "Keep your long suit"
    statement = "A loner's small card wins once the higher ones have drawn the suit, so give up a stray card instead."
    hint = "Which cards will win once your best ones have been played?"

    def test(self, scene: Scene) -> Advice | None:
        hand = scene.hand
        if scene.position.phase is not Phase.EXCHANGE or scene.sits_out:
            return None
        small = [card for suit in hand.side_suits for card in hand.suit(suit)[1:] if not scene.is_boss(card)]
        return prefer([card for card in hand.side if hand.length(card) == 1], small)

    def argue(self, case: Comparison) -> Argument | None:
        suit = case.scene.hand.suit(case.scene.suit_of(case.rival.card))
        above = listed([card_label(card) for card in suit[: suit.index(case.rival.card)]])
        return after(f"{case.rival.label} has {above} to clear the way for it.", case.saved())


PRINCIPLES = (CountOnTheCard(), KeepTheGift(), PassATrump(), PassAnAce(), PassWhatFits(), KeepYourSuit())
