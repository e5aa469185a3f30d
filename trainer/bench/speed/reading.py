"""How long the readers take over the largest and the most awkward input within their limits.

    python -m trainer.bench.speed.reading [NAME ...]

Prints the processor time for each, and fails if any takes over two seconds.
"""

import json
import random
import re
import sys
import time
from collections.abc import Callable
from dataclasses import replace

from solver.game.actions import Bid
from solver.game.errors import InputError
from solver.game.game import deal
from solver.game.position import Phase, Position
from solver.game.rules import Rules
from solver.notation.egn.binary import MAX_BINARY
from solver.notation.egn.writer import write_egn
from solver.notation.handfile.lines import MAX_LOOSE, MAX_PROSE, MAX_TEXT
from solver.notation.handfile.writer import write
from solver.notation.question.posts import MAX_QUESTION
from solver.notation.reader import read
from solver.notation.record import Game
from solver.notation.text import MAX_BYTES, MAX_HANDS, MAX_RTF

LIMIT = 2.0
ASKED = "seat: 4\nhand: JD AH 9H AC 10S\nupcard: QH\n"
KEYS = "".join(f'"k{number}": 0, ' for number in range(150))
NOTES = json.dumps({str(number): ["a note"] * 12 for number in range(12)})
EXPORT = """[Event "Play to 10"]
[GameOptionsJson "{\\"stickTheDealer\\":true}"]
[GameScores "E:9 6 9 6"]
[Dealer "W"]
[Deal "N:9.T.K.AQ JT..A9.9 .AK.Q.KT A.Q9.T.J"]
[Undealt "SKSQHJDJ"]
[Auction "N"]
Pass Pass Pass ♠
[CardsRemoved "W:DT"]
[Play "N"]
CA C9 CT SK
S9 ST DQ SA
HT SJ HK H9
DK DA CK HQ
CQ D9 HA CJ
"""


def played(seed: int) -> Position:
    rng = random.Random(seed)
    position = deal(rng, seed % 4, (0, 0), Rules(points=True)).apply(Bid.ORDER)
    while position.phase is not Phase.OVER:
        position = position.apply(rng.choice(position.legal_actions()))
    return position


def reneged(position: Position) -> Position:
    """With two cards exchanged, and nothing known but the play."""
    plays = list(position.plays)
    plays[1], plays[17] = plays[17], plays[1]
    return replace(position, plays=tuple(plays), hands=(frozenset(),) * 4)


def hands(change: Callable[[Position], Position] = lambda position: position) -> str:
    return "---\n".join([write(change(played(seed))) for seed in range(MAX_HANDS)])


