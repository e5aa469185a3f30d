"""Going alone, and bidding to the score."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="go-alone",
        title="Going alone",
        saying="With the right, two more trumps and an ace, go alone.",
        text=(
            "A lone march scores four instead of two, and three or four tricks still score one. So you need not be "
            "sure of all five. Ask only how much your partner would add.",
            "A hand this good can take three tricks by itself. A fourth trump will do in place of the ace, and the "
            "fewer your suits the better.",
        ),
        where="with the right and either two more trumps and an ace, or three more trumps",
        unless="In third seat in round one, the dealer takes a trump, and with your partner out an opponent has the "
        "opening lead. There, not going alone is {better}.",
        hint="Alone or not: which of your losers could your partner cover, and who leads?",
        counts_points=True,
        principles=("go-alone", "lead-is-a-trick", "take-partner"),
        themes=(Theme.MISSED_LONER, Theme.THIN_LONER),
    ),
    Lesson(
        id="loner-needs-right",
        title="Alone without the right",
        saying="Never go alone without the right.",
        truth="With the left and three more trumps, go alone.",
        text=(
            "When you go alone, only ten of the cards that you cannot see are against you. The rest are in your "
            "partner's hand or the kitty, so the right may well be out of play.",
            "If an opponent has it, you lose a trick to it and can still score a point, as you would have with your "
            "partner. With the left and three more trumps, go alone.",
        ),
        where="with the left and three or more other trumps",
        unless="With only three trumps headed by the left, not going alone is {better}.",
        hint="A loner without the right: if an opponent has it, do you still take three tricks?",
        counts_points=True,
    ),
    Lesson(
        id="loner-at-eight",
        title="Loners at 8 and 9",
        saying="At 8 or 9 points, take your partner along.",
        text=(
            "The game ends at ten, and points beyond it are worth nothing. At 9 any call that makes wins. At 8 a "
            "march with your partner wins just as a lone one does.",
            "Going alone then adds risk and no reward, however good the hand.",
        ),
        where="with a hand fit for a loner, at 8 or 9",
        unless="At 6 or 7 a lone march wins the game, and two points do not. Going alone is {better}.",
        hint="The score: how many points do you need?",
        counts_points=True,
        principles=("no-loner-at-nine", "loner-at-eight"),
        themes=(Theme.LATE_SCORE,),
    ),
    Lesson(
        id="press",
        title="Pressing from behind",
        saying="When they are nearly out and you are far behind, try the thin loner.",
        text=(
            "With the other side on 8 or 9, you will not catch up a point at a time: they need only one good hand.",
            "Four points can turn the game, and you have little left to lose. Three trumps with the left and a side "
            "ace are then enough to go alone.",
        ),
        where="with three trumps headed by the left and a side ace, on 6 or fewer against 8 or 9",
        unless="Earlier in the game a euchre matters more, and not going alone with the same hand is {better}.",
        hint="The score: what would one point do for you, and what would four?",
        counts_points=True,
        principles=("press-when-behind",),
    ),
    Lesson(
        id="donate",
        title="Donating",
        saying="Leading 9-6 or 9-7 in first seat, order it up if you cannot stop a loner.",
        text=(
            "At this score, only a lone march loses you the game on this hand. If you order, they cannot go alone.",
            "You expect to be euchred: that is the donation. It leaves you at 9-8 or 9-9 with the deal, and so with "
            "the up-card on your side.",
        ),
        where="in first seat at 9-6 or 9-7 with no bower, at most two trumps and at most one side ace",
        unless="With a bower or two side aces you may stop a loner yourself, and passing is {better}. The right, or "
        "the left with a guard, is a sure stopper.",
        hint="Donating: what could lose you the game on this hand, and could you stop it?",
        counts_points=True,
        principles=("donate", "stopper"),
        themes=(Theme.DONATION,),
    ),
    Lesson(
        id="donate-early",
        title="Donating too soon",
        saying="Whenever you are ahead with no defence, donate.",
        truth="Short of 9 points, do not donate.",
        text=(
            "Players who learn to donate tend to overdo it. A donation gives away two points to guard against a loner "
            "that they may not have. It also throws away the hands on which your partner would have scored.",
            "It pays when one point on your own deal will finish the game, and a loner would win it for them. Short "
            "of 9, pass and defend.",
        ),
        where="in first seat, ahead on 6, 7 or 8, with no bower and at most one trump",
        unless="At 9, donating is {better}. It is meant for when they have 6 or 7.",
        hint="Donating: after giving them two points, how far would you still have to go?",
        counts_points=True,
    ),
)
