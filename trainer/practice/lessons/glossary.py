"""The players' words, so that a lesson can explain each one that it or its drill uses."""

import re
from typing import NamedTuple


class Term(NamedTuple):
    word: str
    spellings: str  # a regular expression
    meaning: str


TERMS = (
    Term("trick", r"tricks?", "One card from each player. A hand has five."),
    Term("trump", r"trumps?", "The suit that beats the other three in this hand, or a card of it."),
    Term("bower", r"bowers?", "One of the two top trumps: the jacks of trump's colour."),
    Term("the right", r"(the|your) right(?! (one|card))", "The jack of trump, which is the best card."),
    Term("the left", r"(the|your|guarded) left", "The other jack of trump's colour. It is the second best trump."),
    Term("side suit", r"side (suit|card|ace|winner|loser|king)s?|off[- ](suit|ace)s?", "Any suit that is not trump."),
    Term("up-card", r"up-card", "The card turned up after the deal. Its suit is on offer in round one."),
    Term("kitty", r"kitty|buried", "The four cards left over from the deal. Three of them are never seen."),
    Term("seat", r"(first|second|third) seat", "Counted from the dealer's left. Second seat is the dealer's partner."),
    Term("order", r"order(s|ed|ing)?|picks? (it )?up", "To make the up-card's suit trump. The dealer picks it up."),
    Term("call", r"call(s|ed|ing)?", "To name trump."),
    Term("discard", r"discard(s|ed|ing)?", "The card that the dealer puts away after picking up."),
    Term("maker", r"makers?", "The player who named trump. The other side defends."),
    Term("march", r"march(es|ed)?", "All five tricks: two points, or four alone."),
    Term("euchre", r"euchre[ds]?", "To hold the makers to two tricks or fewer. It scores two points."),
    Term("loner", r"loners?|alone", "A maker who plays alone, with partner sitting out."),
    Term("stuck", r"stuck|stick", "The dealer must name a suit if everyone else passes twice."),
    Term("lead", r"lead(s|ing)?|led", "To play the first card of a trick."),
    Term("follow suit", r"follow(s|ing)?", "To play a card of the suit led, as you must if you can."),
    Term("void", r"voids?", "With no card of a suit, and so free to trump it."),
    Term("trump in", r"trump(ed|ing)|trumps? in|ruff\w*", "To play a trump when a side suit is led."),
    Term("overtrump", r"overtrump\w*", "To beat a trump that was played to a side suit's trick."),
    Term("throw off", r"throw\w*|threw", "To play a side card when you cannot follow suit."),
    Term("next", r"(calls?|calling|in|for|of|leads?|leading|reverse) next", "The other suit of the same colour."),
    Term("green", r"green", "The two suits of the other colour from the up-card, or from trump."),
    Term("cross", r"cross(es|ed|ing)?", "To call a green suit from first seat."),
    Term("stopper", r"stop(s|ped|pers?)?", "A sure trick against a suit as trump, so that it cannot march."),
    Term("guard", r"(un)?guard(s|ed|ing)?", "A small card to play under a higher one, which saves your good card."),
    Term("bare", r"bare|singletons?|lone (ace|king|queen|card|side)", "Your only card of its suit."),
    Term("doubleton", r"doubletons?", "Just two cards of a suit."),
    Term("boss", r"boss", "The highest card left in its suit."),
    Term("winner", r"winners?|losers?", "A card that should win a trick. A loser is one that should not."),
    Term("cash", r"cash(es|ed|ing)?", "To lead a card that should win."),
    Term("draw trump", r"draw(s|n|ing)?", "To lead trumps, so that the others must play theirs."),
    Term("duck", r"duck(s|ed|ing)?", "To play low, and let a trick go that you could try to win."),
    Term("assist", r"assist(s|ed|ing)?", "To order the up-card into your partner's hand."),
    Term("donate", r"donat\w+", "To order with a weak hand, giving up two points to prevent a loner."),
    Term("thin", r"thin", "Of a call: with barely enough."),
    Term("laydown", r"lay-?downs?", "A hand that cannot lose a trick."),
    Term("joker", r"jokers?|Benny", "An extra card, also called the Benny. It is the top trump."),
    Term("take over", r"take over", "To play your partner's call alone."),
    Term("no trump", r"(at|calls?|calling) no trump", "A call after which no suit beats the others."),
    Term("partner's best", r"with partner's best", "A card that a loner gets from partner, in exchange for another."),
)
# What these mean instead, in the British game.
WITH_A_JOKER = {
    "bower": "One of the two trumps below the joker: the jacks of trump's colour.",
    "the right": "The jack of trump, which only the joker beats.",
    "the left": "The other jack of trump's colour. It is the third best trump.",
    "kitty": "The five cards left over from the deal. Four of them are never seen.",
}


def terms_in(text: str) -> list[Term]:
    return [term for term in TERMS if re.search(rf"\b({term.spellings})\b", text, re.IGNORECASE)]
