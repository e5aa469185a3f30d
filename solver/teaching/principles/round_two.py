"""Which suit to name once the up-card is turned down, if any."""

from solver.teaching.principles.principle import Advice, Principle, Topic, prefer
from solver.teaching.scene import Scene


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


class ReverseNext(Principle):
    id, topic, name = "reverse-next", Topic.ROUND_TWO, "Reverse next"
    statement = "When your partner turns a card down, call the other colour: that is where your partner's jacks are."
    hint = "What does your partner's pass say about their hand?"

    def test(self, scene: Scene) -> Advice | None:
        suits = [suit for suit in scene.greens if scene.holding(suit).trumps]
        fits = scene.round == 2 and scene.place == 2 and suits
        return prefer(scene.calls(*suits), [*scene.passing, *scene.calls(scene.next)]) if fits else None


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


class PassWithStoppers(Principle):
    id, topic, name = "pass-with-stoppers", Topic.ROUND_TWO, "Pass with every suit stopped"
    statement = "With a trick against any call, pass a doubtful hand: they cannot march, and may be euchred."
    hint = "How would this hand defend against each suit?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round and all(scene.holding(suit).has_stopper for suit in scene.later_suits)
        return prefer(scene.passing, scene.calls()) if fits else None


class StickTheDealer(Principle):
    id, topic, name = "stick-the-dealer", Topic.ROUND_TWO, "Let the dealer be stuck"
    statement = "When the dealer must name a suit, pass a doubtful hand and play for the euchre."
    hint = "What must the dealer do if it comes round?"

    def test(self, scene: Scene) -> Advice | None:
        fits = scene.round == 2 and not scene.is_dealing and scene.position.rules.stick
        return prefer(scene.passing, scene.calls()) if fits and scene.holding(scene.best_suit).tricks < 3 else None


class CallWithoutStoppers(Principle):
    id, topic, name = "call-without-stoppers", Topic.ROUND_TWO, "Call thin when you stop nothing"
    statement = "With no defence, a thin call costs less than letting them name their suit."
    hint = "What happens if they name trump?"

    def test(self, scene: Scene) -> Advice | None:
        open_suits = [suit for suit in scene.later_suits if not scene.holding(suit).has_stopper]
        is_last_word = scene.round == 2 or (scene.round == 1 and scene.place == 4)
        fits = is_last_word and len(open_suits) >= 2 and scene.holding(scene.best_suit).tricks < 2.5
        return prefer(scene.calls(alone=False), scene.passing) if fits else None


class StuckDealer(Principle):
    id, topic, name = "stuck-dealer", Topic.ROUND_TWO, "The stuck dealer's best suit"
    statement = (
        "When stuck, count each suit as trump, left bower and side aces included, and name the one with most tricks."
    )
    hint = "Count your hand with each suit as trump."

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(scene.best_suit), scene.calls()) if scene.round == 2 and not scene.passing else None


class BestSuit(Principle):
    id, topic, name = "best-suit", Topic.ROUND_TWO, "Name your best suit"
    statement = "Count each suit as trump, left bower and side aces included, and name the one with most tricks."
    hint = "Count your hand with each suit as trump."

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.calls(scene.best_suit), scene.calls()) if scene.round == 2 and scene.passing else None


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
