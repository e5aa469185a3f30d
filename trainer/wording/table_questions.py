"""What a question on reading the table asks, and what is said of its answer. The reader sits South."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from puzzles.readings import MOST_OUT, Ask, Contrast, TableQuestion
from solver.game.actions import Bid, is_card
from solver.game.cards import SUIT_NAMES, Card, card_label, left_bower, right_bower
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES
from solver.support.words import NUMBER_WORDS, capitalised, listed, percent
from trainer.wording import hands, lessons
from trainer.wording.numbers import counted

WATCH = "Watch closely: each trick is hidden once it is over."
COMES_BACK = "This one will come back."
NONE_MISSED = "No missed question on reading the table is waiting."
METHOD = "Measured by the engine on hands from its own games, taking every seat for a strong player."


def _card(question: TableQuestion, card: Card) -> str:
    trump = question.scene.trump
    return {right_bower(trump): "the right, ", left_bower(trump): "the left, "}.get(card, "") + card_label(card)


def _suit(question: TableQuestion, card: Card) -> str:
    suit = question.scene.suit_of(card)
    return "trumps" if suit == question.scene.trump else SUIT_NAMES[suit]


def _labels(cards: Sequence[Card]) -> str:
    return listed([card_label(card) for card in cards])


def asked(question: TableQuestion) -> str:
    ask, seats, cards = question.ask, question.seats, question.cards
    if ask is Ask.TRUMPS_OUT:
        return "How many trumps are still out, apart from your own?"
    if ask is Ask.TOP_TRUMP:
        return "Which is the highest trump still out, apart from your own?"
    if ask is Ask.BOSS:
        return f"Is your {card_label(cards[0])} the boss: the highest left in {_suit(question, cards[0])}?"
    if ask is Ask.SHOWN_VOID:
        return f"Who has shown a void in {_suit(question, cards[0])}?"
    name = SEAT_NAMES[seats[0]]
    if ask is Ask.TRUMPS_HELD:
        return f"How many trumps is {name} likelier to hold now?"
    if len(seats) == 1:
        return f"Which is {name} likelier to hold?" if ask is Ask.HOLDS else f"Which is {name}'s likelier void?"
    if ask is Ask.LACKS:
        return f"Who is likelier to be void in {_suit(question, cards[0])}?"
    return f"Who {'is likelier to have' if len(seats) == 2 else 'most likely has'} {_card(question, cards[0])}?"


def options(question: TableQuestion) -> list[str]:
    ask, names, cards = question.ask, [SEAT_NAMES[seat] for seat in question.seats], question.cards
    if ask is Ask.TRUMPS_OUT:
        return ["None", *map(capitalised, NUMBER_WORDS[1 : MOST_OUT + 1])]
    if ask is Ask.TOP_TRUMP:
        return [card_label(card) for card in question.rivals]
    if ask is Ask.BOSS:
        return ["Yes", "No"]
    if ask is Ask.TRUMPS_HELD:
        least = NUMBER_WORDS[question.least]
        return ["None" if question.least == 1 else f"Fewer than {least}", f"{capitalised(least)} or more"]
    if len(names) == 1:
        return [card_label(card) if ask is Ask.HOLDS else capitalised(_suit(question, card)) for card in cards]
    return names + ["Nobody"] * (len(names) == 3)


def _went(position: Position, card: Card) -> str:
    """How South saw a card go."""
    played = (f"trick {number}" for number, trick in enumerate(position.tricks, 1) if card in trick.cards)
    return next(played, "your discard" if card == position.discard else "turned down")


def _accounted(question: TableQuestion, cards: Sequence[Card]) -> str:
    """Where each of them is that is not still out."""
    at, went = question.scene, partial(_went, question.position)
    gone = sorted((card for card in cards if card not in (*at.hand.cards, *at.unseen.cards)), key=went)
    ways = ", ".join(f"{_labels([*some])} ({way})" for way, some in groupby(gone, went))
    held = [card for card in cards if card in at.hand.cards]
    return " ".join([f"Gone: {ways}."] * bool(gone) + [f"You hold {_labels(held)}."] * bool(held))


def _shown(question: TableQuestion) -> str:
    at, suit = question.scene, question.scene.suit_of(question.cards[0])
    led = [
        (n, trick)
        for n, trick in enumerate(at.position.tricks, 1)
        if trick.cards and at.suit_of(trick.cards[0]) == suit
    ]
    for number, trick in led:
        for seat, card in zip(trick.seats, trick.cards, strict=False):
            if seat in question.shown_void and at.suit_of(card) != suit:
                aside = ", which is a trump" * (card == left_bower(at.trump))
                lead = card_label(trick.cards[0])
                return f"At trick {number}, {lead} was led and {SEAT_NAMES[seat]} played {card_label(card)}{aside}."
    numbers, name = listed([str(number) for number, _ in led]), capitalised(_suit(question, question.cards[0]))
    return f"{name} were led at trick{'s' * (len(led) > 1)} {numbers}, and none of the three failed to follow."


def _clue(position: Position, place: int) -> str:
    before, action = position.rewind(place), position.actions[place]
    name, upcard = lessons.NAMES[before.turn], card_label(position.upcard)
    if before.phase == "discard":
        return f"{name} took {upcard}, and chose a discard."
    if is_card(action):
        deed = "threw off" if before.tricks[-1].cards else "led"
        return f"{name} {deed} {card_label(action)} at trick {len(before.tricks)}."
    if action is not Bid.PASS:
        return hands.bid_made(before, action, lessons.NAMES)
    if before.round == position.round:
        return f"{name} passed{' again' * (before.round == 2)}. {hands.call(position, lessons.NAMES)}."
    return f"{name} turned down {upcard}."


def explained(question: TableQuestion) -> str:
    at, ask = question.scene, question.ask
    trumps, out = at.position.rules.deck.trumps(at.trump), at.unseen.trumps
    if ask is Ask.TRUMPS_OUT:
        return (
            f"{f'Still out: {_labels(out)}.' if out else 'All seven are accounted for.'} {_accounted(question, trumps)}"
        )
    if ask is Ask.TOP_TRUMP:
        return _accounted(question, trumps[: trumps.index(out[0])])
    if ask is Ask.BOSS:
        suit, above = (
            at.position.rules.deck.suit_cards(at.suit_of(card := question.cards[0]), at.trump),
            at.outranking(card),
        )
        return f"{_labels(above)} is still out. " * bool(above) + _accounted(question, suit[: suit.index(card)])
    if ask is Ask.SHOWN_VOID:
        return _shown(question)
    assert question.clue is not None
    ranked = sorted(zip(question.chances, options(question), strict=True), reverse=True)
    chances = ", ".join(f"{option} {percent(chance)}" for chance, option in ranked)
    return f"{_clue(question.position, question.clue)} The chances, from all that you saw: {chances}."


def put(question: TableQuestion) -> str:
    """With its options, for a worked deal."""
    return f"{asked(question)} {listed(options(question), 'or')}?" if question.chances else asked(question)


def solved(question: TableQuestion) -> str:
    return f"{options(question)[question.answer]}. {explained(question)}"


def verdict(question: TableQuestion, given: int) -> str:
    labels = options(question)
    return f"The answer: {labels[question.answer]}." + f" You said: {labels[given]}." * (given != question.answer)


def dealt(position: Position) -> str:
    """`position` is at the opening lead."""
    start = f"{lessons.NAMES[position.dealer]} dealt, and turned up {card_label(position.upcard)}."
    return f"{start} {lessons.moves(position, 0)}"


def finding(sentence: str, contrast: Contrast) -> str:
    count, likelier, other = contrast
    return sentence.format(positions=count, likelier=percent(likelier / count), other=percent(other / count))


def record(answers: int, right: int, waiting: int, due: int) -> str:
    missed = f" The {counted(waiting, 'question')} that you missed will come back; {due:,} due now." * bool(waiting)
    return f"Reading the table: {right:,} right of {answers:,}.{missed}"
