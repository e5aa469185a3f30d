"""Replaying tricks in which cards are forgotten. Who played what hangs on who took each, so that is worked out here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from solver.game.cards import CARDS, UNKNOWN, Card, card_label
from solver.game.contract import Trick
from solver.game.errors import IllegalError, InputError
from solver.game.legality import RenegeError
from solver.game.partial.deals import fits, with_winners
from solver.game.position import Phase, Position
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_NAMES, SEATS, Seat
from solver.game.told import ANY_CARD, NOTHING_TOLD, Blank
from solver.notation.clashes import clash
from solver.notation.record import Gap, Hand
from solver.notation.replay import in_trick, replay
from solver.notation.slips import Patience

_MOST_ENDINGS = 8  # that are compared, for what they all agree on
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
    if hand.position and not hand.renege and _needs_search(hand.position) and not fits(hand.position):
        raise clash(hand.position, play.lines)
    return hand


def _needs_search(position: Position) -> bool:
    return position.told != NOTHING_TOLD or position.upcard not in CARDS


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
                ways = [way for way in ways if self.patience.tricks < 0 or any(self._endings(way, number + 1))]
            if not ways:
                raise max(self._faults, key=lambda fault: fault[0])[1]()
            if len(ways) > 1:
                return self._cut(ways, number)
            (position,) = ways
        return Hand(position)

    def _endings(self, position: Position, number: int) -> Iterator[Position]:
        """Every way to the end of the record. Without patience, a way is given as far as it has got."""
        if number == len(self.tricks) or self.patience.tricks < 0:
            yield position
            return
        self.patience.tricks -= 1
        for way in self._after(position, number):
            yield from self._endings(way, number + 1)

    def _after(self, position: Position, number: int) -> list[Position]:
        """After one more trick, for each player who can have taken it."""
        if (key := (number, position.winners)) not in self._tried:
            ways = self._winners(laid, number) if (laid := self._lay(position, number)) else []
            self._tried[key] = [way for way in ways if self._fits(way)]
        return self._tried[key]

    def _fits(self, position: Position) -> bool:
        if not (found := fits(position)):
            self._faults.append((len(position.plays), lambda: clash(position, self.play.lines)))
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
        if UNKNOWN in trick.cards:
            ways = [way for way in with_winners(position) if way.winners[-1] in self._allowed(number)]
        else:
            ways = [position] * (trick.winner in self._allowed(number))
        if not ways:
            self._fail(position, self._wrong_winner(trick, number))
        return ways

    def _wrong_winner(self, trick: Trick, number: int) -> InputError:
        said = " or ".join(SEAT_NAMES[seat] for seat in sorted(self._allowed(number)))
        cards = " ".join(map(card_label, trick.cards))
        why = f"'play' gives it to {SEAT_NAMES[trick.winner]}: {SEAT_NAMES[trick.seats[0]]} leads, and the cards are"
        why = f"{why} {cards}" if self._allowed(number) & {*trick.seats} else f"{said} sat out"
        return IllegalError(
            f"'won' says that {said} took trick {number + 1}, but {why}.",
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
        if len(endings) > _MOST_ENDINGS or self.patience.tricks < 0 or kept.contract is None:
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
