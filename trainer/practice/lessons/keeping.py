"""Which cards to spend, and which to keep for later."""

from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="trump-led",
        title="When trump is led",
        saying="Second to a trump lead, play the boss trump if you have it.",
        text=(
            "The boss wins a trick whenever you play it, but now it also beats the trump that they led, and gives you "
            "the lead.",
            "Play low, and they may win this trick cheaply, and draw your partner's trump as well.",
        ),
        where="second to play to a trump lead, with the boss trump and a lower one",
        unless="When your best trump is not the boss, the next player may beat it, and your partner plays last. "
        "Playing low is {better}.",
        hint="Trump led: is yours the highest left, and who is still to play?",
    ),
    Lesson(
        id="keep-winners",
        title="Throwing off with no trump",
        saying="With no trump, throw your low cards and keep each suit's best.",
        text=(
            "A void is worth nothing once you have no trump. All that you can still do is to win a trick in a side "
            "suit.",
            "So for each suit, count the higher cards that you have not seen. Keep a card with none or one above it, "
            "even if it stands alone, and throw from the rest.",
        ),
        where="throwing off to the first three tricks with no trump, and a card that is first or second among those "
        "left in its suit",
        unless="If the maker, or against your own call both defenders, cannot hold that suit, the card may never be "
        "needed. Throwing it is {better}.",
        hint="Throwing off with no trump: which of your cards could win a trick, and who could lead its suit?",
    ),
    Lesson(
        id="last-card",
        title="The last card",
        saying="At trick four, keep the card with fewer higher ones still out.",
        text=(
            "You cannot follow, you have no trump, and one of your two cards must go. The other has one job: to win "
            "the last trick.",
            "Go by what has been played, and not by the face of the card. A queen whose ace and king are gone is "
            "better than a king whose ace is still out.",
        ),
        where="throwing off at trick four with no trump, and two suits of which one card is nearer the top",
        unless="If the maker, or against your own call both defenders, cannot hold its suit, throwing the better card "
        "is {better}.",
        hint="Two cards left: what is still out above each, and which suit can be led last?",
    ),
)
