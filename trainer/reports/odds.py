"""Questions of odds, answered in figures and in words, for either front."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from solver.engine import Engine
from solver.game.cards import CARDS, JOKER, NO_TRUMP, SPADES, SUIT_NAMES, SUITS, UNKNOWN, Card, Deck, Suit, printed_suit
from solver.game.errors import InputError
from solver.game.partial.holdings import upcards
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEAT_NAMES, Seat, left_of
from solver.game.told import ANY_CARD
from solver.notation.question.draft import Draft
from solver.notation.question.odds import Asked, HandKind, depends_on_trump, hand_kind, resolve
from solver.notation.question.readback import hand_words
from solver.notation.record import Query
from solver.notation.words.seats import Seating
from solver.notation.words.statements import BURIED, DISCARDED, Scope, Statement
from solver.results import Odds
from solver.support.words import capitalised, listed, percent, the_card

Answer = dict[str, Any]  # see docs/reference/odds.md
_ON_OFFER = ", with the up-card's suit as trump"
THIS_HAND = Query("dealt", "how often is such a hand dealt", "")


def _roughly(chance: float) -> str:
    """Long odds are easier to feel as one in so many."""
    shown = percent(chance, int(0 < chance < 0.1))
    return f"{shown}, or 1 in {1 / chance:,.0f}" if 0 < chance < 0.1 else shown


def asked_at(query: Query, position: Position, seat: Seat, seating: Seating | None = None) -> Asked:
    """`seating` is that of the text, if it names players or has the table turned."""
    seating = seating or Seating(position.dealer, seat)
    turned, contract = position.dealer - seating.dealer, position.contract
    trump = contract.trump if contract else position.turned
    maker, is_taken_over = contract and left_of(contract.maker, -turned), bool(contract and contract.is_taken_over)
    scope = Scope(seating, trump, position.upcard, maker, turned, position.rules.deck, is_taken_over)
    asked = resolve(query, scope, contract is not None)
    if query.kind == "out" and contract:  # the cards of a player who sits out never come into play
        claims = (each.claims[0] for _, each in asked.rows)
        live = (claim._replace(holders=claim.holders - contract.absent) for claim in claims)
        return asked._replace(rows=[(claim.words, Statement.single(claim)) for claim in live])
    return asked


def _notes(asked: Asked, position: Position, seat: Seat) -> list[str]:
    claims, notes = [claim for _, statement in asked.rows for claim in statement.claims], []
    suit, dealer = SUIT_NAMES[position.turned], position.dealer
    if asked.is_by_trump and position.contract is None and position.round == 2:
        notes.append(f"Trump is taken as {suit}, the suit turned down. For another, add 'with next as trump'.")
    is_passable = bool(position.passed) and dealer in position.passers  # and then it counts for whoever has it
    is_counted = not is_passable and any(
        dealer in c.holders and position.upcard in c.cards and len(c.cards) > 1 for c in claims
    )
    if is_counted and seat != dealer and position.upcard not in position.plays and position.round == 1:
        took, upcard = position.is_picked_up, the_card(position.upcard)
        notes.append(f"The up-card, {upcard}, {'counts' if took else 'does not count'} as one of the dealer's.")
    holders = {holder for claim in claims for holder in claim.holders}
    absent = position.contract.absent if position.contract else frozenset[Seat]()
    if len(position.passed) < len(position.passers):
        absent -= {*position.passers}
    notes += [
        f"{SEAT_NAMES[each]} sits out, so those cards take no part." for each in sorted(absent & holders - {seat})
    ]
    is_unseen = bool(position.passed) and seat not in position.passers
    if is_unseen and holders & {*position.passers}:
        notes.append("That is after the exchange, and counting alone takes no account of which cards would be passed.")
    takers = {dealer, *(position.passers if is_passable else ())}
    if position.discard == UNKNOWN and seat != dealer and holders & {*takers, BURIED, DISCARDED}:
        if is_unseen and dealer in absent:
            notes.append("Counting alone has the dealer discard at random, but not the up-card, which either may hold.")
        elif position.upcard not in position.passed:
            notes.append("Counting alone has the dealer keep the up-card, and discard any other card at random.")
    return notes


def _single(words: str, odds: Odds) -> list[str]:
    if odds.chance in (0, 1):
        return [f"{capitalised(words)}: {'100%. That is certain.' if odds.chance else f'0%. {odds.reason}'}"]
    counted = f"{'about ' * (not odds.is_exact)}{percent(odds.by_deal, 1)}"
    if odds.chance == odds.by_deal and not odds.error:
        return [f"{capitalised(words)}: {_roughly(odds.chance)}.", "That is exact, by counting the deals."]
    error = f" ±{max(100 * odds.error, 0.1):.1f}" * bool(odds.error)
    return [
        f"{capitalised(words)}: {percent(odds.chance, 1)}{error}, given the bids and play.",
        f"By counting deals alone it is {counted}.",
    ]


def unseen(engine: Engine, asked: Asked, position: Position, seat: Seat, seed: int = 0) -> Answer:
    found = engine.odds(position, [statement for _, statement in asked.rows], seat, seed)
    if len(found) == 1:
        words, odds = asked.rows[0][1].words, found[0]
        notes = [] if odds.chance in (0, 1) else _notes(asked, position, seat)
        return {"statement": words, **odds.to_dict(), "sentences": [*_single(words, odds), *notes], "rows": []}
    if not any(odds.chance for odds in found):
        causes = dict.fromkeys(cause for odds in found for cause in re.findall(r"\S.*?\.(?= |$)", odds.reason))
        sentences = [f"{asked.title} None of the others. {' '.join(causes)}"]
    else:
        sentences = [asked.title]
    rows = [
        {"label": capitalised(label), "statement": statement.words, **odds.to_dict()}
        for (label, statement), odds in zip(asked.rows, found, strict=True)
        if odds.chance or statement.words != label  # a number that cannot be held is left out
    ]
    is_open = any(0 < odds.chance < 1 for odds in found)
    return {"sentences": sentences + _notes(asked, position, seat) * is_open, "rows": rows}


def _turned(cards: Collection[Card], deck: Deck) -> str:
    suits = {*map(printed_suit, cards)}
    if len(suits) == 1 and len(cards) == len(deck.ranks):
        return f"a {SUIT_NAMES[min(suits)][:-1]}"
    return listed([*map(the_card, sorted(cards))], "or")


def _frequency(engine: Engine, kinds: Sequence[HandKind], cards: Collection[Card], when: str, rules: Rules) -> Answer:
    count, total = engine.dealt(kinds, cards, rules)
    chance, words = count / total, kinds[0].words
    reason = ""
    if not count:
        is_upcards = bool(cards and engine.dealt(kinds, (), rules)[0])
        reason = "That needs the up-card, which is dealt to nobody." if is_upcards else "No five cards are like that."
    basis = reason or f"That is {count:,} of the {total:,} {'hands' if len(cards) < 2 else 'hands and up-cards'}."
    return {
        "statement": f"you are dealt {words}{when}",
        **Odds(chance, 0.0, chance, True, reason).to_dict(),
        "count": count,
        "of": total,
        "sentences": [f"You are dealt {words}{when}: {_roughly(chance)}.", basis],
        "rows": [],
    }


def dealt(
    engine: Engine, text: str, cards: Collection[Card] = (), trump: Suit | None = None, rules: Rules = STANDARD
) -> Answer:
    """How often a hand of that kind comes, when one of `cards` is turned up. Its other cards may be anything."""
    deck, suit = rules.deck, SPADES
    cards = [card for card in cards if card in deck]
    if len(cards) == len(deck) or not cards:
        cards = deck.suit_cards(SPADES, None) if depends_on_trump(text) else ()
        # Spades stand for all four suits, and there is only one joker.
        cards = [*cards] * len(SUITS) + [JOKER] if cards and deck.has_joker else cards
        when = _ON_OFFER * bool(cards)
    elif cards == [JOKER]:
        suit, when = SPADES if trump is None or rules.joker_spades else trump, " when the joker is turned up"
    else:
        suit = max(printed_suit(card) for card in cards if card != JOKER)
        cards = [card for card in cards if printed_suit(card) == suit]
        when = f" when {_turned(cards, deck)} is turned up"
    if trump is None:
        trump = suit
    elif depends_on_trump(text) and cards and trump != suit:
        when = f" {'in no trump' if trump == NO_TRUMP else f'with {SUIT_NAMES[trump]} as trump'},{when}"
    kind = hand_kind(text, trump, deck)
    say = " (spades, say)" * (when == _ON_OFFER and "♠" in kind.words)
    answer = _frequency(engine, [kind], cards, when + say, rules)
    if kind.statement and len(claims := kind.statement.claims) == 1 and 0 < claims[0].least == claims[0].most < 5:
        more = kind._replace(statement=Statement.single(claims[0]._replace(most=len(deck))))
        count, total = engine.dealt([more], cards, rules)
        answer["sentences"] += [f"That many or more: {_roughly(count / total)}."] * (count > answer["count"])
    if when == _ON_OFFER and answer["count"]:
        for words, some in (
            ("With a suit that is fixed before the deal", [SPADES]),
            ("With any one of the four", SUITS),
        ):
            count, total = engine.dealt([hand_kind(text, suit, deck) for suit in some], (), rules)
            answer["sentences"].append(f"{words}: {_roughly(count / total)}.")
    return answer


def dealt_as_told(engine: Engine, position: Position, seat: Seat) -> Answer:
    """How often the seat's own hand comes, as far as it is told."""
    if not (position.hands[seat] or position.told.hands[seat]):
        raise InputError(f"{SEAT_NAMES[seat]}'s hand is not known.", "Give the cards, or name another seat.")
    view, parts, rules = position.view(seat), position.told.hands[seat], position.rules
    words = hand_words(view, seat).replace(" not known", " of any kind").replace(", the up-card", "")
    kind, cards = HandKind(words, view.hands[seat], parts), upcards(view) if view.upcard in CARDS else None
    if cards is None:
        told = (view.told.upcard or ANY_CARD).cards
        cards = [card for card in rules.deck if card in told and printed_suit(card) == view.turned]
    answer = _frequency(engine, [kind], cards, f" when {_turned(cards, rules.deck)} is turned up", rules)
    if len(rest := tuple(part for part in parts if part.words != "x")) < len(parts):
        count, total = engine.dealt([kind._replace(parts=rest)], cards, rules)
        answer["sentences"].append(f"With any cards in place of the small ones: {_roughly(count / total)}.")
    return answer


def answers(
    engine: Engine, queries: Sequence[Query], position: Position, seat: Seat, seating: Seating | None, seed: int = 0
) -> list[Answer]:
    def answer(query: Query) -> Answer:
        if query.kind != "dealt":
            return unseen(engine, asked_at(query, position, seat, seating), position, seat, seed)
        if not query.text:
            return dealt_as_told(engine, position, seat)
        trump = position.turned if position.trump is None and position.upcard == JOKER else position.trump
        return dealt(engine, query.text, upcards(position), trump, position.rules)

    return [{"question": query.said} | answer(query) for query in queries]


def needs_no_hand(draft: Draft) -> bool:
    """Whether a text with no hand in it only asks how often one is dealt."""
    is_dealt = all(query.kind == "dealt" and query.text for query in draft.odds)
    is_read = not (draft.unread or draft.doubts or draft.asks or draft.missing.get("upcard"))
    return bool(draft.odds) and is_dealt and is_read and "hand" not in draft.keys


def without_hand(engine: Engine, draft: Draft) -> list[Answer]:
    trump = draft.turned if draft.upcards == {JOKER} else None
    return [
        {"question": query.said} | dealt(engine, query.text, draft.upcards, trump, draft.rules) for query in draft.odds
    ]
