"""The open-card solver's speed: alone, on two threads, and beside other searches."""

import random
import re
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from solver.analysis.double_dummy import solve_deals
from solver.game.cards import HAND_SIZE, SPADES, STANDARD_DECK
from solver.native.records import Array
from trainer.bench.figure import Figure
from trainer.bench.speed.timing import seconds, times_faster

DEALS, RIVAL_DEALS = 100_000, 20
# OpenSpiel numbers a card `4 * rank + suit`, and its bids after the cards.
_PASS, _SPADES, _WITH_PARTNER = 24, 28, 30


def random_deals(count: int, seed: int = 0) -> Array:
    decks = np.random.default_rng(seed).permuted(np.tile(STANDARD_DECK.cards, (count, 1)), axis=1)
    return decks[:, : 4 * HAND_SIZE].reshape(count, 4, HAND_SIZE).copy()


def _alpha_beta(state: Any, low: int, high: int) -> int:
    """The points of player 0, by the plainest search."""
    if state.is_terminal():
        return int(state.returns()[0])
    for action in state.legal_actions():
        value = _alpha_beta(state.child(action), low, high)
        low, high = (max(low, value), high) if state.current_player() % 2 == 0 else (low, min(high, value))
        if low >= high:
            break
    return low if state.current_player() % 2 == 0 else high


def _against_open_spiel() -> Figure:
    import pyspiel

    rng, states, deals = random.Random(0), list[Any](), []
    while len(states) < RIVAL_DEALS:
        deck = rng.sample(STANDARD_DECK.cards, len(STANDARD_DECK))
        state = pyspiel.load_game("euchre").new_initial_state()
        if deck[20] % 4 != SPADES:
            # Player 3 deals, all pass, and player 0 names spades and leads.
            for action in (3, *deck[:21], *[_PASS] * 4, _SPADES, _WITH_PARTNER):
                state.apply_action(action)
            states.append(state)
            holders = state.card_holder()
            deals.append(
                [[6 * (card % 4) + card // 4 for card in STANDARD_DECK if holders[card] == s] for s in range(4)]
            )
    points: list[int] = []
    theirs = seconds(lambda: points.extend(_alpha_beta(state, -2, 2) for state in states))
    if points != [(-2, -2, -2, 1, 1, 2)[tricks] for tricks in solve_deals(deals, SPADES, 0)]:
        raise RuntimeError("the solver and OpenSpiel disagree")
    ours = seconds(lambda: solve_deals(deals, SPADES, 0, threads=1))
    return Figure("solver against a plain alpha-beta over OpenSpiel", theirs / ours, "x")


def against_reference(script: Path) -> Iterator[Figure]:
    """The script's last line must begin with the ratio."""
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    last = (run.stderr if run.returncode else run.stdout).strip().rpartition("\n")[2]
    ratio = re.match(r"\d+\.?\d*", last)
    yield Figure("solver against the reference", float(ratio[0]) if ratio else last, "x", at_least=6.5)


def measure() -> Iterator[Figure]:
    deals = random_deals(DEALS)
    one, two = (lambda threads=threads: solve_deals(deals, SPADES, 0, threads=threads) for threads in (1, 2))
    yield Figure("solver on one thread", DEALS / min(seconds(one) for _ in range(3)), "deals/s")
    yield Figure("solver on two threads against one", times_faster(two, one), "x", at_least=1.8)
    if find_spec("pyspiel"):
        yield _against_open_spiel()
