"""Writing EGN that its schema accepts, keeping the notes and what-ifs of a game that came from EGN."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from solver.game.actions import Bid
from solver.game.errors import InputError
from solver.game.game import points_gained
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SIDE_NAMES
from solver.game.styles import ALL_EXPERT
from solver.notation.egn import told as egn_told
from solver.notation.egn.deal import BIDDING, PLAY, Json, calls_of, code, from_position
from solver.notation.egn.jsontext import Node
from solver.notation.egn.parser import FILE_TYPE, find_notes, find_phase
from solver.notation.egn.rules import describe, is_over, without_key, write_ruleset
from solver.notation.record import Game, Hand, Remark
from solver.notation.words.cards import parse_card

VERSION = "1.4"
MAX_DEALS = 100
SIGNATURE = " (euchre review)"  # ends our own notes, so that a second review replaces them

_CARD = re.compile("[78N9TJQKAX][SsHhCcDdxtngh]|[LRB]")
# A deal may use one of these though the game does not list it.
_SHOWN_BY_USE = ("go_under", "defend_alone", "notrump", "partners_best", "call_for_best")
_CALLS = ("Pass", "Order", *"shdcnx")


def check_writable(game: Game) -> Rules:
    """The game's rules. Raises InputError if EGN cannot hold the game."""
    if len(game.hands) > MAX_DEALS:
        raise InputError(f"EGN holds at most {MAX_DEALS} hands.", "Split the game.", file=game.file)
    used = [hand.position.rules for hand in game.hands if hand.position] or [STANDARD]
    rules = replace(used[0], **{field: any(getattr(each, field) for each in used) for field in _SHOWN_BY_USE})
    if len({each.deck for each in used}) > 1:
        raise InputError("EGN holds one deck for a game, but this one changes.", "Split the game.", file=game.file)
    rules.check()
    return rules


def losses(game: Game) -> list[str]:
    """What EGN has no way to say about this game."""
    rules, scores = check_writable(game), game.scores
    found = []
    positions = [hand.position for hand in game.hands if hand.position]
    if any(position.styles != ALL_EXPERT for position in positions):
        found.append("the players' styles")
    if positions and positions[-1].is_redealt:
        found.append("a redeal that no hand follows")
    if game.egn is None and any(hand.position and hand.position.rules != rules for hand in game.hands):
        found.append("rules that change between hands")
    if any(
        hand.score_after(before) != after for hand, before, after in zip(game.hands, scores, scores[1:], strict=False)
    ):
        found.append("a score that does not follow from the hand before")
    described = (
        f"EGN has no key for {without_key(rules)}. The description names that, but other programs will not apply it."
    )
    noted = "EGN has no keys for hands told in part. Notes carry what was told, but other programs will not apply it."
    taken = "EGN has no call for taking over. Notes carry it, and other programs will see the loner as the caller."
    return [
        *[described] * bool(without_key(rules)),
        *[noted] * (game.egn is None and any(map(egn_told.is_told_in_part, game.hands))),
        *[taken] * any(hand.position and Bid.TAKE_OVER in hand.position.bids for hand in game.hands),
        *(f"EGN cannot record {what}, so that is left out." for what in found),
        *_scored_otherwise(game),
    ]


def _scored_otherwise(game: Game) -> Iterator[str]:
    """EGN has no penalty for a renege, so its replayer goes by the tricks."""
    for number, hand in enumerate(game.hands, 1):
        if hand.position and hand.renege:
            ours, as_played = hand.score_after((0, 0)), points_gained(hand.position)
            if ours != as_played:
                yield (
                    f"EGN has no penalty for a renege, so its own tools score hand {number} as played:"
                    f" {_award(as_played)}. Here it scores {_award(ours)}."
                )


def _award(gained: tuple[int, int]) -> str:
    points = max(gained)
    return f"{points} to {SIDE_NAMES[gained.index(points)]}" if points else "nothing"


