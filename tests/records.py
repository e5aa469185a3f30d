"""Small records in each format, and random hands, for the tests of reading and reviewing."""

import json
import random
from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st

from solver.game.actions import Bid, Under
from solver.game.game import deal, next_deal
from solver.game.position import Phase
from solver.game.rules import BRITISH, STANDARD, Rules
from solver.game.styles import ALL_EXPERT, Style
from solver.notation.house_rules import HOUSE_RULES
from solver.notation.record import Game
from tests.deals import random_variant

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"

DEAL = """dealer: W
north: AC QC TH KD 9S
east: JS TS AD 9D 9C
south: AH KH QD KC TC
west: JC AS QH 9H TD
upcard: KS
"""
BIDS = "bids: pass, pass, pass, order\n"
TRICKS = ["AC 9C TC KS", "AS 9S TS QD", "9H TH JS KH", "AD KC QH KD", "9D AH JC QC"]
PLAYED = f"{DEAL}score: 6-7\n{BIDS}discard: TD\nplay: {', '.join(TRICKS)}\n"

# The same hand. East-West take all five, and their score already counts it.
EXPORT = """% PTN ---
[Event "Euchre - Play to 10, stick-the-dealer"]
[GameOptionsJson "{\\"stickTheDealer\\":true,\\"allowNotrump\\":true}"]
[GameScores "E:9 6 9 6"]
[South "Player 3 (42)"]
[Dealer "W"]
[Deal "N:9.T.K.AQ JT..A9.9 .AK.Q.KT A.Q9.T.J"]
[Undealt "SKSQHJDJ"]
[Auction "N"]
Pass Pass Pass ♠
[CardsAdded "W:SK"]
[CardsRemoved "W:DT"]
[Play "N"]
CA C9 CT SK
S9 ST DQ SA
HT SJ HK H9
DK DA CK HQ
CQ D9 HA CJ
"""


def egn_deal(calls=("Pass", "Pass", "Pass", "Order"), tricks=TRICKS, dealer=3, **bidding):
    """The same hand again, with nothing listed but the play."""
    return {
        "dealNumber": 0,
        "initialState": {"dealer": dealer, "upCard": "Ks"},
        "phases": [
            {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": list(calls), **bidding},
            {"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": [[c.capitalize() for c in t.split()] for t in tricks]},
        ],
    }


def egn(*deals, **metadata):
    metadata = {"players": [f"Player {number}" for number in range(1, 5)], "initialScore": [0, 0], **metadata}
    document = {"fileType": "Euchre Game Notation", "version": "1.4", "metadata": metadata}
    return json.dumps(document | {"deals": deals or [egn_deal()]}, indent=1)


_RARE = (Bid.REDEAL, Bid.DEFEND_ALONE, Bid.TAKE_OVER)


def play_on(rng, position, moves=99):
    while position.phase is not Phase.OVER and len(position.actions) < moves:
        legal = position.legal_actions()
        rare = [action for action in legal if isinstance(action, Under) or action in _RARE]
        if rare and rng.random() < 0.5:
            legal = rare
        elif position.phase is Phase.BID and rng.random() < 0.75:
            position = position.apply(legal[0])
            continue
        position = position.apply(rng.choice(legal))
    return position


def random_game(seed, rules=STANDARD, most=12):
    rng = random.Random(seed)
    played = [play_on(rng, deal(rng, seed % 4, (0, 0), rules))]
    while len(played) < most and (following := next_deal(rng, played[-1])):
        played.append(play_on(rng, following))
    return Game.from_positions(played)


house_rules = st.builds(
    Rules,
    **{
        rule.field: st.sampled_from(rule.usual or rule.numbers or [False, True])
        for rule in HOUSE_RULES
        if not Rules(**{rule.field: rule.numbers[-1] if rule.numbers else True}).is_variant
    },
).map(lambda rules: replace(rules, target=10, point_race=False) if rules.points else rules)
other_euchres = st.just(BRITISH) | st.integers(0, 2**32).map(lambda seed: random_variant(random.Random(seed)))


@st.composite
def positions(draw):
    """Any moment of any hand, as the table, one seat or a patchy record knows it."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    score = draw(st.none() | st.tuples(st.integers(0, 4), st.integers(0, 4)))
    position = play_on(rng, deal(rng, rng.randrange(4), score, draw(house_rules)), draw(st.integers(0, 29)))
    seat = rng.randrange(4)
    position = replace(position, styles=rng.choice([ALL_EXPERT, tuple(rng.choices(list(Style), k=4))]))
    patchy = tuple(frozenset(rng.sample(sorted(hand), rng.randrange(6))) for hand in position.hands)
    known = [position, position.view(seat), replace(position, seat=seat), replace(position, hands=patchy)]
    return draw(st.sampled_from(known))


@st.composite
def mangled(draw, text):
    """`text` with a few pieces cut out, repeated or replaced."""
    scraps = st.text(max_size=4) | st.sampled_from(
        [
            "\n",
            '"',
            "-",
            "---\n",
            "alone",
            "?",
            "Xx",
            "[]",
            "{}",
            "null",
            "-1",
            "1e999",
            "JS",
            "♥",
            ":",
            "#",
            "pass",
            "\x1b",
        ]
    )
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 12))
        text = text[:start] + draw(scraps | st.just(text[start:end] * 2)) + text[end:]
    return text
