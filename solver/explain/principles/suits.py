"""Which suit to name once the up-card is turned down."""

from collections.abc import Sequence
from math import comb

from solver.explain.bids import hand_for, holding, own_tricks, suit_called
from solver.explain.comparison import Argument, Comparison, Option, argument, headed, shift
from solver.explain.figures import often
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene
from solver.game.actions import Action
from solver.game.cards import HAND_SIZE, JACK, NO_TRUMP, SUIT_NAMES, Card, Suit, bowers, rank_of
from solver.game.seats import Seat
from solver.support.words import percent

STRONG = 2.7  # tricks, by a rough count


def _is_blind(scene: Scene) -> bool:
    """Whether only the bids say where the bowers are."""
    position = scene.position
    return not (position.told.suppose or position.told.dead or position.went_under is not None)


def _hidden_bowers(scene: Scene, trump: Suit) -> list[Card]:
    return [card for card in bowers(trump) if card in scene.unseen.cards]


def _by_luck(scene: Scene, cards: int, hands: int) -> float:
    """The chance that so many hands hold any of so many unseen cards, if the bidding told nothing."""
    unseen = len(scene.position.rules.deck) - HAND_SIZE - 1
    return 1 - comb(unseen - HAND_SIZE * hands, cards) / comb(unseen, cards)


def _against_luck(chance: float, blind: float) -> str:
    return f"{percent(chance)}, against {percent(blind)} in a random deal"


def _speaks_for_itself(case: Comparison) -> bool:
    """Whether the best suit is so strong, or so much the stronger, that where the bowers are is a side issue."""
    tricks, is_suit = hand_for(case, case.best).tricks, case.rival.choice.action in case.scene.calls()
    return tricks >= STRONG or (is_suit and tricks > hand_for(case, case.rival).tricks + 0.75)


class CallNext(Principle):
    id, topic, name = "call-next", Topic.ROUND_TWO, "Call next"
    statement = (
        "Against the dealer, call the other suit of the colour turned down: the dealer's side is unlikely to hold "
        "its bowers."
    )
    hint = "What does the turned-down card say about the bowers?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 2 and not scene.is_dealing and scene.holding(scene.next).trumps
        return prefer(scene.calls(scene.next), [*scene.passing, *scene.calls(*scene.greens)]) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, name = case.scene, SUIT_NAMES[case.scene.next]
        if _speaks_for_itself(case):
            return None
        hidden = _hidden_bowers(scene, scene.next)
        theirs = case.deals.holds(scene.them, hidden)
        chance, blind = case.chance(theirs), _by_luck(scene, len(hidden), hands=2)
        if rank_of(scene.upcard) == JACK and not hidden:
            fact = f"which buries the left bower in {name}, and you hold the right"
        elif 0 < chance < blind - 0.05 and _is_blind(scene):
            fact = f"so their side is less likely to hold a bower in {name}: {_against_luck(chance, blind)}"
        else:
            return None
        return argument(
            ~theirs, f"The dealer turned down {SUIT_NAMES[scene.turned]}, {fact}.", opening=holding(case, case.best)
        )


class ReverseNext(Principle):
    id, topic, name = "reverse-next", Topic.ROUND_TWO, "Reverse next"
    statement = "When your partner turns a card down, call the other colour: that is where your partner's jacks are."
    hint = "What does your partner's pass say about their hand?"

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in scene.greens if scene.holding(suit).trumps]
        fits = scene.round == 2 and scene.place == 2 and suits
        return prefer(scene.calls(*suits), [*scene.passing, *scene.calls(scene.next)]) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, suit = case.scene, suit_called(case, case.best)
        hidden = _hidden_bowers(scene, suit)
        helps = case.deals.holds([scene.partner], hidden)
        chance, blind = case.chance(helps), _by_luck(scene, len(hidden), hands=1)
        if chance < blind + 0.05 or not _is_blind(scene) or _speaks_for_itself(case):
            return None
        fact = f"so is likelier to hold a bower in {SUIT_NAMES[suit]}: {_against_luck(chance, blind)}"
        return argument(
            helps, f"Your partner turned down {SUIT_NAMES[scene.turned]}, and {fact}.", opening=holding(case, case.best)
        )


