"""A position said back in plain sentences, so that a player can see how a question was read."""

from collections import Counter
from collections.abc import Iterable, Iterator

from solver.game.actions import Bid, Under
from solver.game.cards import (
    CARDS,
    HAND_SIZE,
    JOKER,
    SUIT_NAMES,
    SUITS,
    TRUMP_NAMES,
    UNKNOWN,
    Card,
    card_label,
    printed_suit,
    sort_cards,
)
from solver.game.position import Position
from solver.game.rules import STANDARD
from solver.game.seats import SEAT_NAMES, SEATS, Seat, left_of, partner_of, seat_number, side_of
from solver.game.styles import Style
from solver.game.told import NOTHING_TOLD, Blank, Part
from solver.notation.record import Game
from solver.notation.words import kinds
from solver.notation.words.rules import rule_names
from solver.support.words import capitalised, listed, the_card

_NUMBERS = ("no", "a", "two", "three", "four", "five")
_SEATS = ("in first seat", "in second seat", "in third seat", "the dealer")
_RELATIONS = ("you", "left", "partner", "right")
_FEW = 4  # cards, which are worth listing


def is_partly_told(position: Position) -> bool:
    return position.told != NOTHING_TOLD or position.upcard not in CARDS or UNKNOWN in position.plays


def read_as(game: Game) -> list[str]:
    """A single hand is said back, unless it was written out in full."""
    position = game.hands[0].position if len(game.hands) == 1 else None
    return read_back(position) if position and (game.is_question or is_partly_told(position)) else []


def read_back(position: Position) -> list[str]:
    """Everything that the position says, from its seat's view if it has one."""
    sentences = (_seat, _upcard, _hands, _bids, _discard, _passed, _tricks, _besides)
    return [f"{capitalised(text)}." for say in sentences for text in say(position)]


def _labels(cards: Iterable[Card], trump: int | None = None) -> list[str]:
    return [*map(card_label, sort_cards(cards, trump))]


def _who(position: Position, seat: Seat) -> str:
    if position.seat is None:
        return SEAT_NAMES[seat]
    return "you" if seat == position.seat else f"{SEAT_NAMES[seat]} ({_RELATIONS[(seat - position.seat) % 4]})"


def _seat(position: Position) -> Iterator[str]:
    seat, score = position.seat, position.score
    if seat is None:
        yield f"{SEAT_NAMES[position.dealer]} deals" + (
            ", at North-South {}, East-West {}".format(*score) if score else ""
        )
        return
    standing = ""
    if score:
        ours, theirs = score[side_of(seat)], score[1 - side_of(seat)]
        standing = f", {'tied' if ours == theirs else 'up' if ours > theirs else 'down'} {ours}-{theirs}"
    yield f"you are {SEAT_NAMES[seat]}, {_SEATS[seat_number(seat, position.dealer) - 1]}{standing}"


def _upcard(position: Position) -> Iterator[str]:
    card = card_label(position.upcard)
    if blank := position.told.upcard:
        card = listed(_labels(blank.cards), "or")
    elif position.upcard not in CARDS:
        card = f"a {SUIT_NAMES[position.turned][:-1]} of unknown rank"
    elif position.upcard == JOKER:
        suit = SUIT_NAMES[position.turned]
        if position.must_take_joker:
            yield f"the joker was turned up, and the dealer named {suit} unseen"
            return
        card = f"the joker, which stands for {suit}" + "," * (position.round == 2)
    yield f"{card} was turned down" if position.round == 2 else f"the up-card is {card}"


def _kind(part: Part, count: int, gone: frozenset[Card]) -> str:
    """Of the cards that it could be, those `gone` are not listed."""
    cards, many = kinds.cards_of(part), "s" * (count > 1)
    if part.size == 0:
        return "two suits at most" if len(part.ways) > 1 else part.words
    if part.size > 1 or part.ways[0].barred:
        article = "an" if part.words[0] in "aoA" else "the" if part.words.startswith("bare") else "a"
        return f"{article} {part.words}" + " twice" * (count > 1)
    if part.words == "x":
        outside = "".join(f" outside {SUIT_NAMES[suit]}" for suit in set(SUITS) - {*map(printed_suit, cards)})
        return f"{_NUMBERS[count]} small card{many}{outside}"
    choice = listed(_labels(cards - gone or cards), "or")
    if " or " in part.words:
        return f"{_NUMBERS[count] if many else 'one'} of {choice}"
    if part.words[0] == "?":
        noun = SUIT_NAMES[printed_suit(min(cards))][:-1] + many
    elif part.words == "lower trump":
        noun = f"trump{many} below the bowers"
    elif part.words.startswith("a ") and part.words != "a bower":
        return f"{_NUMBERS[count]} {part.words[2:]}{many} other than the ace"
    else:
        noun = part.words.removeprefix("any ").removeprefix("a ").replace("off", "off-suit") + many
    number = "an" if count == 1 and noun[0] in "ao" else _NUMBERS[count]
    return f"{number} {noun}" + f" ({'of ' * (count > 1)}{choice})" * (len(cards) <= _FEW)


