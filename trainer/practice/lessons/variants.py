"""The other euchres. Each lesson is measured and drilled under its own rules."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="joker",
        title="What the joker changes",
        saying="Without the joker, the right, two small trumps and an ace need your partner.",
        text=(
            "The British game adds a joker, the Benny. It is the top trump, whatever the suit, and you must follow a "
            "trump lead with it as with any other. With hearts as trump the order is Joker J♥ J♦ A♥ K♥ Q♥ 10♥ 9♥.",
            "So there are eight trumps, and each of the old seven moves down a place. The right is no longer a sure "
            "trick: it needs a guard, as the left did. The left needs two.",
            "If the joker is turned up there is no bidding. The dealer names trump before looking, and takes it. "
            "Otherwise the dealer's partner may order only alone, and eight passes throw the hand in.",
            "After a call, the maker's partner may take over and play alone, and a defender may defend alone, for "
            "four points if the makers are euchred. The player on a loner's left leads. The game is to 11.",
            "In the standard game the right, two more trumps and an ace make a loner. Here an opponent who holds the "
            "joker stops the march. And if your partner holds it, going alone puts it out of play.",
        ),
        asides=(
            (
                "joker-can-wait",
                "The joker wins a trick whoever names trump. As dealer with no other trump, turn the up-card down.",
                "as dealer with the joker and no other trump",
            ),
        ),
        where="in the British game with the right, two trumps below the bowers, and one side ace",
        unless="When your three trumps are the joker, the right and another, you have the top two again. Going alone "
        "is {better}.",
        hint="Alone or not: which is the top trump in this game, and who may have it?",
        counts_points=True,
        themes=(Theme.TURNED_JOKER, Theme.UNGUARDED_BOWER, Theme.TAKING_OVER),
    ),
    Lesson(
        id="no-trump",
        title="No trump",
        saying="In first seat, call no trump with two aces.",
        text=(
            "Some tables let you call no trump in round two, with your partner or alone. The scoring is the same. "
            "There are no bowers: each suit runs A K Q J 10 9, and the highest card of the suit led wins.",
            "Nothing can be trumped, so an ace that you lead is a sure trick, and so is a king behind it. But a void "
            "is no help, and an ace wins nothing if its suit is never led.",
            "That is why the lead matters. From first seat you can cash your winners at once. From any other, an "
            "opponent may run a long suit while you throw them away.",
        ),
        asides=(
            (
                "no-trump-on-three-aces",
                "With three aces, call no trump even without the lead.",
                "in the later seats with three aces or more, and no suit of three trumps headed by a bower",
            ),
        ),
        where="in first seat in round two with two aces or more, and no suit of three trumps headed by a bower",
        unless="In second seat with just two aces, or in first seat with three trumps headed by a bower in a suit that "
        "you may name, not calling no trump is {better}.",
        hint="No trump or not: how many tricks can you cash at once, and how many would you take with a suit as trump?",
        themes=(Theme.NO_TRUMP_CALL, Theme.NO_TRUMP_LEAD),
    ),
    Lesson(
        id="partners-best",
        title="Partner's best",
        saying="With partner's best to come, go alone on two trumps and a side ace.",
        text=(
            "At some tables a loner gets a card from partner, face down, and then discards one. At others the loner "
            "gives up a card first. The scoring is the same, and the defenders see neither card.",
            "So you play with the best five of six cards, and the sixth is the pick of your partner's hand. It takes "
            "the place of a loser. The best card that your partner could have played for you is now yours, and a "
            "march scores four.",
            "When your partner is the loner, your hand will not be played. Keep nothing back.",
        ),
        asides=(
            ("alone-on-three", "With three trumps, go alone even with no side ace.", "with such a hand"),
            ("pass-a-trump", "Pass your highest trump, and not a side card.", "with both to choose from"),
            ("pass-an-ace", "With no trump to pass, pass an ace.", "with an ace and no trump"),
        ),
        where="under partner's best with two trumps and a side ace, short of 8 points and not in third seat "
        "in round one",
        unless="One card can replace only one loser. With two small trumps and no side ace, not going alone is "
        "{better}.",
        hint="Alone or not: how many losers have you, and how many can one card from your partner replace?",
        counts_points=True,
        themes=(Theme.PASSING_A_CARD,),
    ),
)
