"""What happened in a hand. `names` run from North to West, and `sides` has North-South first."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solver.game.actions import Action, Bid, Under, action_label, is_card
from solver.game.cards import CARDS, JOKER, SUIT_LETTERS, SUIT_NAMES, TRUMP_NAMES, Card, card_label, sort_cards
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import STANDARD, TRICKS, TRICKS_TO_MAKE
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SEATS, SIDE_NAMES, Seat, partner_of, side_of
from solver.game.styles import Manner, Style
from solver.game.told import Blank
from solver.notation.house_rules import HOUSE_RULES, HouseRule
from solver.notation.record import Hand
from solver.notation.words.results import write_result
from solver.support.words import listed, the_card
from trainer.wording.numbers import counted

RESULTS = {"euchred": "Euchred", "made": "Made it", "march": "Took all five"}


def choice_label(position: Position, action: Action) -> str:
    """An action in the words that the seat on turn would use: `Pick it up alone`."""
    if is_card(action):
        return "an unknown card" if action == UNKNOWN else card_label(action)
    if isinstance(action, Under):
        return "Go under" + f" with {_cards(action.cards)}" * bool(action.cards)
    if action in (Bid.ORDER, Bid.ORDER_ALONE) and position.must_take_joker:
        return spoken(position, action).capitalize()
    if action in (Bid.ORDER, Bid.ORDER_ALONE):
        return ("Pick it up" if position.turn == position.dealer else "Order it up") + " alone" * action.is_alone
    return "Call a redeal" if action is Bid.REDEAL else action_label(action).capitalize()


def spoken(position: Position, action: Action) -> str:
    """As `action_label`, but a dealer who must take the joker orders nothing, and says the suit."""
    is_named = position.must_take_joker and action in (Bid.ORDER, Bid.ORDER_ALONE)
    return action_label(action).replace("order", SUIT_NAMES[position.turned]) if is_named else action_label(action)


def blank_label(blank: Blank) -> str:
    """A card that is told in part: `small club`, `any heart`, `?`."""
    if small := re.fullmatch("x([CDHS])", blank.words):
        return f"small {SUIT_NAMES[SUIT_LETTERS.index(small[1])][:-1]}"
    return listed([*map(card_label, sorted(blank.cards))], "or") if " or " in blank.words else blank.words


def _cards(cards: frozenset[Card]) -> str:
    return " ".join(map(card_label, sort_cards(cards, None)))


def moment(position: Position) -> str:
    """`round 1`, `loner defence`, `discard`, `exchange` or `trick 3`."""
    if position.contract and position.is_answering:
        return "take-over" if may_take_over(position) else "loner defence" if position.contract.alone else "defence"
    if position.phase is Phase.BID:
        return "joker up" if position.must_take_joker else f"round {position.round}"
    return f"trick {len(position.tricks)}" if position.phase in (Phase.PLAY, Phase.OVER) else position.phase.value


def may_take_over(position: Position) -> bool:
    return position.is_answering and Bid.TAKE_OVER in position.legal_actions()


def upcard_label(position: Position) -> str:
    """`Q♥`, or where the rank is not known, `a heart`."""
    if position.upcard in CARDS:
        return the_card(position.upcard)
    if blank := position.told.upcard:
        return listed([card_label(card) for card in sorted(blank.cards)], "or")
    return f"a {SUIT_NAMES[position.turned][:-1]}"


def upcard_state(position: Position) -> str:
    """`Q♥ up` or `Q♥ turned down`."""
    return f"{upcard_label(position)} {'up' if position.round == 1 else 'turned down'}{_stands_for(position)}"


def _stands_for(position: Position) -> str:
    """The suit of a turned joker, which the card does not show."""
    suit = SUIT_NAMES[position.turned]
    return f" and {suit} named unseen" if position.must_take_joker else f" (as {suit})" * (position.upcard == JOKER)


def call(position: Position, names: Sequence[str] = SEAT_NAMES) -> str:
    """Who made trump and how, with no full stop: `West ordered up K♠ alone`."""
    contract = position.contract
    assert contract is not None
    if contract.round == 2:
        deed = f"called {TRUMP_NAMES[contract.trump]}"
    elif position.must_take_joker:
        deed = f"turned up the joker and named {SUIT_NAMES[contract.trump]}"
    else:
        how = "picked" if contract.caller == position.dealer else "ordered"
        deed = f"{how} up {upcard_label(position)}{_stands_for(position)}"
    if contract.is_taken_over:
        return f"{names[contract.caller]} {deed}, and {names[contract.maker]} took it over alone"
    return f"{names[contract.maker]} {deed}{' alone' * contract.alone}"


def bidding(position: Position, names: Sequence[str] = SEAT_NAMES) -> list[str]:
    """Whatever was bid besides passes, with no full stops: a swap, the call, a lone defence."""
    contract, deeds = position.contract, []
    if position.went_under is not None:
        deeds.append(f"{names[position.went_under]} went under")
    if contract:
        deeds.append(call(position, names))
    if contract and contract.lone_defender is not None:
        deeds.append(f"{names[contract.lone_defender]} defended alone")
    return deeds


def bid_made(position: Position, bid: Action, names: Sequence[str] = SEAT_NAMES) -> str:
    """What the seat on turn did in the bidding: `East passed.`"""
    name = names[position.turn]
    if may_take_over(position):
        return f"{name} took it over alone." if bid is Bid.TAKE_OVER else f"{name} did not take it over."
    if bid is Bid.PASS:
        return f"{name} did not defend alone." if position.is_answering else f"{name} passed."
    if bid is Bid.REDEAL:
        return f"{name} called a redeal."
    given_up = f", giving up {_cards(bid.cards)}" if isinstance(bid, Under) and bid.cards else ""
    return f"{bidding(position.advance(bid), names)[-1]}{given_up}."


def outcome(position: Position, sides: Sequence[str] = SIDE_NAMES) -> str:
    """How a hand came out, by its play or its told tricks: `Euchred with 2 tricks: 2 points to East-West.`"""
    contract, taken = position.contract, position.maker_tricks if position.phase is Phase.OVER else position.told.tricks
    if position.is_redealt:
        return f"""{"A farmer's hand" if position.rules.farmer else "No ace, no face"}: the same dealer deals again."""
    if contract is None or taken is None:
        return "Everyone passed, and the hand was thrown in."
    net = position.maker_points(taken)
    how = "A march" if taken == TRICKS else f"{'Made' if net > 0 else 'Euchred'} with {counted(taken, 'trick')}"
    if net < 0 and taken >= TRICKS_TO_MAKE:
        how += ", since a loner needs all five"
    return f"{how}: {_award(side_of(contract.maker), net, sides)}."


def _award(side: int, net: int, sides: Sequence[str]) -> str:
    return f"{counted(abs(net), 'point')} to {sides[side ^ (net < 0)]}"


def result(hand: Hand, names: Sequence[str] = SEAT_NAMES) -> str:
    """The call and the outcome of a recorded hand, which may be broken, reneged on or cut short."""
    position = hand.sound
    if position is None:
        return "This hand could not be read, and is left out of the score."
    if position.contract is None:
        ending = outcome(position) if hand.is_finished else "The bidding was not finished."
    elif hand.renege and not hand.is_typo:
        award = _award(1 - side_of(hand.renege.seat), position.rules.renege, SIDE_NAMES)
        ending = f"{names[hand.renege.seat]} reneged: {award}."
    elif hand.conceded and (hand.is_typo or position.told.tricks is None):
        award = _award(side_of(position.contract.maker), hand.conceded, SIDE_NAMES)
        ending = f"The play {'has a typo' if hand.is_typo else 'is not all recorded'}, but it gave {award}."
    else:
        ending = outcome(position) if hand.is_finished else "The hand was not played out."
    return ". ".join([*_story(position, names), ending])


def told_result(hand: Hand) -> str:
    """`result`, for a player who has just said how the hand came out, and knows that the play is missing."""
    position = hand.position
    if not (position and position.contract and hand.conceded) or position.told.tricks is not None:
        return result(hand)
    award = _award(side_of(position.contract.maker), hand.conceded, SIDE_NAMES)
    return ". ".join([*bidding(position), f"{RESULTS[write_result(position, hand.conceded)]}: {award}."])


def _story(position: Position, names: Sequence[str]) -> list[str]:
    if position.is_redealt:
        return [*bidding(position, names), bid_made(position.rewind(len(position.bids) - 1), Bid.REDEAL, names)[:-1]]
    return bidding(position, names)


def situation(position: Position, names: Sequence[str] = SEAT_NAMES) -> str:
    """Where a hand stands and who is to act, or else how it came out."""
    up, turn, story = upcard_label(position), names[position.turn], _story(position, names)
    if position.contract and position.round == 2:
        story[position.went_under is not None] += f" ({up} down)"
    if position.passed and position.phase is not Phase.OVER:
        story.append(passes(position, names))
    if position.phase is Phase.OVER:
        now = outcome(position)
    elif position.phase is Phase.PLAY:
        now = f"Trick {len(position.tricks)}: {turn} to {'play' if position.tricks[-1].cards else 'lead'}."
    elif position.is_answering:
        now = f"{turn} may {'take it over' if may_take_over(position) else 'defend'} alone."
    elif position.contract:
        now = f"{turn} to {laying_down(position, names)}."
    elif position.must_take_joker:
        now = f"The joker is up, and {turn} named {SUIT_NAMES[position.turned]} unseen. {turn} may go alone."
    else:
        state = f"Round one: {up} is up" if position.round == 1 else f"Round two: {up} was turned down"
        story.insert(0, state + _stands_for(position))
        now = f"{turn} {'to bid' if Bid.PASS in position.legal_actions() else 'must name trump'}."
    return ". ".join([*story, now])


def laying_down(position: Position, names: Sequence[str] = SEAT_NAMES) -> str:
    """What the seat on turn is to do before the play: `discard`, or `pass a card back to North`."""
    if position.phase is Phase.DISCARD:
        return "discard"
    return f"pass a card {'back ' * bool(position.passed)}to {names[partner_of(position.turn)]}"


def passes(position: Position, names: Sequence[str] = SEAT_NAMES) -> str:
    """The cards between a loner and partner, with no full stop: `North passed A♠, and South passed back 9♣`."""
    cards = ["a card" if card == UNKNOWN else the_card(card) for card in position.passed]
    verbs = zip(position.passers, ("passed", "passed back"), cards, strict=False)
    return ", and ".join(f"{names[seat]} {verb} {card}" for seat, verb, card in verbs)


def open_trick(position: Position, names: Sequence[str] = SEAT_NAMES) -> str:
    """In place of the situation, once the trick under way is complete and its cards do not show who took it."""
    return f"{call(position, names)}. The cards leave open who took trick {len(position.tricks)}."


def reminders(position: Position) -> list[str]:
    """The house rules that change which bids the seat on turn may make."""
    if position.phase is not Phase.BID or position.must_take_joker:
        return []
    return [
        f"{rule.label}: {rule.meaning[0].lower()}{rule.meaning[1:]}"
        for rule in HOUSE_RULES
        if rule.value(position.rules) != rule.value() and _is_offered_by(position, rule)
    ]


def _is_offered_by(position: Position, rule: HouseRule) -> bool:
    if position.is_answering:  # without a rule of this kind, it may be another seat's turn
        defending = "defend_alone_any" if position.rules.defend_alone_any else "defend_alone"
        return rule.field == ("partner_alone" if may_take_over(position) else defending)
    return _without(position, rule).legal_actions() != position.legal_actions()


def _without(position: Position, rule: HouseRule) -> Position:
    return replace(position, rules=replace(position.rules, **{rule.field: getattr(STANDARD, rule.field)}))


def styles_line(styles: Sequence[Manner], names: Sequence[str] = SEAT_NAMES, viewer: Seat | None = None) -> str:
    """How the players, or those other than `viewer`, are taken to play. Experts go unsaid."""
    seats = [seat for seat in SEATS if seat != viewer]
    found = dict.fromkeys(styles[seat] for seat in seats if styles[seat] is not Style.EXPERT)
    if not found:
        return ""
    if len({styles[seat] for seat in seats}) == 1:
        return f"Table: everyone{' else' * (viewer is not None)} {styles[seats[0]]}."
    groups = (f"{listed([names[seat] for seat in seats if styles[seat] == style])} {style}" for style in found)
    return f"Table: {'; '.join(groups)}."


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """North to West. Players who share a name, whatever its case, have their seats after it: `Mike (N)`."""
    folded = [name.casefold() for name in names]
    return tuple(names[seat] + f" ({SEAT_LETTERS[seat]})" * (folded.count(folded[seat]) > 1) for seat in SEATS)


def unseen_hands(position: Position, seat: Seat, names: Sequence[str] = SEAT_NAMES) -> str:
    """For a record that lists cards which `seat` could not see. Otherwise empty."""
    others = [names[other] for other in SEATS if other != seat and position.hands[other] - position.played[other]]
    if not others:
        return ""
    return f"The cards listed for {listed(others)} are not used, since {names[seat]} could not see them."


def score_line(score: Sequence[int]) -> str:
    """`North-South 8, East-West 11`."""
    return ", ".join(f"{side} {points}" for side, points in zip(SIDE_NAMES, score, strict=True))
