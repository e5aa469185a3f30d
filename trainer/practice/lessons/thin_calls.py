"""Calls that players pass up, and loners that they should."""

from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="light-assist",
        title="The light assist",
        saying="In second seat, order your partner up with any two trumps.",
        text=(
            "Your two trumps and the up-card make three for your side, before your partner's own are counted. Your "
            "partner also gets a discard, to make a void.",
            "The gain is small, and comes as much from what you prevent. If the card is turned down, first seat "
            "chooses trump, and you have little to defend with.",
        ),
        where="in second seat with two trumps, short of the right and a side ace, and with no green jack",
        unless="A green jack, one of the other colour, gives you a defence or a call in round two. With one, passing "
        "is {better}.",
        hint="Two trumps in second seat: what happens if the card is turned down, and have you a jack for it?",
    ),
    Lesson(
        id="right-in-round-two",
        title="Right plus one in round two",
        saying="In round two, call with the right and one more trump.",
        text=(
            "The right is a sure trick, and the small trump can make another by trumping in. No up-card goes to the "
            "dealer now, so it takes less than it did in round one.",
            "Look at every jack in your hand: each is the right bower of its own suit. If you pass, the other side "
            "may name a suit that you cannot stop.",
        ),
        where="in round two with the right and one more trump, no longer suit, and a suit not stopped",
        unless="With every suit stopped you have nothing to fear from their call, and passing is {better}.",
        hint="Round two: which suit does each of your jacks head, and what could they call if you pass?",
    ),
    Lesson(
        id="third-seat-next",
        title="Next from third seat",
        saying="In third seat too, call next with two trumps.",
        text=(
            "The dealer has turned that colour down, and is about to be stuck. If you pass, the dealer names a suit, "
            "and it may be a green one that you cannot stop.",
            "Your partner's pass is no warning. First seat also passes with a good defence, and those cards will help "
            "you.",
        ),
        where="in third seat in round two with three trumps in next, or two and no green jack",
        unless="With only two trumps and a green jack, you can defend against the stuck dealer. Not calling next is "
        "{better}.",
        hint="Third seat in round two: what will the stuck dealer name, and could you stop it?",
    ),
    Lesson(
        id="bare-right-next",
        title="Next on the bare right",
        saying="In first seat, call next with its right bower as your only trump.",
        text=(
            "You have one sure trick, and the lead. The dealer's side has passed on this colour, so look to your "
            "partner for the rest.",
            "The call is also a block. With no green jack you cannot stop either green suit, and second seat speaks "
            "straight after you.",
        ),
        where="in first seat in round two with the right as the only card in next, no green jack and no three-card "
        "green suit",
        unless="With a green jack you can afford to hear what they call, and not calling next is {better}.",
        hint="One card in next: how good is it, and what could you stop if you pass?",
    ),
    Lesson(
        id="take-partner",
        title="Taking your partner",
        saying="With three trumps and no side ace, take your partner along.",
        text=(
            "A loner gains only by taking all five tricks. Three trumps leave you two side cards, and with no ace, "
            "either can lose.",
            "Your partner can win those tricks, for a march or to save a euchre. A bower or even both do not change "
            "that.",
        ),
        where="with three trumps headed by a bower, and no side ace",
        unless="With both bowers and your two side cards in one suit, you can draw trumps and then run that suit. "
        "Going alone is {better}.",
        hint="Alone or not: who is to win your two side cards' tricks?",
        counts_points=True,
    ),
)
