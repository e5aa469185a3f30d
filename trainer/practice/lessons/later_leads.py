"""Leads when trumps are short, or have been led already."""

from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="cash-a-winner",
        title="Cashing a winner",
        saying="Short of trumps, lead the best card left in a side suit.",
        text=(
            "Once the ace of a suit is gone, its king is the boss: the highest card left. Watch for your kings and "
            "queens to be promoted.",
            "With no trumps to speak of, you may never lead again. Lead the boss now. It wins, or it costs them a "
            "trump, while a small card hands them the trick for nothing.",
        ),
        where="on lead to the first three tricks with a side winner, and at most one trump, which is not the boss",
        unless="On the makers' side with two trumps or the boss trump, leading trump first, so that the winner cannot "
        "be trumped, is {better}.",
        hint="Side winners: which of your cards is the highest left in its suit, and will you lead again?",
        is_general=True,
    ),
    Lesson(
        id="stop-drawing",
        title="When to stop drawing trump",
        saying="As maker, do not lead your last trumps into a higher one.",
        text=(
            "Drawing trump is for getting theirs out. Before you lead one, ask whether a higher one is still out, and "
            "what you will have left. After a thin call, that question comes at the very first trick.",
            "Led into a higher one, your trump loses, and may pull your partner's with it. Lead a side card, and keep "
            "the trump for trumping in.",
        ),
        where="as maker on lead to the first three tricks without the boss trump, holding one trump, or two after a "
        "round of them",
        unless="Later in the hand, with the boss trump and another trump or a side winner to follow it, leading the "
        "boss is {better}.",
        hint="Trump again: is yours the highest left, and what will you hold afterwards?",
    ),
    Lesson(
        id="one-round",
        title="One round for your partner",
        saying="Once trump has been led, do not lead your last one to your partner's call.",
        text=(
            "The first round of trumps did the maker a service. A second takes one from each of you, and the "
            "defenders may have none left to lose.",
            "Apart, your trump and your partner's can win two tricks. Lead a side card, and wait to trump in.",
        ),
        where="as the maker's partner, on lead to trick two or three with one trump, after trump has been led",
        unless="With two trumps you can lead one and keep one, and a trump lead is {better}.",
        hint="Your partner's call, after a round of trumps: whose trumps would another round take?",
    ),
    Lesson(
        id="long-against-loner",
        title="Your long suit against a loner",
        saying="Against a loner, with no ace and little in next, lead your longest suit.",
        text=(
            "With no ace, your side's best hope is that your partner is void in the suit that you lead, and can trump "
            "it.",
            "Count the cards that you cannot see in each suit. The more of a suit you hold, the fewer your partner "
            "can have. A lone king or queen is better kept, in case it stops the last trick.",
        ),
        where="on the opening lead against a loner with no side ace, and two cards more in a green suit than in next",
        unless="Next has a card fewer to begin with. When it is as long as your green suit, or one short, leading "
        "next is {better}.",
        hint="Leading against a loner: in which suit are the fewest cards unseen?",
    ),
)
