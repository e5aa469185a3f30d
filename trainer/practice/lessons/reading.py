"""Reading the table: what is known of the other hands, and what their choices suggest."""

from trainer.practice.lessons.lesson import ReadingLesson

LESSONS = (
    ReadingLesson(
        id="count-trumps",
        title="Counting trumps",
        saying="There are seven trumps: count them as they fall.",
        text=(
            "Start when trump is named. Take your own from seven. Take away one more if you discarded a trump, or if "
            "the jack that was turned down has become the left bower.",
            "Then take away each trump that another player lays down, whether it is led, follows or trumps in. The "
            "left bower is the one that gets missed.",
            "What remains is still out: in the other three hands, or in the kitty. An up-card that another player "
            "picked up is out until you see it played. When none is out, your side winners are safe.",
        ),
        hint="Seven, less your own, less those that you have seen go. Did the left bower fall?",
    ),
    ReadingLesson(
        id="boss-cards",
        title="Is it the boss?",
        saying="Watch the cards above your own.",
        text=(
            "The boss is the highest card left in a suit. You need not remember every card to know it. For your best "
            "card in each suit, note the one or two that beat it, and watch for those.",
            "Do the same for trump: right, left, ace, king. Remember the card that was turned down and your own "
            "discard, which are both gone, and that next has no jack.",
            "A card that you have not seen counts as still out, though it may be in the kitty. And a boss in a side "
            "suit can still be trumped.",
        ),
        hint="Name the cards above it, one by one. Have you seen each of them go?",
    ),
    ReadingLesson(
        id="remember-voids",
        title="Remembering voids",
        saying="A player who fails to follow suit has none of it left.",
        text=(
            "This is the one thing about the other hands that you can know for certain. When someone trumps or throws "
            "off, say it to yourself: West has no clubs.",
            "It tells you what to lead. An opponent's void invites a trump, and your partner's is a chance of one. It "
            "also tells you what to throw: the maker cannot lead a suit that they are void in.",
            "Mind the left bower. Played to a trump lead it follows suit. Played to a lead of its printed suit, it is "
            "trumping in.",
        ),
        hint="Go back to the trick in which that suit was led. Did all four cards belong to it?",
    ),
    ReadingLesson(
        id="read-a-pass",
        title="What a pass tells you",
        saying="A pass counts against the bowers of that suit.",
        text=(
            "A player with a bower has a reason to make it trump. So each pass moves that suit's jacks away from the "
            "player, and toward the other hands and the kitty.",
            "The dealer's pass says most, since the dealer was offered a trump and a discard for nothing. Those five "
            "cards are still something, so look for the dealer's strength in the other colour.",
            "It is evidence, and not proof. Good players also pass strong hands, to wait for next or for a euchre.",
        ),
        hint="Who passed, on which suit, and what would they have done with that card?",
        findings=(
            (
                "dealer",
                "Over {positions} hands in which the dealer turned down anything but a jack, the dealer "
                "held the jack of that suit {other} of the time, and a given jack of the other colour {likelier}.",
            ),
            (
                "maker",
                "Over {positions} in which the right was unseen, a player who had passed in the maker's round held it "
                "{other} of the time, and the maker {likelier}.",
            ),
        ),
    ),
    ReadingLesson(
        id="read-an-assist",
        title="What an assist tells you",
        saying="An assist shows trumps in second seat, and says nothing of the dealer.",
        text=(
            "To assist is to order the up-card into your partner's hand. Second seat gets no card by it, so the order "
            "rests on trumps already held.",
            "The dealer had no say. Apart from the up-card, the dealer's hand is whatever was dealt. So look for the "
            "bowers in second seat first, and expect little from first seat, who passed.",
        ),
        hint="Who chose to make this trump, and who only had it thrust upon them?",
        findings=(
            (
                "right",
                "Over {positions} assists with the right unseen, second seat held it {likelier} of the time, and the "
                "dealer {other}.",
            ),
            (
                "trumps",
                "Over {positions} assists, second seat had been dealt two trumps or more {likelier} of the time.",
            ),
        ),
    ),
    ReadingLesson(
        id="turned-down-bower",
        title="What a turned-down bower tells you",
        saying="A dealer who turns down a jack is weak in its colour.",
        text=(
            "The right and one more trump are enough to pick up. So a dealer who turns down a jack is short of that "
            "suit. With the other jack of its colour, the dealer would have been refusing both bowers.",
            "Look for that other jack elsewhere, and for the dealer's cards in the other colour. And if next is "
            "called, remember that its left bower is the card that was turned down.",
        ),
        hint="What would the dealer have done, holding that card as well as the jack turned up?",
        findings=(
            (
                "dealer",
                "Over {positions} hands in which a jack was turned down, the dealer held the other jack of its colour "
                "{other} of the time, and a given jack of the other colour {likelier}.",
            ),
        ),
    ),
    ReadingLesson(
        id="read-a-discard",
        title="What a discard tells you",
        saying="Players discard to make a void.",
        text=(
            "You never see the dealer's discard, but you know what it is for: to be rid of a suit. Beware of leading "
            "your ace into a dealer who has picked up.",
            "A card thrown off in the play is a discard that you can see. On their partner's trick, players throw "
            "from the suit that they want to be void in.",
            "And one who throws off after their partner has been beaten, when any trump would take the lead, is "
            "telling you about their trumps.",
        ),
        hint="Who has had the chance to let a card go, and what would they have wanted from it?",
        findings=(
            (
                "dealer",
                "Over {positions} hands, a dealer who had picked up was void in a given side suit {likelier} of the "
                "time, and another player {other}.",
            ),
            (
                "no trump",
                "Over {positions} in which a player threw off, though their partner was beaten and nobody had "
                "trumped, they had no trump left {likelier} of the time.",
            ),
        ),
    ),
    ReadingLesson(
        id="read-a-lead",
        title="What a lead tells you",
        saying="Ask what the leader would have led instead.",
        text=(
            "An opening lead is a choice among five cards, so it speaks of the other four. A defender with a side ace "
            "has reason to lead it. A smaller card counts against their having one.",
            "The maker's partner leads a bower when they have one, so a side card counts against that. And a maker "
            "who opens with a trump is drawing them, and should have another.",
        ),
        hint="Go back to the first card of the hand. What would that player have led, holding the card in question?",
        findings=(
            (
                "ace",
                "Over {positions} hands in which a defender opened with a side card below the ace, they held a given "
                "ace of another side suit {other} of the time, and another player {likelier}.",
            ),
            (
                "partner",
                "Over {positions} in which the maker's partner opened with a side card and the right was unseen, they "
                "held it {other} of the time, and the maker {likelier}.",
            ),
        ),
    ),
)