def write_egn(game: Game, notes: Sequence[list[Remark]] | None = None) -> str:
    """`notes` holds a review's remarks for each hand; one on a swap, an answer or a discard goes with a call."""
    rules = check_writable(game)
    source = Node(game.egn, "the game", 1, {})
    originals = source["deals"].items() or [source.missing("deal")] * len(game.hands)
    deals: list[Json | str] = []
    for index, (hand, original) in enumerate(zip(game.hands, originals, strict=True)):
        if isinstance(original.value, str):
            deals += re.findall(r"\A[A-Za-z0-9+/_-]*={0,2}\Z", original.value)
        elif deal := _deal(hand, original):
            if notes is not None and hand.position:
                _annotate(deal, hand.position, notes[index])
            deals.append({"dealNumber": len(deals), **deal})
    document = {
        "fileType": FILE_TYPE,
        "version": VERSION,
        "metadata": _metadata(game, rules, source["metadata"]),
        "deals": deals,
    }
    text = json.dumps(document, indent=1)
    # A trick or a hand reads best on one line.
    return (
        re.sub(r'\[\n((?: +(?:"\w{1,5}"|\d+),?\n)+) +\]', lambda found: f"[{' '.join(found[1].split())}]", text) + "\n"
    )


def _metadata(game: Game, rules: Rules, source: Node) -> Json:
    metadata = _strings(source, gameId=64, title=128, description=1024)
    if game.title:
        metadata.setdefault("title", game.title)
    date = _strings(source, date=64).get("date", "")
    if re.fullmatch(
        r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?|.{10}T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", date
    ):
        with suppress(ValueError):
            metadata["date"] = datetime.fromisoformat(date) and date
    if date and "date" not in metadata:  # not in the schema's form, and 1/2/2027 could be either of two days
        metadata["description"] = f"Played {date}. {metadata.get('description', '')}".strip()[:1024]
    if description := describe(metadata.get("description", ""), rules, 1024):
        metadata["description"] = description
    listed = [*source["players"].items(), *[source.missing("player")] * len(game.players)]
    metadata["players"] = [_player(name, player) for name, player in zip(game.players, listed, strict=False)]
    metadata["initialScore"] = list(game.scores[0])
    if game.final_score or is_over(game, rules, source["ruleset"]):
        metadata["finalScore"] = list(game.final_score or game.scores[-1])
    metadata["ruleset"] = write_ruleset(rules, source["ruleset"], len(game.hands))
    return metadata


def _strings(node: Node, **limits: int) -> Json:
    if not isinstance(node.value, dict):
        return {}
    return {key: node[key].value[:most] for key, most in limits.items() if isinstance(node[key].value, str)}


def _player(name: str, source: Node) -> Json | str:
    if not isinstance(source.value, dict):
        return name
    player = {"name": name, **_strings(source, id=64)}
    with suppress(InputError):
        ids = [_strings(found, id=64, source=64) for found in source["playerIds"].items()[:10]]
        player |= {"playerIds": [found for found in ids if len(found) == 2]} if ids else {}
    return player


def _deal(hand: Hand, source: Node) -> Json | None:
    """A deal from EGN is copied, so that unknown cards and even a broken deal survive. None if it cannot be."""
    deal = None
    if source.value is not None:
        with suppress(InputError):
            deal = _copy_deal(source)
    if deal is None and hand.position:
        deal = from_position(hand.position, hand.rest)
        with suppress(InputError):
            for phase in deal["phases"]:
                phase |= _copy_notes(find_phase(source, phase["type"]), phase["type"])
        if egn_told.is_told_in_part(hand) or egn_told.has_no_calls(hand):
            notes = deal["phases"][0].setdefault(_notes_key(BIDDING), {})
            notes["0"] = [*egn_told.write_notes(hand), *notes.get("0", [])][:50]
    lines = []
    with suppress(InputError):
        for line in source["alternativeLines"].items()[:50]:
            with suppress(InputError):
                if phases := _copy_phases(line):
                    lines.append({"branchIndex": line["branchIndex"].number(range(1000)), "phases": phases})
    return deal and deal | ({"alternativeLines": lines} if lines else {})


