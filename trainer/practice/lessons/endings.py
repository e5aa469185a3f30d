"""The last tricks."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="loser-last",
        title="Playing a loner",
        saying="Alone, lead your winners first and your loser last.",
        text=(
            "While you lead trumps and aces, the defenders have to throw cards away, and they cannot see which suit "
            "you have kept.",
            "By the last trick, the card that beats your loser may be gone. Lead it early, and nobody has had to let "
            "that card go.",
        ),
        where="on lead as a loner after the first trick, with a trump, a side loser and no trick lost",
        unless="Once you have lost a trick the march is gone, and you play for three. Giving up the loser while you "
        "still have a trump is {better}.",
        hint="The order of a loner's cards: are you playing for five tricks, or for three?",
        principles=("loser-last",),
        themes=(Theme.PLAYING_ALONE,),
    ),
    Lesson(
        id="boss-trump",
        title="The boss trump",
        saying="Cash the boss trump before your side winner.",
        text=(
            "The boss is the highest card left in a suit. Keep count of the seven trumps, and you will know when "
            "yours has become it.",
            "Lead it first. It draws the trump that would have taken your ace, and you keep the lead.",
        ),
        where="on lead to trick three or four with the boss trump and a side winner, and a trump still out",
        unless="The boss will win whenever you play it, and leading it may only take out your partner's trump. With "
        "no side winner to follow, keeping it is {better}.",
        hint="The boss trump: which trumps are still out, and what will you lead after this?",
        principles=("cash-boss-trump",),
    ),
    Lesson(
        id="end-play",
        title="Needing one more trick",
        saying="Needing one of the last two tricks, lead the side card and keep your trump.",
        text=(
            "Lead your last trump into a higher one, and you may lose both tricks.",
            "Lead the side card instead. It may win, or your partner may. If an opponent has to trump it, that may be "
            "the very trump that you feared, and yours takes the last trick.",
        ),
        where="on lead to trick four for the makers, with two tricks won, one trump and one side card",
        unless="With three tricks won you are playing for the march, and leading the trump is {better}.",
        hint="The last two tricks: how many of them does your side need?",
        principles=("end-play",),
    ),
    Lesson(
        id="duck-at-four",
        title="Ducking for the euchre",
        saying="Needing the last two tricks with the boss trump and a side card, think of ducking.",
        text=(
            "You have one trick and need both of the rest. The highest trump left wins one whenever you like, so your "
            "partner has to win the other.",
            "Trump the maker's card now, and you must lead your side card to the last trick. Throw it instead: your "
            "partner, still to play, has a chance at this trick, and your trump takes the last.",
            "First ask whether your partner can still beat that card, and whether your own side card would win the "
            "last trick anyway.",
        ),
        is_toss_up=True,
        where="on defence at trick four with one trick won and the boss trump, the maker winning with a card that "
        "your partner might beat",
        unless="If the maker's card is the best of its suit, or your own trump is not sure of the last trick, "
        "trumping in is {better}.",
        hint="Trick four: you need both tricks, so which of them can your partner win?",
        principles=("duck-fourth",),
    ),
    Lesson(
        id="which-ace",
        title="Which winner to keep",
        saying="With two winners and room for one, keep the suit that has not been led.",
        text=(
            "The maker leads to trick four, you cannot follow, and you must throw one of two good cards. Ask what the "
            "maker's last card can be.",
            "Few cards are left of a suit already played, and the maker has none of a suit that they trumped.",
        ),
        where="on defence at trick four, throwing one of two side winners, of which one's suit has been led",
        unless="If the card in the fresh suit is not a winner, throwing it and keeping the other is {better}.",
        hint="The last card: go back over the tricks. Which suit can the maker still hold?",
        principles=("which-ace",),
    ),
)