def hand_words(position: Position, seat: Seat) -> str:
    """`J♥ A♥, a green ace (A♠ or A♣) and two small cards outside hearts`."""
    cards, parts = position.hands[seat], position.told.hands[seat]
    is_kept = position.told.is_kept and seat == position.dealer
    trump = position.turned if position.round == 1 else position.trump
    words = [" ".join(_labels(cards, trump))] * bool(cards) + ["the up-card"] * is_kept
    gone = cards | {position.upcard}
    words += [_kind(part, count, gone) for part, count in Counter(parts).items() if part.size]
    if missing := HAND_SIZE - is_kept - len(cards) - sum(part.size for part in parts):
        words.append(f"{_NUMBERS[missing]} card{'s' * (missing > 1)} not known")
    lacking = [_kind(part, 1, gone) for part in parts if not part.size]
    return listed(words) + f", with {listed(lacking)}" * bool(lacking)


def _hands(position: Position) -> Iterator[str]:
    for seat in sorted(SEATS, key=lambda seat: seat != position.seat):
        if position.hands[seat] or position.told.hands[seat]:
            verb = "hold" if seat == position.seat else "holds"
            if position.told.is_kept and seat == position.dealer:
                verb = "kept"
            elif position.held(seat) != position.hands[seat] or position.plays or seat == position.went_under:
                verb = "were dealt" if seat == position.seat else "was dealt"
            yield f"{_who(position, seat)} {verb} {hand_words(position, seat)}"


def _bids(position: Position) -> Iterator[str]:
    contract = position.contract
    if (seat := position.went_under) is not None:
        under = next(bid for bid in position.bids if isinstance(bid, Under))
        yield f"{_who(position, seat)} went under" + f" with {' '.join(_labels(under.cards))}" * bool(under.cards)
    if contract is None:
        passed = [_who(position, left_of(position.dealer, 1 + step)) for step in range(position.passes % 4)]
        if position.passes >= 8 or position.is_redealt:
            yield "a redeal was called" if position.is_redealt else "everyone passed twice"
        elif passed or position.round == 2:
            said = f"{listed(passed)} passed" if passed else "nobody has bid"
            yield f"it is round two, in which {said}" if position.round == 2 else said
        return
    deed = "picked it up" if contract.caller == position.dealer else "ordered it up"
    deed = f"called {TRUMP_NAMES[contract.trump]}" if contract.round == 2 else deed
    yield f"{_who(position, contract.caller)} {deed}{' alone' * (contract.alone and not contract.is_taken_over)}"
    if contract.is_taken_over:
        yield f"{_who(position, contract.maker)} took the hand over alone"
    if position.bids[-1] is Bid.DEFEND_ALONE and contract.lone_defender is not None:
        yield f"{_who(position, contract.lone_defender)} defended alone"


def _blank(blank: Blank) -> str:
    return listed(_labels(blank.cards), "or") if len(blank.cards) <= _FEW else blank.words


def _discard(position: Position) -> Iterator[str]:
    if position.told.discard:
        yield f"the discard was {_blank(position.told.discard)}"
    elif position.discard is not None and position.discard != UNKNOWN:
        yield f"the discard was {the_card(position.discard)}"
    elif position.discard == UNKNOWN and position.seat == position.dealer:
        yield "your discard is not known"


def _passed(position: Position) -> Iterator[str]:
    for seat, card in zip(position.passers, position.passed, strict=False):
        name = "a card that is not known" if card == UNKNOWN else the_card(card)
        if card != UNKNOWN or position.seat in position.passers:
            yield f"{_who(position, seat)} passed {name} to {_who(position, partner_of(seat))}"


def _tricks(position: Position) -> Iterator[str]:
    places = iter(range(len(position.plays)))
    for number, trick in enumerate(position.tricks, 1):
        blanks = [position.told.play(next(places)) for _ in trick.cards]
        cards = [
            f"{_who(position, seat).split()[0]} {blank.words if card == UNKNOWN else card_label(card)}"
            for seat, card, blank in zip(trick.seats, trick.cards, blanks, strict=False)
        ]
        if cards:
            winner = f"; {_who(position, trick.winner).split()[0]} took it" * trick.is_complete
            yield f"trick {number}: {', '.join(cards)}{winner}"
    if (count := position.told.tricks) is not None:
        yield f"the makers took {count} of the five tricks, which scores the hand and changes no advice"


def _besides(position: Position) -> Iterator[str]:
    told = position.told
    if told.dead:
        yield f"{listed(_labels(told.dead))} {'is' if len(told.dead) == 1 else 'are'} in nobody's hand"
    if told.suppose:
        claims = [_who(position, one.seat) + one.words.removeprefix(SEAT_NAMES[one.seat]) for one in told.suppose]
        yield f"suppose that {listed(claims)}".replace("you has", "you have").replace("you does", "you do")
    if position.rules != STANDARD:
        yield f"house rules: {rule_names(position.rules)}"
    styled = [seat for seat in SEATS if position.styles[seat] != Style.EXPERT and seat != position.seat]
    if styled:
        yield f"the table: {', '.join(f'{_who(position, seat)} {position.styles[seat]}' for seat in styled)}"
