"""Binary EGN (.egnb): a byte for the form, and then the game in Protocol Buffers. Fields have their JSON names."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pure_protobuf.annotations import Field
from pure_protobuf.message import BaseMessage

from solver.game.errors import UnreadableError
from solver.notation.egn.deal import BIDDING, PLAY, Json
from solver.notation.egn.jsontext import Node
from solver.notation.egn.rules import LONER_LEADS
from solver.notation.text import check_hand_count

MAX_BINARY = 200_000  # bytes; a game of 12 hands takes 2,000
_EXPANDED, _CONDENSED = b"\x00", b"\x01"
# The library takes ages over a number that never ends. No note that EGN allows has such a run of high bytes.
_LONGEST_RUN = 5_000
_AS_JSON = "Get the file again, or save it from its logger as JSON (.egn)."


class _Message(BaseMessage):
    # The library's own is slow, and only serves its `OneOf`.
    __setattr__ = object.__setattr__  # type: ignore[assignment]

    def to_json(self) -> Any:
        return {key: _json(value) for key, value in vars(self).items() if value is not None}


def _json(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_json, value)]
    return value.to_json() if isinstance(value, _Message) else value


@dataclass
class _Texts(_Message):
    """A hand, a trick, or the notes on one move."""

    texts: Annotated[list[str] | None, Field(1)] = None

    def to_json(self) -> Any:
        return self.texts or []


@dataclass
class _Annotation(_Message):
    """An entry of a map."""

    place: Annotated[int | None, Field(1)] = None
    notes: Annotated[_Texts | None, Field(2)] = None


@dataclass
class _Exchange(_Message):
    sender: Annotated[int | None, Field(1)] = None
    receiver: Annotated[int | None, Field(2)] = None
    cards: Annotated[list[str] | None, Field(3)] = None


@dataclass
class _Bidding(_Message):
    phaseNumber: Annotated[int | None, Field(1)] = None
    calls: Annotated[list[str] | None, Field(2)] = None
    isAlone: Annotated[bool | None, Field(3)] = None
    aloneDefender: Annotated[int | None, Field(4)] = None
    discard: Annotated[str | None, Field(5)] = None
    cardExchanges: Annotated[list[_Exchange] | None, Field(6)] = None
    callAnnotations: Annotated[list[_Annotation] | None, Field(7)] = None


@dataclass
class _Play(_Message):
    phaseNumber: Annotated[int | None, Field(1)] = None
    tricks: Annotated[list[_Texts] | None, Field(3)] = None
    playAnnotations: Annotated[list[_Annotation] | None, Field(4)] = None


@dataclass
class _Phase(_Message):
    bidding: Annotated[_Bidding | None, Field(1)] = None
    play: Annotated[_Play | None, Field(2)] = None

    def to_json(self) -> Any:
        phase: Json = {"type": PLAY} if self.play else {"type": BIDDING, "calls": []}
        for key, value in (_json(self.play or self.bidding) or {}).items():
            is_map = key.endswith("Annotations")
            phase[key] = {str(each.get("place", 0)): each.get("notes", []) for each in value} if is_map else value
        return phase


@dataclass
class _WhatIf(_Message):
    branchIndex: Annotated[int | None, Field(1)] = None
    phases: Annotated[list[_Phase] | None, Field(2)] = None


@dataclass
class _InitialState(_Message):
    dealer: Annotated[int | None, Field(1)] = None
    upCard: Annotated[str | None, Field(2)] = None
    playerCards: Annotated[list[_Texts] | None, Field(4)] = None


@dataclass
class _Deal(_Message):
    dealNumber: Annotated[int | None, Field(1)] = None
    initialState: Annotated[_InitialState | None, Field(2)] = None
    phases: Annotated[list[_Phase] | None, Field(3)] = None
    alternativeLines: Annotated[list[_WhatIf] | None, Field(4)] = None


@dataclass
class _Ruleset(_Message):
    std: Annotated[bool | None, Field(1)] = None
    min_rank: Annotated[int | None, Field(2)] = None
    winning_score: Annotated[int | None, Field(3)] = None
    canadian: Annotated[bool | None, Field(4)] = None
    loner_lead: Annotated[int | None, Field(5)] = None
    farmers: Annotated[bool | None, Field(6)] = None
    partners_best: Annotated[bool | None, Field(7)] = None
    go_under: Annotated[bool | None, Field(8)] = None
    joker: Annotated[bool | None, Field(9)] = None
    allow_no_trump: Annotated[bool | None, Field(10)] = None
    fast_break: Annotated[bool | None, Field(11)] = None
    four_trick_tokens: Annotated[bool | None, Field(12)] = None
    loner_march_score: Annotated[int | None, Field(13)] = None
    loner_euchred_score: Annotated[int | None, Field(14)] = None
    defend_alone: Annotated[bool | None, Field(15)] = None
    num_players: Annotated[int | None, Field(16)] = None
    num_deals: Annotated[int | None, Field(17)] = None

    def to_json(self) -> Any:
        lead = dict(enumerate(LONER_LEADS)).get(self.loner_lead or 0, self.loner_lead)
        return super().to_json() | {"loner_lead": lead}


@dataclass
class _Id(_Message):
    id: Annotated[str | None, Field(1)] = None
    source: Annotated[str | None, Field(2)] = None


@dataclass
class _Member(_Message):
    name: Annotated[str | None, Field(1)] = None
    playerIds: Annotated[list[_Id] | None, Field(2)] = None


@dataclass
class _Player(_Message):
    name: Annotated[str | None, Field(1)] = None
    member: Annotated[_Member | None, Field(2)] = None

    def to_json(self) -> Any:
        return _json(self.member or self.name)


@dataclass
class _Metadata(_Message):
    gameId: Annotated[str | None, Field(1)] = None
    title: Annotated[str | None, Field(2)] = None
    description: Annotated[str | None, Field(3)] = None
    players: Annotated[list[_Player] | None, Field(4)] = None
    initialScore: Annotated[list[int] | None, Field(5)] = None
    date: Annotated[str | None, Field(6)] = None
    ruleset: Annotated[_Ruleset | None, Field(7)] = None
    finalScore: Annotated[list[int] | None, Field(8)] = None


@dataclass
class _File(_Message):
    fileType: Annotated[str | None, Field(1)] = None
    version: Annotated[str | None, Field(2)] = None
    metadata: Annotated[_Metadata | None, Field(3)] = None
    deals: Annotated[list[bytes] | None, Field(4)] = None  # each a packed deal or a message, by the form


_Kind = TypeVar("_Kind", bound=_Message)


def load(data: bytes) -> tuple[Node, list[str]]:
    """The game as its JSON would be, and notes. The oldest files lack the first byte, and are condensed."""
    form, body = (_CONDENSED, data) if re.match(rb"\n[^\n]", data) else (data[:1], data[1:])
    if body[2:].startswith(b"Euchre Match"):
        raise UnreadableError("This is a match in binary, which cannot be read.", "Save it as JSON (.emn).")
    if form not in (_EXPANDED, _CONDENSED):
        raise UnreadableError("This binary EGN is damaged, or of a newer kind.", _AS_JSON)
    if len(data) > MAX_BINARY:
        cause = f"This binary EGN is larger than {MAX_BINARY // 1000} kB, far more than a game takes."
        raise UnreadableError(cause, _AS_JSON)
    if max(map(len, re.findall(rb"[\x80-\xff]+", body)), default=0) > _LONGEST_RUN:
        raise UnreadableError("This binary EGN is damaged.", _AS_JSON)
    unread: list[str] = []
    file = _read(_File, body, "This binary EGN", unread)
    deals = file.deals or []
    if not deals:
        raise UnreadableError("This binary EGN has no deals. It may be cut short.", _AS_JSON)
    check_hand_count(len(deals))
    game = file.to_json()
    game["deals"] = [
        deal.decode(errors="replace")
        if form == _CONDENSED
        else _read(_Deal, deal, f"Deal {number} of this binary EGN", unread).to_json()
        for number, deal in enumerate(deals, 1)
    ]
    notes = [f"{what} has parts that are not known here, and were passed over. It may be damaged." for what in unread]
    return Node(game, "the game", None, {}), notes[:3]


def _read(kind: type[_Kind], data: bytes, what: str, unread: list[str]) -> _Kind:
    """Adds `what` to `unread` if the library skipped any of it, which it does in silence."""
    try:
        message = kind.loads(data)
    except (EOFError, ValueError, OverflowError):
        raise UnreadableError(f"{what} is damaged or cut short.", _AS_JSON) from None
    unread += [what] * (len(bytes(message)) < len(data))
    return message
