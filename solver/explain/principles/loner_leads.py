"""What to lead against a loner."""

from solver.explain.comparison import Argument, Comparison, after
from solver.explain.principles.principle import Advice, Principle, Topic, prefer
from solver.explain.scene import Scene


def _opens(scene: Scene) -> bool:
    return scene.is_leading and scene.trick == 1 and scene.is_defending and scene.is_alone


class OneOfTwoAces(Principle):
    id, topic, name = "one-of-two-aces", Topic.LEADS, "Lead one of two aces"
    statement = "Against a loner, lead an ace if you have two, or you may have to choose between them at the end."
    hint = "Think ahead to the last two tricks."

    def test(self, scene: Scene) -> Advice | None:
        return prefer(scene.hand.aces, scene.cards) if _opens(scene) and len(scene.hand.aces) >= 2 else None

    def argue(self, case: Comparison) -> Argument | None:
        return after(
            "You cannot keep both aces to the last trick.",
            case.first_sound(
                case.gains("one of your aces takes a trick", lambda line: line.wins(*case.scene.hand.aces)),
                case.spent(),
            ),
        )


class HoldLoneAce(Principle):
    id, topic, name = "hold-lone-ace", Topic.LEADS, "Hold a lone ace"
    statement = "Against a loner, keep your only ace for the last trick, and lead another suit for your partner to win."
    hint = "Think ahead to the last trick."

    def test(self, scene: Scene) -> Advice | None:
        fits = _opens(scene) and len(scene.hand.aces) == 1
        return (
            prefer(
                [c for c in scene.hand.side if scene.suit_of(c) != scene.suit_of(scene.hand.aces[0])], scene.hand.aces
            )
            if fits
            else None
        )

    def argue(self, case: Comparison) -> Argument | None:
        kept = after(f"You still have {case.rival.label} for the last trick.", case.partner_ruffs())
        return case.first_sound(case.covered(), case.saved(), kept)


class NextAgainstLoner(Principle):
    id, topic, name = "next-against-loner", Topic.LEADS, "Lead next against a loner"
    statement = "Next is the short suit, and the one that a dealer discards, so your partner is likeliest to trump it."
    hint = "Which suit might your partner be out of?"

    def test(self, scene: Scene) -> Advice | None:
        return (
            prefer(scene.hand.suit(scene.next), scene.hand.side)
            if _opens(scene) and scene.partner == scene.dealer
            else None
        )

    def argue(self, case: Comparison) -> Argument | None:
        return (
            after("Your partner discarded knowing of the loner.", case.partner_ruffs())
            if case.scene.position.is_picked_up
            else case.partner_ruffs()
        )


class GreenAgainstLoner(Principle):
    id, topic, name = "green-against-loner", Topic.LEADS, "Lead green against a loner"
    statement = "Unless your partner dealt, lead a green suit: the loner is likeliest to be out of next."
    hint = "Which suit might the loner still hold?"

    def test(self, scene: Scene) -> Advice | None:
        greens = [card for card in scene.hand.side if scene.suit_of(card) != scene.next]
        return prefer(greens, scene.hand.suit(scene.next)) if _opens(scene) and scene.partner != scene.dealer else None

    def argue(self, case: Comparison) -> Argument | None:
        return case.trumped()


PRINCIPLES = (OneOfTwoAces(), HoldLoneAce(), NextAgainstLoner(), GreenAgainstLoner())
