"""What a story tells between the call and the lead: who else plays alone, and the cards that are passed."""

from contextlib import suppress
from itertools import product

from solver.game.actions import Bid
from solver.game.cards import HAND_SIZE, Card, card_code, card_label, sort_cards
from solver.game.errors import InputError
from solver.game.seats import Seat, left_of, partner_of, seat_number
from solver.notation.question.draft import NEEDS, Draft
from solver.notation.question.facts import Fact
from solver.notation.question.house import use
from solver.notation.words.cards import parse_cards
from solver.notation.words.described import parse_blank

ANSWERS = ("over", "defend")  # the calls that answer another
_LATER = {"lead", "discard", "play", "card"}


def read_answers(draft: Draft, caller: Seat, is_alone: bool) -> Seat:
    """Writes the bids out if anyone answers the call, or is asked whether to. Gives the maker."""
    facts, me = [fact for fact in draft.facts if fact.kind == "call" and fact.value in ANSWERS], draft.table.seat
    over, defences = ([fact for fact in facts if (fact.value, fact.mood) == (each, "told")] for each in ANSWERS)
    if over and (is_alone or partner_of(caller) not in draft.some(over[0].who)):
        draft.unread.append(over[0])
        over = []
    maker = partner_of(caller) if over else caller
    draft.loner = maker if over or is_alone else None
    if any(fact.value == "over" and fact.mood in ("told", "asked") for fact in facts):
        use(draft, "partner-alone")
    if any(fact.value == "defend" for fact in facts) and not draft.rules.defend_alone_any:
        use(draft, "defend-alone-any" if draft.loner is None else "defend-alone")
    rules, defenders = draft.rules, [left_of(maker), left_of(maker, 3)]
    if defences and len(able := draft.some(defences[0].who) & {*defenders}) != 1:
        draft.unread.append(defences[0])
    elif defences:
        (draft.lone_defender,) = able
    turns = [partner_of(caller)] * (rules.partner_alone and not is_alone)
    turns += defenders * (rules.defend_alone_any or (rules.defend_alone and draft.loner is not None))
    asks = [ask for ask in draft.asks if ask.value in (*ANSWERS, "alone")] if me in turns else []
    is_open = bool(asks) and not (
        draft.topics & _LATER or draft.told("play") or me in (draft.loner, draft.lone_defender)
    )
    is_moved_on = bool(draft.topics & _LATER) and (rules.partner_alone or rules.defend_alone_any)
    if "bids" in draft.keys or not (over or defences or is_open or is_moved_on):
        return maker
    answers = []
    for seat in turns:
        if is_open and seat == me:
            answers.append("?")
            break
        answers.append("take over" if seat == maker else "defend alone" if seat == draft.lone_defender else "pass")
        if seat == draft.lone_defender:
            break
    draft.keys["bids"] = ", ".join([*_up_to_call(draft, caller, is_alone), *answers])
    return maker


def _up_to_call(draft: Draft, caller: Seat, is_alone: bool) -> list[str]:
    is_second = draft.keys.get("round") == "2" or draft.turned not in (None, draft.trump)
    passes = 0 if draft.must_take_joker else 4 * is_second + seat_number(caller, draft.table.dealer) - 1
    call = Bid.from_call(draft.trump if is_second or draft.must_take_joker else None, is_alone)
    return [*["pass"] * passes, call.value]


