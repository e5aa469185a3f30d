"""Which suit to name once the up-card is turned down, if any."""

from math import comb

from solver.game.cards import HAND_SIZE, JACK, SUIT_NAMES, Card, Suit, left_bower, rank_of, right_bower
from solver.teaching.bids import both, described, hand_for, is_same_suit, outlook, suit_called, suit_names
from solver.teaching.case import WORTH_SAYING, Argument, Case, argument
from solver.teaching.figures import of_those, often, percent
from solver.teaching.principles.principle import Advice, Principle, Topic, prefer
from solver.teaching.reasons import loners
from solver.teaching.scene import Scene

UNSEEN = 18  # the cards that a bidder cannot see


def _hidden_bowers(scene: Scene, trump: Suit) -> list[Card]:
    return [card for card in (right_bower(trump), left_bower(trump)) if card in scene.unseen.cards]


def _by_luck(cards: int, hands: int) -> float:
    """The chance that so many hands hold any of so many unseen cards, if the bidding told nothing."""
    return 1 - comb(UNSEEN - HAND_SIZE * hands, cards) / comb(UNSEEN, cards)


def _open_suits(scene: Scene) -> list[Suit]:
    return [suit for suit in scene.later_suits if not scene.holding(suit).has_stopper]


def _better_suit(case: Case) -> Argument | None:
    if is_same_suit(case):
        return None
    options, seat = (case.best, case.rival), [case.scene.seat]
    more, fewer = (option.line.tricks(seat) for option in options)
    hands = [hand_for(case, option) for option in options]
    if case.chance(more) < case.chance(fewer) + 0.1:
        return None
    counts = [
        f"In {SUIT_NAMES[hand.trump]} you have {described(hand)}, worth {case.chance(tricks):.1f} tricks."
        for hand, tricks in zip(hands, (more, fewer), strict=True)
    ]
    return argument(more != fewer, *counts, both(case))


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

    def argue(self, case: Case) -> Argument | None:
        scene = case.scene
        bowers = _hidden_bowers(scene, scene.next)
        theirs = case.deals.holds(scene.them, bowers)
        chance, blind = case.chance(theirs), _by_luck(len(bowers), hands=2)
        context = f"The dealer turned down {SUIT_NAMES[scene.turned]}"
        if rank_of(scene.upcard) == JACK and not bowers:
            text = f"{context}, which buries the left bower in {SUIT_NAMES[scene.next]}, and you hold the right."
        elif 0 < chance < blind - WORTH_SAYING:
            text = f"{context}, so their side holds a bower in {SUIT_NAMES[scene.next]} only {often(chance)}, against {percent(blind)} in a random deal."
        else:
            return None
        return argument(~theirs, text, both(case))


class ReverseNext(Principle):
    id, topic, name = "reverse-next", Topic.ROUND_TWO, "Reverse next"
    statement = "When your partner turns a card down, call the other colour: that is where your partner's jacks are."
    hint = "What does your partner's pass say about their hand?"

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in scene.greens if scene.holding(suit).trumps]
        fits = scene.round == 2 and scene.place == 2 and suits
        return prefer(scene.calls(*suits), [*scene.passing, *scene.calls(scene.next)]) if fits else None

    def argue(self, case: Case) -> Argument | None:
        scene, suit = case.scene, suit_called(case, case.best)
        bowers = _hidden_bowers(scene, suit)
        helps = case.deals.holds([scene.partner], bowers)
        chance, blind = case.chance(helps), _by_luck(len(bowers), hands=1)
        if chance < blind + WORTH_SAYING:
            return None
        text = f"Your partner turned down {SUIT_NAMES[scene.turned]}, and so holds a bower in {SUIT_NAMES[suit]} {often(chance)}, against {percent(blind)} in a random deal."
        return argument(helps, text, both(case))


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

    def argue(self, case: Case) -> Argument | None:
        scene, suit = case.scene, suit_called(case, case.rival)
        theirs = case.deals.holds(scene.them, _hidden_bowers(scene, suit))
        if case.chance(theirs) < 0.4:
            return None
        text = f"The dealer turned down the other colour, and their side holds a bower in {SUIT_NAMES[suit]} {often(case.chance(theirs))}."
        return argument(theirs & case.rival.line.euchred, text, both(case))


