"""Ordering up, and picking up."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="right-plus-one",
        title="Right plus one",
        saying="As dealer, pick up if it leaves you the right and one more trump.",
        text=(
            "The right is a sure trick. Your discard can leave you void in a suit, so the small trump can make a "
            "second by trumping in. Look to your partner for the third.",
            "If you turn the card down, the player on your left has first choice of the other suits.",
        ),
        where="in which the dealer would have the right and one small trump",
        unless="Two trumps with no bower are another matter, and need aces to go with them. Passing is {better}.",
        hint="The dealer's two trumps: with the up-card in your hand, how many tricks are sure?",
        principles=("right-plus-one",),
    ),
    Lesson(
        id="turn-down-a-bower",
        title="Turning down a bower",
        saying="Turn down a bower, lose for an hour.",
        truth="When the jack would be your only trump, turn it down.",
        text=(
            "Everyone has heard it, but the right on its own is one trick, and you need three. With no second trump "
            "you cannot trump in and still keep control, and there are two opponents to hold the other six trumps "
            "against your one partner.",
            "Turn it down, and take your chances on defence.",
        ),
        where="in which the jack would be the dealer's only trump",
        unless="With one more trump in your hand, picking it up is {better}.",
        hint="A jack turned up: how many trumps would you have beside it?",
        principles=("take-the-bower",),
    ),
    Lesson(
        id="assist",
        title="Assisting the dealer",
        saying="In second seat, order your partner up with the right, another trump and an ace.",
        text=(
            "Second seat is the dealer's partner. The up-card goes to your side, so you know of three trumps between "
            "you, and your partner gets a discard as well.",
            "Do not wait for the dealer to act. Your partner cannot see your right, and without it may not have "
            "enough to pick up.",
        ),
        where="in second seat with the right, one more trump and a side ace",
        unless="Without the right, passing is {better}. It leaves your partner free to go alone, which your order "
        "would prevent.",
        hint="Assisting: will your partner pick it up without you, and might they go alone?",
        principles=("assist", "leave-the-loner"),
    ),
    Lesson(
        id="count-on-partner",
        title="Counting on your partner",
        saying="With two tricks, order it up: count on your partner for one.",
        truth="Against the dealer, pass with just the right, a small trump and an ace.",
        text=(
            "The right, a small trump and an ace look like two tricks and a bit. Against the dealer they are less. "
            "The dealer takes a trump and throws a card, and so may trump your ace or overtrump you.",
            "The same hand defends well. Pass, and if they call you have a chance of two points for a euchre.",
        ),
        where="against the dealer with the right, one more trump and one side ace",
        unless="On the dealer's side the up-card is yours, and ordering with the same hand is {better}.",
        hint="Two tricks in hand: which side gets the up-card, and what is the hand worth on defence?",
        principles=("count-on-partner", "count-your-tricks", "pass-to-euchre"),
        themes=(Theme.THIN_ORDER,),
    ),
    Lesson(
        id="bower-up",
        title="What the up-card gives the dealer",
        saying="Do not order a bower into the dealer's hand.",
        text=(
            "Ordering from first or third seat gives the other side the up-card. When it is the jack, that is a sure "
            "trick for them and one fewer for you.",
            "And you need not order to play in that suit. Dealers like to pick up a jack, and then your three trumps "
            "may euchre them, for two points instead of one.",
        ),
        where="against the dealer with three trumps and the jack turned up",
        unless="With four trumps or more you can afford to give the right away, and ordering is {better}.",
        hint="The up-card: who gets it, and what happens if you leave it to the dealer?",
        principles=("upcard-to-dealer",),
    ),
    Lesson(
        id="third-seat",
        title="Third seat",
        saying="Third seat needs more than three trumps.",
        text=(
            "Third seat is a hard place to order from. The dealer gains a trump. Your partner has passed, has the "
            "opening lead, and may have no trump to lead to you.",
            "Your partner may also be waiting to call in round two. If the dealer picks up instead, your trumps are "
            "well placed for a euchre.",
        ),
        where="in third seat with three trumps but not the right",
        unless="When one of the three is the right, ordering is {better}.",
        hint="Third seat: how good are your trumps, and what did your partner's pass tell you?",
        principles=("third-seat",),
    ),
    Lesson(
        id="wait-for-next",
        title="Waiting in first seat",
        saying="In first seat, pass a fair hand if you can call next.",
        text=(
            "Next is the other suit of the up-card's colour. First seat speaks first in round two, so a pass there "
            "gives up little.",
            "You win both ways. If the dealer picks up, you defend with three trumps. If the card is turned down, you "
            "call next, and the dealer has gained no trump.",
        ),
        where="in first seat with three trumps, and two or more in next (three, if you have the right)",
        unless="With four trumps, or with the right and only two cards in next, waiting gives up a good call for a "
        "worse one. Ordering is {better}.",
        hint="Waiting: what would you do in round two, and is it as good as what you have now?",
        principles=("wait-for-next", "better-suit"),
        themes=(Theme.MISSED_WAIT,),
    ),
)