def _copy_deal(source: Node) -> Json:
    start = source["initialState"]
    state: Json = {"dealer": start["dealer"].number(range(10)), "upCard": _copy_card(start["upCard"])}
    if any(hands := [_copy_cards(hand) for hand in start["playerCards"].items(10)]):
        state["playerCards"] = hands
    return {"initialState": state, "phases": _copy_phases(source)}


def _copy_card(node: Node) -> str:
    text = node.text()
    return text if _CARD.fullmatch(text) else "Xx" if text.lower() in ("x", "xx", "?") else code(parse_card(text))


def _copy_cards(node: Node) -> list[str]:
    return [_copy_card(card) for card in node.items(10) if card.text()]


def _copy_phases(source: Node) -> list[Json]:
    phases: list[Json] = []
    bidding, play = find_phase(source, BIDDING), find_phase(source, PLAY)
    if bidding.value:
        calls = [
            call.text().capitalize() if len(call.text()) > 1 else call.text().lower()
            for call in bidding["calls"].items(16)
        ]
        if not set(calls) <= set(_CALLS):
            raise bidding.fault("A call is not spelt as EGN spells it.", "")
        phase = {"phaseNumber": 0, "type": BIDDING, "calls": calls}
        phase["isAlone"] = bidding["isAlone"].flag() or play["isAlone"].flag()
        if bidding["discard"].text():
            phase["discard"] = _copy_card(bidding["discard"])
        if bidding["aloneDefender"].text():
            phase["aloneDefender"] = bidding["aloneDefender"].number(range(-1, 10))
        if exchanges := bidding["cardExchanges"].items(4):
            phase["cardExchanges"] = [*map(_copy_exchange, exchanges)]
        phases.append(phase | _copy_notes(bidding, BIDDING))
    if play.value:
        tricks = [_copy_cards(trick) for trick in play["tricks"].items(10)]
        phases.append({"phaseNumber": 1, "type": PLAY, "tricks": tricks} | _copy_notes(play, PLAY))
    return phases


def _copy_exchange(source: Node) -> Json:
    sender = source["sender"].number(range(-1, 10), -1)
    receiver = source["receiver"].number(range(-1, 10), -1)
    exchange = {"receiver": max(sender, 0) if receiver < 0 else receiver, "cards": _copy_cards(source["cards"])}
    return exchange | ({"sender": sender} if sender >= 0 else {})


def _notes_key(kind: str) -> str:
    return "callAnnotations" if kind == BIDDING else "playAnnotations"


def _copy_notes(phase: Node, kind: str) -> Json:
    found = find_notes(phase, kind).value
    notes = {
        index: [text[:1024] for text in (texts if isinstance(texts, list) else [texts]) if isinstance(text, str)][:50]
        for index, texts in (found.items() if isinstance(found, dict) else ())
        if re.fullmatch("[0-9]+", index)
    }
    return {_notes_key(kind): notes} if notes else {}


def _annotate(deal: Json, position: Position, remarks: list[Remark]) -> None:
    first_card = len(position.actions) - len(position.plays)
    for phase in deal["phases"]:
        key = _notes_key(phase["type"])
        notes = {index: [t for t in texts if not t.endswith(SIGNATURE)] for index, texts in phase.pop(key, {}).items()}
        for at, text in remarks:
            if (at >= first_card) == (phase["type"] == PLAY):
                last, is_called = len(calls_of(position)) - 1, any(bid.is_call for bid in position.bids[: at + 1])
                call = last if is_called else sum(isinstance(bid, Bid) for bid in position.bids[:at])
                index = at - first_card if at >= first_card else max(0, min(call, last))
                notes.setdefault(str(index), []).append(text[: 1024 - len(SIGNATURE)] + SIGNATURE)
        if kept := {index: texts[:50] for index, texts in notes.items() if texts}:
            phase[key] = kept
