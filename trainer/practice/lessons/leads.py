"""What to lead."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="draw-trump",
        title="Drawing trump",
        saying="When you called it, lead trump.",
        text=(
            "Each round of trumps can take two of theirs for one of yours. Once theirs are gone, your side's aces "
            "cannot be trumped, and even a small card of a long suit may win.",
            "Left alone, their small trumps make tricks by trumping your winners.",
        ),
        where="as maker on the opening lead, with three trumps, or two and a side ace",
        unless="With two trumps and no ace, you have nothing to protect. Keeping them for trumping in is {better}.",
        hint="Drawing trump: have you side winners to protect, and trumps to spare?",
        principles=("draw-trump", "save-trumps", "top-trump", "low-trump"),
        themes=(Theme.TRUMP_LEAD,),
    ),
    Lesson(
        id="partners-call",
        title="Leading to your partner's call",
        saying="When your partner calls, lead your bower.",
        text=(
            "Your partner has trumps, but cannot tell where the missing bower is. Leading it draws the other side's "
            "trumps, and shows your partner that theirs are good.",
            "Kept back, it may fall on the same trick as your partner's best trump.",
        ),
        where="on an early lead to your partner's call with a bower, before trump has been led",
        unless="With only small trumps, keeping them for trumping in is {better}.",
        hint="Your partner's call: what does the maker need from you, and what else could your trump do?",
        principles=("trump-to-partner",),
    ),
    Lesson(
        id="no-trump-on-defence",
        title="No trump on defence",
        saying="Do not lead trump when they called it.",
        text=(
            "The makers want trumps drawn. Lead one and you do their work, and take out your partner's trump along "
            "with your own.",
            "The defence makes its tricks with aces, and by trumping in before the maker has had the lead.",
        ),
        where="on defence, leading to one of the first two tricks with a trump in hand",
        unless="With two side aces to protect, a trump lead is {better}.",
        hint="Trump on defence: which side gains when trumps are gone?",
        principles=("no-trump-on-defence", "attack-trumps"),
    ),
    Lesson(
        id="lead-an-ace",
        title="Aces on defence",
        saying="On defence, lead an ace while you can.",
        text=(
            "A side suit has only five or six cards, too few for four players to follow twice. You may not have the "
            "lead again, and an ace that is never played to its own suit wins nothing.",
            "If the maker trumps it, that is one trump fewer to draw yours with.",
        ),
        where="on defence, leading to one of the first three tricks with a side ace",
        unless="With the highest trump left, or three trumps, you can get the lead back. Holding the ace until their "
        "trumps are gone is {better}.",
        hint="Cashing an ace: will you have the lead again, and will it be safer then?",
        principles=("single-ace", "green-before-next", "cash-winner"),
        themes=(Theme.SIDE_LEAD,),
    ),
    Lesson(
        id="next-against-loner",
        title="Next against a loner",
        saying="Against a loner, lead next.",
        text=(
            "One trick stops the march and saves three points. With nothing yourself, your best hope is that your "
            "partner can trump the first lead.",
            "Next, the other suit of trump's colour, has lost its jack and has only five cards. The more of them you "
            "hold, the fewer are left for your partner, who must be void to trump.",
        ),
        where="on the opening lead against a loner with no side ace, and two or more cards of next",
        unless="With two aces of your own in the other suits, leading one of them is {better}.",
        hint="Leading against a loner: where is your side's one trick to come from?",
        principles=("next-against-loner", "green-against-loner", "partners-void"),
    ),
    Lesson(
        id="ace-against-loner",
        title="Aces against a loner",
        saying="Against a loner, do not lead your only ace.",
        text=(
            "If the loner has a loser in your ace's suit, it will come out on the last trick, and you will be "
            "waiting. The ace does not need leading.",
            "Lead another side suit, and give your partner a chance to win or trump it. That is two chances instead "
            "of one.",
        ),
        where="on the opening lead against a loner with one side ace",
        unless="With two aces you would have to throw one at trick four, and might keep the wrong one. Leading one is "
        "{better}.",
        hint="Aces against a loner: think ahead to the last two tricks.",
        principles=("hold-lone-ace", "one-of-two-aces"),
        themes=(Theme.LONER_DEFENCE,),
    ),
)
