"""For someone who has never played."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="bowers",
        title="The bowers",
        saying="With both bowers, make it trump.",
        text=(
            "Four people play, partners facing each other, with 24 cards: the nine up to the ace. Each gets five. A "
            "hand is five tricks of one card from each player, and one suit, called trump, beats the other three.",
            "The best trump is the jack, called the right bower. Second is the other jack of the same colour, the left "
            "bower, which leaves its own suit and counts as a trump. With hearts as trump the order is J♥ J♦ A♥ K♥ Q♥ "
            "10♥ 9♥. Other suits run down from the ace.",
            "The four cards left over are the kitty, and its top card is turned up. From the dealer's left, each "
            "player may pass, or order that suit as trump: the dealer then picks the card up and discards one. If all "
            "four pass it is turned down, and each in turn may call another suit.",
            "The side that makes trump needs three tricks, for one point. All five, a march, score two. With fewer "
            "than three it is euchred, and the others score two. A maker may also go alone, without partner, and then "
            "a march scores four. Ten points win. Both bowers are two sure tricks of the three.",
        ),
        where="in round one with both bowers",
        exception="In first seat, on the dealer's left, pass if you have as many trumps in the other suit of that "
        "colour. The same two jacks are its bowers, and you speak first if the card is turned down.",
        hint="The bowers: find the jacks, and count your trumps in each suit of their colour.",
        is_general=True,
    ),
    Lesson(
        id="winning-tricks",
        title="Winning tricks",
        saying="Last to play, win with the lowest card that will do.",
        text=(
            "The player on the dealer's left leads any card. The others, going clockwise, must follow suit if they "
            "can. Remember that the left bower follows trump, and not the suit printed on it.",
            "If you cannot follow, play anything: a trump, or a card that you can spare. The highest trump wins the "
            "trick, or with no trump in it the highest card of the suit led. The winner leads to the next.",
            "When you play last you know just what it takes. A nine wins the same trick as a bower, and the bower "
            "will win another.",
        ),
        where="in which you play last and can beat an opponent's card",
        exception="Tricks belong to the partnership. If your partner is winning this one already, let it go.",
        hint="Winning cheaply: who has this trick so far, and what is the least that you need to spend?",
        is_general=True,
        principles=("win-cheaply", "take-the-trick"),
        themes=(Theme.FOLLOWING_SUIT,),
    ),
    Lesson(
        id="three-trumps",
        title="Three trumps",
        saying="On the dealer's side, three trumps are a call.",
        text=(
            "There are only seven trumps, so three of them, even small ones, are a large share. They make tricks by "
            "trumping in once you are out of a suit. As dealer, count the up-card among them.",
            "You need not be sure. Passing is no safe harbour, since it often lets the other side call its own best "
            "suit and score.",
        ),
        where="on the dealer's side with three trumps but not the right",
        exception="Against the dealer, the same three are not enough without the right. Ordering hands the dealer a "
        "trump and a discard.",
        hint="Counting trumps: how many have you, and which side gets the up-card?",
        is_general=True,
        principles=("three-trumps", "trumps-and-aces"),
        themes=(Theme.MISSED_ORDER,),
    ),
)
