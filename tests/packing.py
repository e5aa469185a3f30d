"""Writing EGN's packed deals and binary files, which the program only reads. No code or library is shared with it."""

import base64
import json


def _bits(number, width):
    return f"{number:0{width}b}"


def _card(card, deck):
    return _bits(deck.index(card), (len(deck) - 1).bit_length())


def _notes(notes):
    bits = "1" + _bits(len(notes), 8) if notes else "0"
    for place, texts in notes.items():
        bits += _bits(int(place), 8) + _bits(len(texts), 8)
        for text in map(str.encode, texts):
            bits += _bits(len(text), 16) + "".join(_bits(byte, 8) for byte in text)
    return bits


def pack(deal, version=1, ranks="9TJQKA", always_flags_discard=False, has_discard_first=False):
    state, deck = deal["initialState"], [rank + suit for rank in ranks for suit in "shcd"]
    others = [suit for suit in "shcd" if suit != state["upCard"][1]]

    def bidding(phase, first):
        bits = "".join(
            str(int(call == "Order")) if turn < 4 else _bits(["Pass", *others].index(call), 2)
            for turn, call in enumerate(phase["calls"], first)
        )
        defender = discard = ""
        if version >= 2 and phase.get("isAlone"):
            defender = "1" + _bits(phase["aloneDefender"], 3) if "aloneDefender" in phase else "0"
        if version == 3 and (always_flags_discard or "Order" in phase["calls"]):
            discard = "1" + _card(phase["discard"], deck) if "discard" in phase else "0"
        bits += str(int(phase.get("isAlone", False)))
        return bits + (discard + defender if has_discard_first else defender + discard)

    def play(phase, gone):
        cards = [card for trick in phase["tricks"] for card in trick]
        return "".join(_card(card, [c for c in deck if c not in gone + cards[:at]]) for at, card in enumerate(cards))

    def phases(line, first=0, gone=()):
        return "".join(
            "0" + bidding(phase, first) + _notes(phase.get("callAnnotations", {}))
            if "calls" in phase
            else "1" + _bits(len(phase["tricks"]), 3) + play(phase, [*gone]) + _notes(phase.get("playAnnotations", {}))
            for phase in line
        )

    main, lines = deal["phases"], deal.get("alternativeLines", [])
    if not version:
        bits = _bits(state["dealer"], 2) + _card(state["upCard"], deck) + bidding(main[0], 0) + play(main[1], [])
    else:
        bits = _bits(version, 4) + _bits(state["dealer"], 2 if version == 1 else 3)
        bits += ("011" + _bits(len(ranks) - 6, 2)) * (version > 1) + _card(state["upCard"], deck)
        if version == 3:
            hands = state.get("playerCards", [])
            bits += "1" + _bits(len(hands), 3) if hands else "0"
            bits += "".join(_bits(len(hand), 4) + "".join(_card(card, deck) for card in hand) for hand in hands)
        bits += _bits(len(main), 3) + phases(main) + ("1" + _bits(len(lines), 8) if lines else "0")
        for line in lines:
            at, cards = line["branchIndex"], [card for trick in main[1]["tricks"] for card in trick]
            gone = cards[: max(0, at - len(main[0]["calls"]))]
            bits += _bits(at, 16) + _bits(len(line["phases"]), 4) + phases(line["phases"], at, gone)
        bits += "1010"
    bits += "0" * (-len(bits) % 8)
    return base64.urlsafe_b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode().rstrip("=")


def _varint(number):
    number %= 2**64
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def message(fields):
    """From field numbers to values: numbers, text, messages, lists of those, or None for nothing."""
    data = b""
    for number, values in fields.items():
        for value in values if isinstance(values, list) else [values] * (values is not None):
            if isinstance(value, int):
                data += _varint(number << 3) + _varint(int(value))
            else:
                body = value.encode() if isinstance(value, str) else message(value)
                data += _varint(number << 3 | 2) + _varint(len(body)) + body
    return data


def _phase(phase):
    notes = phase.get("callAnnotations") or phase.get("playAnnotations") or {}
    notes = [{1: int(place), 2: {1: texts}} for place, texts in notes.items()]
    if "tricks" in phase:
        return {2: {1: 1, 3: [{1: trick} for trick in phase["tricks"]], 4: notes}}
    fields = dict(enumerate(map(phase.get, ["phaseNumber", "calls", "isAlone", "aloneDefender", "discard"]), 1))
    swaps = [{1: swap.get("sender"), 2: swap["receiver"], 3: swap["cards"]} for swap in phase.get("cardExchanges", [])]
    return {1: fields | {6: swaps, 7: notes}}


def _deal(deal):
    state = deal["initialState"]
    return {
        2: {1: state["dealer"], 2: state["upCard"], 4: [{1: hand} for hand in state.get("playerCards", [])]},
        3: [*map(_phase, deal["phases"])],
        4: [{1: line["branchIndex"], 2: [*map(_phase, line["phases"])]} for line in deal.get("alternativeLines", [])],
    }


_RULESET = """std min_rank winning_score canadian loner_lead farmers partners_best go_under joker allow_no_trump
fast_break four_trick_tokens loner_march_score loner_euchred_score defend_alone num_players num_deals"""


def egnb(text, is_expanded=False):
    """The binary form of a game's JSON."""
    game = json.loads(text)
    about = game["metadata"]
    rules = about.get("ruleset", {})
    rules |= {"loner_lead": rules.get("loner_lead") == "LEFT_OF_LONER"}
    metadata = {
        2: about.get("title"),
        3: about.get("description"),
        4: [{1: name} if isinstance(name, str) else {2: {1: name["name"]}} for name in about["players"]],
        5: about["initialScore"],
        7: dict(enumerate(map(rules.get, _RULESET.split()), 1)),
        8: about.get("finalScore"),
    }
    deals = [_deal(deal) if is_expanded else pack(deal, 3) for deal in game["deals"]]
    return bytes([not is_expanded]) + message({1: game["fileType"], 2: game["version"], 3: metadata, 4: deals})
