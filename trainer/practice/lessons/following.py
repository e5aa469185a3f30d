"""Playing to a trick that another has led."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="second-hand-low",
        title="Second hand low",
        saying="Second hand plays low.",
        truth="Second to play to a side suit, take the trick if you can.",
        text=(
            "The saying comes from whist and bridge, where there are thirteen tricks and a high card can wait. Here "
            "there are five, and a side suit has too few cards for four players to follow twice.",
            "When a side suit is led and you can beat the card, or trump it, do. The chance may not come again. Duck "
            "only when your card will win a later trick anyway.",
        ),
        where="second to play to a side suit in the first three tricks, able to beat the lead",
        unless="When trump is led and yours is not the highest left, your partner plays last, and playing low is "
        "{better}.",
        hint="Second hand: if you keep your high card, will it win a later trick?",
        principles=("second-hand-low",),
        themes=(Theme.SECOND_HAND_LOW,),
    ),
    Lesson(
        id="third-hand-high",
        title="Third hand high",
        saying="Third hand plays high.",
        text=(
            "When your partner's lead has been beaten, you are your side's last chance, and an opponent still has to "
            "play.",
            "Put up your best card of the suit. It wins, or it makes the last player pay for the trick.",
        ),
        where="third to play and following suit, able to beat an opponent who is winning",
        unless="When your partner's card is still winning, staying low is {better}. Go over it only if your card "
        "shuts out something that theirs does not.",
        hint="Third hand: what could the last player beat, with and without your high card?",
        principles=("third-hand-high", "play-high-enough"),
        themes=(Theme.THIRD_HAND_HIGH,),
    ),
    Lesson(
        id="partners-ace",
        title="Your partner's ace",
        saying="Do not trump your partner's ace.",
        text=(
            "Two winners on one trick make only one trick. Trust the ace, keep your trump for another, and use the "
            "chance to throw a loser.",
            "If the last player trumps it, they might well have overtrumped you too.",
        ),
        where="in which your partner is winning with the best card of a side suit, and an opponent is still to play",
        unless="A lesser card is another matter. If a higher one is still out, trumping is {better}.",
        hint="Your partner's trick: can the last player beat that card without trumping?",
        principles=("partners-ace", "partners-trick"),
        themes=(Theme.PARTNERS_TRICK,),
    ),
    Lesson(
        id="guard-the-left",
        title="Guarding the left",
        saying="Do not trump with the card that guards your left.",
        text=(
            "The left and one small trump are a sure trick. When the right is led you play the small one, the guard, "
            "and the left is then the best trump.",
            "Trump with the guard, and the left is bare: the right can catch it. So while your partner is winning the "
            "trick, or on defence has still to play and might beat the card led, throw a side card and keep both.",
        ),
        where="with the left and one guard, the right still out, and a side suit led that you could trump",
        unless="When the trick is otherwise theirs, trumping with the guard is {better}. The left may still make "
        "another.",
        hint="The guarded left: where is the right, and what will each of your trumps win?",
        principles=("guard-the-left",),
        themes=(Theme.UNGUARDED_LEFT,),
    ),
    Lesson(
        id="trump-high",
        title="Sending a boy",
        saying="Never send a boy to do a man's job: ahead of the maker, trump with your highest.",
        truth="Ahead of the maker, trump with the small one and keep your bower.",
        text=(
            "The fear is that the maker will overtrump a small one. But the maker may have to follow suit, and then "
            "the boy does the job.",
            "A bower can win a later trick by itself. Spend it here, and you have turned two chances into one.",
        ),
        where="on defence, able to trump ahead of the maker with a bower or a smaller trump",
        unless="With no bower there is less to lose, and a high trump may force one out. Trumping high is {better}.",
        hint="How high to trump: must the maker follow suit, and would your high trump win later anyway?",
        principles=("trump-high",),
        themes=(Theme.TRUMPING_IN,),
    ),
    Lesson(
        id="overtrump",
        title="Overtrumping",
        saying="When they trump and you can go higher, do.",
        text=(
            "Their trump is spent either way. Go over it, and it has won nothing, while yours takes a trick that it "
            "might never have made.",
            "A middling trump that you keep may fall when trumps are drawn.",
        ),
        where="in which an opponent has trumped and you can overtrump",
        unless="The highest trump left wins a trick whenever you like. If it would take that one, and you have no "
        "side winner to lead, throwing a loser is {better}.",
        hint="Overtrumping: will your trump win a trick anyway, and what would you lead next?",
        principles=("no-overtrump",),
    ),
    Lesson(
        id="throw-off",
        title="Throwing off",
        saying="With a trump in hand, throw off to make a void.",
        text=(
            "A trick that you are not going to win is a free discard. Use it as the dealer does: throw your only card "
            "of a suit, so that you can trump when it is led.",
            "Give up a lone king or queen for it.",
        ),
        where="throwing off with a trump, a lone side card below the ace, and two or more of another suit",
        unless="If the lone card is an ace, keeping it and throwing from the longer suit is {better}.",
        hint="Throwing off: how will your trump win a trick, and which side card can win one?",
        principles=("throw-for-void", "keep-winners", "keep-the-guard", "keep-the-pair"),
        themes=(Theme.THROWING_OFF,),
    ),
)
