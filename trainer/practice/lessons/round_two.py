"""Naming a suit once the card is turned down."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="call-next",
        title="Calling next",
        saying="When the dealer turns it down, call next from first seat.",
        text=(
            "Next is the other suit of the same colour: diamonds, when a heart is turned down. The two suits of the "
            "other colour are called green.",
            "The jacks of that colour are the bowers in next too. With one of them, the dealer's side had a reason to "
            "take the up-card, and it passed. That proves nothing, but it tilts the odds your way, and two trumps "
            "are enough.",
        ),
        where="in first seat with two or more trumps in next and no green jack",
        unless="With a green jack you may have a call in green, or a good defence to theirs. Not calling next is "
        "{better}.",
        hint="Next: what do the passes say about where the jacks are, and which have you?",
        principles=("call-next",),
        themes=(Theme.MISSED_NEXT,),
    ),
    Lesson(
        id="crossing",
        title="Crossing the suit",
        saying="Never cross the suit from first seat.",
        truth="In first seat with three trumps in a green suit, call it.",
        text=(
            "Crossing is calling a green suit, one of the other colour from the card turned down. The dealer's side "
            "passed on that colour, so its strength may be in the other, and the saying forbids it.",
            "That goes too far. Cards in your hand count for more than a guess at theirs. With three trumps, cross.",
        ),
        where="in first seat with three or more trumps in a green suit",
        unless="With only two trumps, calling next or passing is {better}.",
        hint="Crossing: which colour does the dealer's side hold, and is your own suit long enough not to care?",
        principles=("cross-with-strength",),
        themes=(Theme.WRONG_SUIT,),
    ),
    Lesson(
        id="reverse-next",
        title="Reverse next",
        saying="When your partner turns it down, call the other colour.",
        text=(
            "Your partner, the dealer, had no use for that colour, so look for their help in the other. First seat "
            "has also declined to call next.",
            "From second seat, two trumps in a green suit are enough. Do not leave it to a dealer who may be stuck.",
        ),
        where="in second seat with two or more trumps in a green suit and no bower in next",
        unless="If you hold a jack of the colour turned down, your hand suits next, or defence. Not calling green "
        "is {better}.",
        hint="Reverse next: what does your partner's pass say about their jacks, and which have you?",
        principles=("reverse-next",),
        themes=(Theme.MISSED_CALL,),
    ),
    Lesson(
        id="all-stopped",
        title="Every suit stopped",
        saying="With every suit stopped, pass.",
        text=(
            "A suit is stopped when you are sure of a trick with it as trump: you have the right, the left and "
            "another, or the ace and two more.",
            "With all three suits stopped, nobody can march against you. Whatever they call earns one point at most, "
            "and you may euchre it. A thin call of your own risks two.",
        ),
        where="in round two with every suit stopped and no more than two trumps in any",
        unless="With three trumps in a suit you have a real call, and making it is {better}.",
        hint="Stoppers: how would this hand defend against each suit, and how good is its best call?",
        principles=("pass-with-stoppers", "stick-the-dealer"),
        themes=(Theme.THIN_CALL,),
    ),
    Lesson(
        id="stop-nothing",
        title="Calling with no defence",
        saying="With no jack to defend with, call something.",
        text=(
            "The worse your defence, the less a pass is worth. With no jack and no long suit you are sure of no "
            "trick, and if they name trump they may march, or go alone for four.",
            "So call on two small trumps in your side's colour: next from first seat, green from second. You risk a "
            "euchre, but that costs two points, and their loner costs four.",
        ),
        where="in round two with no jack, and just two trumps in your side's colour",
        unless="With one trump or none in that colour, passing is {better}.",
        hint="No defence: what will they do if you pass, and have you anything to call with?",
        principles=("call-without-stoppers",),
    ),
    Lesson(
        id="stuck-dealer",
        title="The stuck dealer",
        saying="When you are stuck, name your longest suit.",
        text=(
            "If everyone passes twice, the dealer must name a suit. Count your hand three times, once with each suit "
            "as trump, and remember that a jack counts in both suits of its colour.",
            "Length matters most. Between suits of the same length, take the one with the bower, and leave your aces "
            "outside trump, where they can win tricks too.",
        ),
        where="as the stuck dealer",
        unless="When your longest suit has no bower and a shorter one has, naming the bower's suit is {better}.",
        hint="Stuck: count your trumps and your side aces with each suit as trump.",
        principles=("stuck-dealer", "best-suit"),
        themes=(Theme.STUCK_DEALER,),
    ),
)
