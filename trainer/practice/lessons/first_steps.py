"""For someone who has never played."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="bowers",
        title="The bowers",
        saying="With both bowers, make it trump.",
        text=(
            "Four people play, and partners face each other: you sit South, with North, against East and West. There "
            "are 24 cards, the nine up to the ace in each suit. The dealer gives five to each player. The four left "
            "over are the kitty, and its top card, the up-card, is turned face up.",
            "A hand is five tricks. In a trick each player lays down one card, and the best card wins it. One suit, "
            "called trump, beats the other three, which are the side suits.",
            "The best trump is the jack, called the right bower, or just the right. Second is the other jack of the "
            "same colour, the left bower, which leaves its own suit and counts as a trump. With hearts as trump the "
            "order is J♥ J♦ A♥ K♥ Q♥ 10♥ 9♥. Side suits run down from the ace.",
            "Bidding chooses trump. It goes clockwise, from first seat, on the dealer's left, to the dealer. In round "
            "one you may pass, or order the up-card's suit as trump. If anyone orders, the dealer picks that card up "
            "and discards one, face down.",
            "If all four pass, the card is turned down. In round two each may pass, or call any other suit. If the "
            "first three pass again, the dealer is stuck, and must call one.",
            "Whoever names trump is the maker, and the other two defend. The maker's side needs three tricks, for one "
            "point. All five, a march, score two. With fewer than three it is euchred, and the defenders score two.",
            "A maker may also go alone, as a loner: the partner sits the hand out, and a march scores four. After "
            "each hand the deal moves one seat to the left. The first side to reach ten points wins the game.",
            "So name trump when you can see three tricks between you and your partner. Both bowers are two of them, "
            "for certain.",
        ),
        where="in round one with both bowers",
        unless="In first seat, look at the other suit of the up-card's colour, which has the same two jacks as its "
        "bowers. You speak first if the card is turned down, so with as many trumps there, passing is {better}.",
        hint="The bowers: find the jacks, and count your trumps in each suit of their colour.",
        is_general=True,
    ),
    Lesson(
        id="winning-tricks",
        title="Winning tricks",
        saying="Last to play, win with the lowest card that will do.",
        text=(
            "Once trump is named, the player on the dealer's left leads: lays down any card, to start the first "
            "trick. If that player is sitting out, the next one leads.",
            "The others play in turn, clockwise, and must follow suit: play a card of the suit led, if they have one. "
            "Remember that the left bower belongs to trump, and not to the suit printed on it.",
            "With none of that suit you are void in it, and may play anything. You can trump in, which is to play a "
            "trump, or throw off a card that you can spare. You never have to trump, or to try to win.",
            "The highest trump wins the trick, or with no trump in it the highest card of the suit led. The winner "
            "leads to the next. Partners count their tricks together.",
            "When you play last you know just what it takes. A nine may win the same trick as a bower, and the bower "
            "can then win another.",
        ),
        where="in which you play last and can beat an opponent's card",
        unless="If your partner is winning the trick already, it is your side's, and letting it go is {better}.",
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
            "trumping in once you are void in a suit.",
            "The dealer's side is the dealer and second seat, who sits opposite. If trump is ordered, that side gets "
            "the up-card. So as dealer, count it among your trumps.",
            "You need not be sure. Passing is no safe harbour, since it lets the other side call its own best suit.",
            "That is the whole game. The other lessons are about playing it well, and each explains the words that it "
            "uses.",
        ),
        where="on the dealer's side with three trumps but not the right",
        unless="First and third seat are against the dealer, and an order from there hands the dealer a trump and a "
        "discard. With the same three, passing is {better}.",
        hint="Counting trumps: how many have you, and which side gets the up-card?",
        is_general=True,
        principles=("three-trumps", "trumps-and-aces"),
        themes=(Theme.MISSED_ORDER,),
    ),
)