class PassWithStoppers(Principle):
    id, topic, name = "pass-with-stoppers", Topic.ROUND_TWO, "Pass with every suit stopped"
    statement = "With a trick against any call, pass a doubtful hand: they cannot march, and may be euchred."
    hint = "How would this hand defend against each suit?"

    def test(self, scene: Scene) -> Advice | None:
        is_upcard_open = scene.round == 1 and scene.place < 4 and not scene.hand.has_stopper
        fits = scene.round and not is_upcard_open and not _open_suits(scene)
        return prefer(scene.passing, scene.calls()) if fits else None

    def argue(self, case: Case) -> Argument | None:
        return argument(
            case.best.line.calls(case.scene.them),
            "You have a sure trick whichever suit they name, so they cannot take all five.",
            both(case),
        )


class StickTheDealer(Principle):
    id, topic, name = "stick-the-dealer", Topic.ROUND_TWO, "Let the dealer be stuck"
    statement = "When the dealer must name a suit, pass a doubtful hand and play for the euchre."
    hint = "What must the dealer do if it comes round?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 2 and not scene.is_dealing and scene.position.rules.stick
        return prefer(scene.passing, scene.calls()) if fits and scene.holding(scene.best_suit).tricks < 3 else None

    def argue(self, case: Case) -> Argument | None:
        passed = case.best.line
        stuck = passed.calls([case.scene.dealer])
        chance, euchred = case.chance(stuck), case.chance(passed.euchred, stuck)
        if chance < 0.25 or euchred < 0.2:
            return None
        text = f"the dealer has to call {often(chance)}, and is euchred {of_those(euchred)}"
        if chance >= 1:
            text = f"the dealer has to call, and is euchred {often(euchred)}"
        return argument(stuck, f"If you pass, {text}.", outlook(case, case.rival))


class CallWithoutStoppers(Principle):
    id, topic, name = "call-without-stoppers", Topic.ROUND_TWO, "Call thin when you stop nothing"
    statement = "With no defence, a thin call costs less than letting them name their suit."
    hint = "What happens if they name trump?"

    def test(self, scene: Scene) -> Advice | None:
        is_last_word = scene.round == 2 or (scene.round == 1 and scene.place == 4)
        fits = is_last_word and len(_open_suits(scene)) >= 2 and scene.holding(scene.best_suit).tricks < 2.5
        return prefer(scene.calls(alone=False), scene.passing) if fits else None

    def argue(self, case: Case) -> Argument | None:
        scene, passed, march = case.scene, case.rival.line, case.rival.choice.theirs.march
        if case.best.choice.ours.euchred < 0.3 or march < 0.1:
            return None
        lone = loners(case.rival.choice).theirs
        return argument(
            passed.calls(scene.them, _open_suits(scene)) & passed.march,
            f"You have no sure trick against {suit_names(_open_suits(scene), 'or')}.",
            f"If you pass, they take all five {often(march)}{f' ({percent(lone)} alone)' * (lone >= WORTH_SAYING)}.",
            outlook(case, case.best),
        )


class StuckDealer(Principle):
    id, topic, name = "stuck-dealer", Topic.ROUND_TWO, "The stuck dealer's best suit"
    statement = (
        "When stuck, count each suit as trump, left bower and side aces included, and name the one with most tricks."
    )
    hint = "Count your hand with each suit as trump."

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(scene.best_suit), scene.calls()) if scene.round == 2 and not scene.passing else None

    def argue(self, case: Case) -> Argument | None:
        return _better_suit(case)


class BestSuit(Principle):
    id, topic, name = "best-suit", Topic.ROUND_TWO, "Name your best suit"
    statement = "Count each suit as trump, left bower and side aces included, and name the one with most tricks."
    hint = "Count your hand with each suit as trump."

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(scene.best_suit), scene.calls()) if scene.round == 2 and scene.passing else None

    def argue(self, case: Case) -> Argument | None:
        return _better_suit(case)


PRINCIPLES = (
    CallNext(),
    ReverseNext(),
    CrossWithStrength(),
    PassWithStoppers(),
    StickTheDealer(),
    CallWithoutStoppers(),
    StuckDealer(),
    BestSuit(),
)