def egn(change: Callable[[str], str] = str) -> str:
    document = json.loads(write_egn(Game.from_positions(map(played, range(50)))))
    return change(json.dumps(document | {"deals": document["deals"] * (MAX_HANDS // 50)}))


def filled(text: str, start: str = "") -> str:
    """As many copies as the limits on size and lines allow."""
    return start + text * min((MAX_BYTES - 1000) // len(text.encode()), 199_000 // max(1, text.count("\n")))


def each_hand(lines: str, room: int = MAX_TEXT) -> str:
    """As many hands as are read. `~` becomes spacing that differs from hand to hand, so that no cache helps."""
    count = min(MAX_HANDS, room // (len(lines) + 10 * lines.count("~") + 5))
    spacings = (f"{number:010b}".replace("0", " ").replace("1", "\xa0") for number in range(count))
    return "".join(lines.replace("~", spacing) + "\n---\n" for spacing in spacings)


def question(words: str, start: str = "") -> str:
    return (start + words * MAX_QUESTION)[:MAX_QUESTION]


def binary(part: bytes, tag: bytes) -> bytes:
    """Expanded EGN with a deal, and as many copies of `part` as fit in the field with this tag."""
    size = len(body := part * ((MAX_BINARY - 100) // len(part)))
    varint = bytes([size & 127 | 128, size >> 7 & 127 | 128, size >> 14])
    return b"\x00\n\x14Euchre Game Notation\x22\x00" + tag + varint + body


def packed(start: str) -> str:
    """Deals that go on in zeros, which make the most fields of the fewest bits."""
    return json.dumps({"deals": [start.ljust(MAX_BYTES // MAX_HANDS - 100, "A")] * MAX_HANDS})


CASES: dict[str, Callable[[], str | bytes]] = {
    "hands": hands,
    "hands without colons": lambda: hands().replace(":", "")[:MAX_LOOSE],
    "hands in words": lambda: hands().replace("S ", " of spades ").replace("H ", "♥ "),
    "faulty hands": lambda: hands(reneged),
    "egn": egn,
    "egn with gaps": lambda: egn(lambda text: text.replace('"As"', '"Xx"').replace('"9h"', '"Xh"')),
    "egn with many keys": lambda: egn(lambda text: text.replace('"dealNumber"', f'{KEYS}"dealNumber"')),
    "egn with many notes": lambda: egn(lambda text: text.replace('"tricks"', f'"playAnnotations": {NOTES}, "tricks"')),
    "egn of gaps": lambda: egn(lambda text: re.sub('"[9TQ][cdhs]"(?!}|, "player)', '"Xx"', text)),
    "packed deals": lambda: packed("MMH_"),
    "packed what-ifs": lambda: packed("EAP-AAHg"),
    "binary of phases": lambda: binary(b"\x1a\x02\n\x00", b"\x22"),
    "binary of what-ifs": lambda: binary(b"\x22\x00", b"\x22"),
    "binary of rulesets": lambda: binary(b"\x3a\x00", b"\x1a"),
    "binary of long numbers": lambda: binary(b"\xf8" * 4990 + b"\x01\x00", b"\x22"),
    "classes": lambda: each_hand("seat: 1\nupcard: a heart\nhand: R+1,~green king doubleton, ?"),
    "forgotten play": lambda: each_hand(ASKED + "maker: me\nplay: " + "? xC ? ?, " * 4 + "?~? ? ?"),
    "clashes": lambda: each_hand("seat: 1\nupcard: a heart\nhand: R+1~\nmaker: me\nplay: AS ? ? ?\nwon: N"),
    "what-ifs": lambda: each_hand(ASKED + "suppose: " + "left has no clubs, " * 11 + "~partner has 3 spades"),
    "phrases": lambda: each_hand(ASKED + "we at the score " * 12 + "~6-8", MAX_PROSE),
    "a long question": lambda: question("we at i pass or "),
    "a question of cards": lambda: question("JD, A♥ 9 and "),
    "a question of hands": lambda: question("I have R+1, green king doubleton. "),
    "a question of tricks": lambda: question("he leads a heart, all follow. ", "S1, 9h up, I ordered. "),
    "a question of seats": lambda: question("S1 passes, North is dealer. "),
    "a question of labels": lambda: question("play: AS, ?, x, x, 9h, "),
    "exports": lambda: EXPORT * MAX_HANDS,
    "exports with many tags": lambda: (EXPORT + '[CardsAdded "W:♠K"]\n' * 5 + '[Note "a"]\n' * 9) * MAX_HANDS,
    "exports with long rows": lambda: EXPORT.replace("Pass ♠", "Pass ♠\n" + "pass - pass -\n" * 14) * MAX_HANDS,
    "exports with long values": lambda: each_hand(EXPORT.replace("SKSQ", "SK~" + "and " * 95 + "SQ"), MAX_BYTES),
    "export in prose": lambda: filled("some words\n", EXPORT),
    "cards to the limit": lambda: filled("hand " + "JD AH " * 330 + "\n"),
    "cards in every hand": lambda: each_hand(ASKED + "bids: order\nplay: " + "J♦~A♥ 9♥ 10♠, " * 20),
    "padded cards": lambda: each_hand(ASKED.replace("JD", "and " * 45 + "~JD").replace("QH", "of " * 75 + "~QH")),
    "padded bids": lambda: each_hand(ASKED + "bids: " + "then " * 80 + "~pass"),
    "padded rules": lambda: each_hand(ASKED + "rules: " + "no joker, " * 42 + "~to=11"),
    "long tables": lambda: each_hand(ASKED + "table: " + "club, " * 70 + "~club"),
    "repeated keys": lambda: filled("seat: 1\nseat: first\n"),
    "repeated hands": lambda: filled("hand: JD AH 9H AC 10S\nhand: jack of diamonds, A♥ 9♥ A♣ 10♠\n"),
    "run-on play": lambda: each_hand(ASKED + "play:\n" + "A♠ K♠ Q♠~9♠ 10♠ J♠\n" * 7, MAX_LOOSE),
    "run-on bids": lambda: each_hand(ASKED + "bids:\n" + "pas pas ordr alon\n" * 7, MAX_LOOSE),
    "prose": lambda: each_hand(ASKED + "".join(f"w{number}rd up we go\n" for number in range(30)), MAX_PROSE),
    "escapes": lambda: filled("\\-\\*" * 490 + "\n", ASKED),
    "bullets": lambda: filled("• " * 60 + "seat: 4\n", ASKED),
    "quotes": lambda: filled('"' * 1999 + "#\n", ASKED),
    "dividers": lambda: filled("***\nseat: 1\n"),
    "comments": lambda: filled(" # a comment\n", ASKED),
    "wide letters": lambda: each_hand(ASKED + "ﷺ" * 1500),
    "rich text": lambda: "{\\rtf1 " + "{\\field{\\*\\fldinst{" * (MAX_RTF // 20),
}


def main(names: list[str]) -> int:
    slowest = 0.0
    for name in names or CASES:
        data = made.encode() if isinstance(made := CASES[name](), str) else made
        start = time.process_time()
        try:
            games = read(data)
            outcome = f"{sum(hand.position is not None for game in games for hand in game.hands)} hands read"
        except InputError as error:
            outcome = f"refused: {error.cause[:50]}"
        taken = time.process_time() - start
        slowest = max(slowest, taken)
        print(f"{name:24} {len(data) / 1000:6.0f} kB {taken:5.2f} s  {outcome}", flush=True)
    return int(slowest > LIMIT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
