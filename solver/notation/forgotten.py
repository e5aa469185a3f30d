"""Replaying tricks in which cards are forgotten. Who played what hangs on who took each, so that is worked out here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from solver.game.cards import DECK, UNKNOWN, Card, beats, card_label
from solver.game.contract import Trick
from solver.game.errors import IllegalError, InputError
from solver.game.legality import RenegeError
from solver.game.position import Phase, Position
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_NAMES, SEATS, Seat
from solver.game.told import ANY_CARD, NOTHING_TOLD, Blank
from solver.notation.clashes import clash, is_possible
from solver.notation.record import Gap, Hand
from solver.notation.replay import in_trick, replay
from solver.notation.slips import Patience

_MOST_ENDINGS = 8  # that are compared, for what they all agree on
_TRICK_COST = 10  # of laying a trick that may come to nothing, in steps of a search
ANYONE = frozenset(SEATS)


class Laid(NamedTuple):
    """One card of the play, certain or not."""

    blank: Blank
    line: int | None = None
    seat: Seat | None = None  # who played it, where the record says so

    @property
    def card(self) -> Card:
        return min(self.blank.cards) if len(self.blank.cards) == 1 else UNKNOWN


@dataclass
class Play:
    """What a record says of the tricks."""

    cards: list[Laid]
    won: Sequence[frozenset[Seat]] = ()  # who may have taken each trick
    lines: Mapping[str, int | None] = field(default_factory=dict)  # of the keys of a hand file
    is_by_seat: bool = False  # each trick's cards name their seats, and are in no order


def replay_told(start: Position, play: Play, patience: Patience) -> Hand:
    """`replay`, for a hand of which anything may be told in part. Raises IllegalError if it cannot all be true."""
    if play.won or any(laid.card == UNKNOWN or laid.seat is not None for laid in play.cards):
        return _Walk(start, play, patience).hand()
    hand = replay(start, [(laid.card, laid.line) for laid in play.cards])
    if hand.position and not hand.renege and _needs_search(hand.position) and not is_possible(hand.position, patience):
        raise clash(hand.position, patience, play.lines)
    return hand


def _needs_search(position: Position) -> bool:
    return position.told != NOTHING_TOLD or position.upcard not in DECK


class _Walk:
    def __init__(self, start: Position, play: Play, patience: Patience) -> None:
        if start.phase is not Phase.PLAY:
            start.apply(0)  # which says why no card can be played yet
        self.start, self.play, self.patience = start, play, patience
        self.size = size = len(start.tricks[0].seats)
        if len(play.cards) > TRICKS * size:
            cause = "A card is laid down after the hand has ended."
            raise IllegalError(cause, "Remove it, or check the bids.", line=play.cards[TRICKS * size].line)
        cards = play.cards + [Laid(ANY_CARD, play.lines.get("won"))] * (len(play.won) * size - len(play.cards))
        self.tricks = [cards[at : at + size] for at in range(0, len(cards), size)]
        self._faults: list[tuple[int, Callable[[], InputError]]] = []  # each with how far the play had got
        self._renege: tuple[Position, RenegeError] | None = None
        self._tried: dict[tuple[int, tuple[Seat | None, ...]], list[Position]] = {}

    def hand(self) -> Hand:
        position = self.start
        for number in range(len(self.tricks)):
            self._renege = None
            ways = self._after(position, number)
            if not ways and self._renege:
                kept, renege = self._renege
                return Hand(kept, renege=renege, rest=self._rest(kept))
            if len(ways) > 1:
                ways = [way for way in ways if self.patience.steps < 0 or any(self._endings(way, number + 1))]
            if not ways:
                raise max(self._faults, key=lambda fault: fault[0])[1]()
            if len(ways) > 1:
                return self._cut(ways, number)
            (position,) = ways
        return Hand(position)

    def _endings(self, position: Position, number: int) -> Iterator[Position]:
        """Every way to the end of the record. Without patience, a way is given as far as it has got."""
        if number == len(self.tricks) or self.patience.steps < 0:
            yield position
            return
        self.patience.steps -= _TRICK_COST
        for way in self._after(position, number):
            yield from self._endings(way, number + 1)

    def _after(self, position: Position, number: int) -> list[Position]:
        """After one more trick, for each player who can have taken it."""
        if (key := (number, position.winners)) not in self._tried:
            ways = self._winners(laid, number) if (laid := self._lay(position, number)) else []
            if len(ways) > 1 or number + 1 == len(self.tricks):
                ways = [way for way in ways if self._is_possible(way)]
            self._tried[key] = ways
        return self._tried[key]

    def _is_possible(self, position: Position) -> bool:
        if not (found := is_possible(position, self.patience)):
            self._faults.append((len(position.plays), lambda: clash(position, self.patience, self.play.lines)))
        return found

    def _fail(self, position: Position, error: InputError) -> None:
        self._faults.append((len(position.plays), lambda: error))

    def _lay(self, position: Position, number: int) -> Position | None:
        cards, order = self.tricks[number], position.tricks[-1].seats
        if self.play.is_by_seat:
            cards = sorted(cards, key=lambda laid: (*order, laid.seat).index(laid.seat))
        for laid in cards:
            try:
                if laid.seat not in (None, position.turn):
                    raise _out_of_turn(position, laid)
                position = position.forget(laid.blank) if laid.card == UNKNOWN else position.apply(laid.card)
            except InputError as error:
                if isinstance(error, RenegeError):
                    self._renege = position.advance(laid.card), error
                else:
                    error.cause += in_trick(self.start, len(position.plays))
                if len(position.winners) == number > 0 and len(self._allowed(number - 1)) == 1:
                    error.cause += f" But 'won' says that {SEAT_NAMES[order[0]]} took trick {number}."
                self._fail(position, error.at(line=laid.line))
                return None
        return position

    def _allowed(self, number: int) -> frozenset[Seat]:
        return self.play.won[number] if number < len(self.play.won) else ANYONE

    def _winners(self, position: Position, number: int) -> list[Position]:
        trick = position.tricks[number]
        if not trick.is_complete:
            return [position]
        is_known = UNKNOWN not in trick.cards
        able = [trick.winner] if is_known else able_to_take(position, trick, number * self.size)
        seats = [seat for seat in able if seat in self._allowed(number)]
        if not able:
            self._faults.append((len(position.plays), lambda: clash(position, self.patience, self.play.lines)))
        elif not seats:
            self._fail(position, self._wrong_winner(position, number, able))
        if is_known:
            return [position] * len(seats)
        before = (*position.winners, *[None] * (number - len(position.winners)))
        return [replace(position, winners=(*before, seat)) for seat in seats]

    def _wrong_winner(self, position: Position, number: int, able: list[Seat]) -> InputError:
        trick, first = position.tricks[number], number * self.size
        cards = (
            position.told.play(first + place).words if card == UNKNOWN else card_label(card)
            for place, card in enumerate(trick.cards)
        )
        said, shown = (
            " or ".join(SEAT_NAMES[seat] for seat in seats) for seats in (sorted(self._allowed(number)), able)
        )
        return IllegalError(
            f"'won' says that {said} took trick {number + 1}, but 'play' gives it to {shown}:"
            f" {SEAT_NAMES[trick.seats[0]]} leads, and the cards are {' '.join(cards)}.",
            "Change one of them.",
            line=self.play.lines.get("won"),
        )

    def _rest(self, kept: Position) -> tuple[Blank, ...]:
        return () if self.play.is_by_seat else tuple(laid.blank for laid in self.play.cards[len(kept.plays) :])

    def _cut(self, ways: list[Position], number: int) -> Hand:
        """Up to the open trick's last card. What comes later fills in the hands and the result, where beyond doubt."""
        kept = replace(ways[0], plays=ways[0].plays[:-1], winners=ways[0].winners[:-1]).cut()
        endings = list(islice((end for way in ways for end in self._endings(way, number + 1)), _MOST_ENDINGS + 1))
        gap = Gap(number + 1, self.tricks[number][0].line, tuple(self.play.won[number:]))
        hand = Hand(kept, gap=gap, rest=self._rest(kept))
        if len(endings) > _MOST_ENDINGS or self.patience.steps < 0 or kept.contract is None:
            return hand
        if kept.went_under is None:
            filled = [ending.completed().hands for ending in endings]
            sure = (frozenset.intersection(*(hands[seat] for hands in filled)) for seat in SEATS)
            hand = hand.changed(hands=tuple(
                cards if kept.seat in (None, seat) else kept.hands[seat] for seat, cards in enumerate(sure)
            ))  # fmt: skip
        points = {ending.points(kept.contract.maker) for ending in endings}
        return replace(hand, conceded=points.pop()) if len(points) == 1 else hand


def _out_of_turn(position: Position, laid: Laid) -> InputError:
    name = laid.blank.words if laid.card == UNKNOWN else card_label(laid.card)
    return IllegalError(
        f"{SEAT_NAMES[laid.seat or 0]} is said to play {name}, but it is {SEAT_NAMES[position.turn]}'s turn.",
        "Check the seats, or give every card from the opening lead, with ? for one that you do not remember.",
    )


def able_to_take(position: Position, trick: Trick, first: int) -> list[Seat]:
    """Who could have taken a trick, going by its own cards alone. `first` is its lead's place in the play."""
    trump = position.trump
    assert trump is not None
    pools = [
        position.told.play(first + place).cards.difference(position.plays) if card == UNKNOWN else {card}
        for place, card in enumerate(trick.cards)
    ]

    def can_take(place: int, card: Card) -> bool:
        if place and not any(beats(card, lead, trump) for lead in pools[0] if lead != card):
            return False
        others = pools[1:place] + pools[place + 1 :]
        return all(any(other != card and not beats(other, card, trump) for other in pool) for pool in others)

    return [seat for place, seat in enumerate(trick.seats) if any(can_take(place, card) for card in pools[place])]
