"""The table, which is how the others play: `partner timid, opponents club`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solver.game.errors import InputError, UnreadableError
from solver.game.position import Position
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SEATS, SOUTH, Seat, left_of
from solver.game.styles import ALL_EXPERT, Manner, Style
from solver.notation.record import Game, Hand
from solver.notation.text import closest, plain, quote
from solver.notation.words.scouted import read_scouted
from solver.notation.words.seats import parse_seat

# Each with its steps to the left of the player.
_RELATIVE = {"everyone": (0, 1, 2, 3), "opponents": (1, 3), "me": (0,), "left": (1,), "partner": (2,), "right": (3,)}
_SYNONYMS = {
    **dict.fromkeys(("", "all", "everybody", "everyone else", "others", "table"), "everyone"),
    **dict.fromkeys(("opponent", "opps", "them", "they", "both opponents"), "opponents"),
    **{"lho": "left", "left opponent": "left", "rho": "right", "right opponent": "right", "i": "me", "p": "partner"},
}
_COMPASS = {word.lower(): seat for words in (SEAT_NAMES, SEAT_LETTERS) for seat, word in enumerate(words)}
_WORDS = (*_RELATIVE, "dealer", *_COMPASS)
_STYLE = rf"(?:an? )?(?P<style>{'|'.join(Style)})s?(?: players?)?"
_HOW = f"Say who and then a style, as in 'partner timid, opponents club'. The styles are {', '.join(Style)}."
FROM_SOUTH = "No seat is named, so the table is read as South sees it."


class Table(NamedTuple):
    """Who plays how, the wider groups first so that a single seat overrides them."""

    parts: tuple[tuple[str, Manner], ...] = ()

    def styles(
        self, dealer: Seat, seat: Seat, players: Sequence[str] = SEAT_NAMES, base: tuple[Manner, ...] = ALL_EXPERT
    ) -> tuple[Manner, ...]:
        """North to West, for the player at `seat`. Raises InputError if a name is not that of a player."""
        if strangers := self.strangers(players):
            guess = closest(strangers[0], [*_RELATIVE, "dealer", *players])
            raise UnreadableError(
                f"{quote(strangers[0])} is nobody at the table.",
                f"Did you mean {quote(guess)}?"
                if guess
                else "Write partner, opponents, everyone, left, right, dealer, N, E, S, W or a player's name.",
            )
        styles = list(base)
        for who, style in self.parts:
            if who in _RELATIVE:
                seats = [left_of(seat, steps) for steps in _RELATIVE[who]]
            elif who in _WORDS:
                seats = [_COMPASS.get(who, dealer)]
            else:
                seats = [other for other in SEATS if _fold(players[other]) == who]
            for other in seats:
                styles[other] = style
        return tuple(styles)

    def strangers(self, players: Sequence[str]) -> list[str]:
        return [who for who, _ in self.parts if who not in _WORDS and who not in map(_fold, players)]

    @property
    def is_relative(self) -> bool:
        return any(who in _RELATIVE and who != "everyone" for who, _ in self.parts)


def _fold(text: str) -> str:
    return " ".join(re.sub(r"""[=:"']""", " ", plain(text)).casefold().split())


def _phrases(text: str) -> Iterator[tuple[str, Manner]]:
    """Who, and how they play, in a part with no comma."""
    if scouted := read_scouted(text):
        yield _fold(scouted[0]), scouted[1]
        return
    phrases = re.split(rf"(?:{'|'.join(f'(?<= {style})' for style in Style)}) and ", _fold(text).rstrip("."))
    for phrase in filter(None, map(str.strip, phrases)):
        found = re.fullmatch(rf"(?:(?P<who>.*?)(?: is| are| am| plays?| -)? )?{_STYLE}", phrase)
        found = found or re.fullmatch(rf"{_STYLE} (?P<who>.*)", phrase)
        if not found:
            guess = closest(phrase.split()[-1], map(str, Style))
            raise UnreadableError(f"{quote(phrase)} names no style.", f"Did you mean '{guess}'?" if guess else _HOW)
        yield found["who"] or "", Style(found["style"])


def parse_table(text: str) -> Table:
    parts: dict[str, Manner] = {}
    for whom, style in (phrase for part in re.split("[,;]", plain(text)) for phrase in _phrases(part)):
        for who in re.split(" and | & ", whom):
            who = who.removeprefix("my ").removeprefix("the ")
            if parts.setdefault(_SYNONYMS.get(who, who), style) != style:
                raise UnreadableError(f"{quote(who or 'everyone')} is given two styles.", "Remove one.")
    return Table(tuple(sorted(parts.items(), key=lambda part: -len(_RELATIVE.get(part[0], (0,))))))


def parse_manner(text: str) -> Manner:
    """One style, or one scouted player, as its `written` has it."""
    scouted = read_scouted(text)
    if not (text in list(Style) or (scouted and not scouted[0])):
        raise UnreadableError(f"{quote(text)} is no style.", f"Give one of {', '.join(Style)}, or a scouted player.")
    return scouted[1] if scouted else Style(text)


def write_table(styles: Sequence[Manner]) -> str:
    """The styles that are not the default, as `parse_table` reads them."""
    if len(set(styles)) == 1 and styles[0] != Style.EXPERT:
        return f"everyone {styles[0].written}"
    return ", ".join(f"{SEAT_LETTERS[seat]} {styles[seat].written}" for seat in SEATS if styles[seat] != Style.EXPERT)


def with_tables(game: Game, tables: Iterable[Table], viewer: Mapping[str, str]) -> Game:
    """With one table laid over each hand. `viewer` holds the flags that may say whose partner is meant."""
    hands, notes = [], dict.fromkeys(game.notes)
    for hand, table in zip(game.hands, tables, strict=False):
        if table.parts and (position := hand.position):
            seat = _viewer(hand, position, game, viewer)
            if seat is None and table.is_relative:
                notes[FROM_SOUTH] = None
            styles = table.styles(position.dealer, SOUTH if seat is None else seat, game.players, position.styles)
            hand = hand.changed(styles=styles)
        hands.append(hand)
    return replace(game, hands=tuple(hands), notes=tuple(notes))


def _viewer(hand: Hand, position: Position, game: Game, viewer: Mapping[str, str]) -> Seat | None:
    if (name := _fold(viewer.get("player", ""))) in (names := [*map(_fold, game.players)]):
        return names.index(name)
    with suppress(KeyError, InputError):
        return parse_seat(viewer.get("viewer") or viewer["seat"]).resolve(position.dealer)
    if position.seat is None and len(game.hands) == 1 and not hand.is_finished:
        return position.turn
    return position.seat