def read_gifts(draft: Draft, events: list[Fact], own: frozenset[Card]) -> tuple[list[Fact], frozenset[Card]]:
    """The key `passed`. Gives the other events, and the card that the asker received. `own` are the asker's cards."""
    loner, me, gifts = draft.loner, draft.table.seat, draft.told("gift")
    is_asked = any("gift" in (ask.weak, ask.kind) for ask in draft.asks)
    if loner is None or not (gifts or is_asked or draft.rules.has_exchange):
        draft.unread += gifts
        return events, frozenset()
    pair = frozenset([loner, partner_of(loner)])
    given: dict[Seat, Fact] = {}
    for fact in gifts:
        givers = {partner_of(loner)} if fact.who == "mate" else draft.some(fact.who) & pair - {*given}
        if len(givers) == 1 and min(givers) not in given:
            given[min(givers)] = fact
        else:
            draft.unread.append(fact)
    if not draft.rules.has_exchange:
        use(draft, "call-for-best" if next(iter(given), me) == loner else "partners-best")
    if thrown := _loners_discard(draft, events, given):
        given[loner], events = thrown, [fact for fact in events if fact is not thrown]
    order = [loner, partner_of(loner)][:: 1 if draft.rules.call_for_best else -1]
    options = {seat: _cards(draft, fact, own, is_own=seat == me) for seat, fact in given.items()}
    with suppress(InputError):  # the key may answer a doubt
        options |= {seat: [card] for seat, card in zip(order, parse_cards(draft.keys.get("passed", "")), strict=False)}
    if given and "passed" not in draft.keys and "passed" not in draft.answered:
        _write(draft, order[: max(map(order.index, given)) + 1], given, options)
    if _is_lacking(draft, order, given, is_passing=is_asked or bool(gifts)):
        draft.missing["passed"] = f"That depends on the exchange with your partner. Add {NEEDS['passed']}."
    received = options.get(partner_of(me), []) if me in pair and me is not None else []
    return events, frozenset(received if len(received) == 1 else ())


def _is_lacking(draft: Draft, order: list[Seat], given: dict[Seat, Fact], is_passing: bool) -> bool:
    """To be told what to lead, a loner needs both cards; to be told what to give up, the one that came first."""
    me = draft.table.seat
    if draft.told("play") or "passed" in (*draft.keys, *draft.answered):
        return False
    if "lead" in draft.topics and me == draft.loner:
        return len(given) < len(order)
    is_picking_up = me == draft.table.dealer and "round" not in draft.keys and not (is_passing or draft.told("discard"))
    return "discard" in draft.topics and me == order[1] and order[0] not in given and not is_picking_up


def _loners_discard(draft: Draft, events: list[Fact], given: dict[Seat, Fact]) -> Fact | None:
    """A dealer who picks up discards twice, and then it is the one told after partner's card."""
    assert draft.loner is not None
    has_picked_up = draft.loner == draft.table.dealer and draft.turned in (None, draft.trump)
    gift = given.get(partner_of(draft.loner))
    for fact in events if draft.loner not in given else ():
        if not (fact.kind == "discard" or fact.value == "toss"):
            return None
        is_after = not has_picked_up or (gift is not None and fact.start > gift.start)
        if fact.cards and is_after and draft.loner in draft.some(fact.who):
            return fact
    return None


def _cards(draft: Draft, fact: Fact, own: frozenset[Card], is_own: bool) -> list[Card]:
    """Those that it can be."""
    for words in (fact.gloss or fact.cards, f"any {fact.cards}"):
        with suppress(InputError):
            cards = parse_blank(words, draft.trump, draft.deck).cards.intersection(draft.deck)
            return sort_cards((cards & own if is_own else cards - own) or cards, draft.trump)
    draft.unread.append(fact)
    return []


def _write(draft: Draft, order: list[Seat], given: dict[Seat, Fact], options: dict[Seat, list[Card]]) -> None:
    """A card that the asker saw has to be named. Any other need not be."""
    is_seen = draft.table.seat in (*order, partner_of(order[0]))
    ways = [
        [(card_label(card), card_code(card)) for card in cards]
        if cards and (is_seen or len(cards) == 1)
        else [("?", "?")]
        for cards in (options.get(seat, []) for seat in order)
    ]
    readings = {" and ".join(label for label, _ in way): " ".join(code for _, code in way) for way in product(*ways)}
    if len(readings) == 1:
        draft.keys["passed"] = min(readings.values())
    else:
        vague = [given[seat] for seat, way in zip(order, ways, strict=True) if len(way) > 1]
        draft.doubt("passed", vague, readings, "could be more than one card")


def without_gift(hand: str, received: frozenset[Card]) -> str:
    """A loner may tell all six cards."""
    with suppress(InputError):
        if len(cards := parse_cards(hand)) == HAND_SIZE + 1 and received & {*cards}:
            return " ".join(card_code(card) for card in cards if card not in received)
    return hand