class CrossWithStrength(Principle):
    id, topic, name = "cross-with-strength", Topic.ROUND_TWO, "Cross only with strength"
    statement = (
        "Against the dealer, call the other colour only with a strong hand: the dealer's side is likely to hold its"
        " bowers."
    )
    hint = "Which colour does the dealer's side hold?"

    def test(self, scene: Scene) -> Advice | None:
        weak = [suit for suit in scene.greens if scene.holding(suit).tricks < 2.6]
        fits = scene.round == 2 and not scene.is_dealing and weak
        return prefer([*scene.passing, *scene.calls(scene.next)], scene.calls(*weak)) if fits else None

    def argue(self, case: Comparison) -> Argument | None:
        scene, suit = case.scene, suit_called(case, case.rival)
        if case.rival.line.alone.all():
            return None
        theirs = case.deals.holds(scene.them, hidden := _hidden_bowers(scene, suit))
        is_likely = case.chance(theirs) > max(0.5, _by_luck(scene, len(hidden), hands=2))
        if not is_likely or case.rival.choice.ours.euchred < 0.3 or len(scene.holding(suit).trumps) < 2:
            return None
        fact = f"their side holds a bower in {SUIT_NAMES[suit]} {often(case.chance(theirs))}"
        context = f"The dealer turned down {SUIT_NAMES[scene.turned]}, and {fact}."
        return case.for_fear_of_euchre(theirs, context, holding(case, case.rival))


class _MostTricks(Principle):
    def prefers(self, scene: Scene, advice: Advice, first: set[Action], second: set[Action]) -> bool:
        """The tricks are counted on the deals, so any two suits can be compared."""
        suits = {scene.suit_called(action) for action in first | second}
        return len(suits - {None, NO_TRUMP}) == 2

    def argue(self, case: Comparison) -> Argument | None:
        scene, options = case.scene, (case.best, case.rival)
        lacked = self._bowers(case, "Their side", scene.them, options[::-1])
        held = self._bowers(case, "Your partner", [scene.partner], options)
        return case.first_sound(
            own_tricks(case),
            headed("Name the suit whose bowers they may lack", lacked),
            headed("Name the suit whose bowers your partner may hold", held),
        )

    def _bowers(self, case: Comparison, who: str, seats: Sequence[Seat], options: Sequence[Option]) -> Argument | None:
        """That these seats are likelier to hold a bower in the suit of the first option."""
        suits = [suit_called(case, option) for option in options]
        more, fewer = (case.deals.holds(seats, _hidden_bowers(case.scene, suit)) for suit in suits)
        if not 0 < case.chance(fewer) < case.chance(more) - 0.05:
            return None
        text = f"{who} holds a bower in {SUIT_NAMES[suits[0]]} {often(case.chance(more))}"
        text += f", and in {SUIT_NAMES[suits[1]]} only {percent(case.chance(fewer))}."
        return argument(shift(more, fewer), text, opening=f"{holding(case, case.best)} {holding(case, case.rival)}")


class StuckDealer(_MostTricks):
    id, topic, name = "stuck-dealer", Topic.ROUND_TWO, "The stuck dealer's best suit"
    statement = (
        "When stuck, count each suit as trump, left bower and side aces included, and name the one with most tricks."
    )
    hint = "Count your hand with each suit as trump."

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(scene.best_suit), scene.calls()) if scene.round == 2 and not scene.passing else None


class BestSuit(_MostTricks):
    id, topic, name = "best-suit", Topic.ROUND_TWO, "Name your best suit"
    statement = "Count each suit as trump, left bower and side aces included, and name the one with most tricks."
    hint = "Count your hand with each suit as trump."

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(scene.best_suit), scene.calls()) if scene.round == 2 and scene.passing else None


PRINCIPLES = (CallNext(), ReverseNext(), CrossWithStrength(), StuckDealer(), BestSuit())
