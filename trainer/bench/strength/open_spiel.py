"""Duplicate matches against OpenSpiel's information-set Monte Carlo tree search. It needs `pip install open-spiel`."""

from functools import partial
from typing import Any

import pyspiel
import typer

from solver.engine import default_engine
from solver.game.actions import Action, Bid, is_card
from solver.game.cards import STANDARD_DECK, Card
from solver.game.position import Phase, Position
from solver.game.seats import SEATS, left_of
from solver.players import Match, Player
from solver.players.match import first_players_lead
from trainer.bench.strength.duplicate import margin

PASS, FIRST_SUIT, ALONE, TOGETHER = 24, 25, 29, 30
EXPLORATION = 2.0


def _card(card: Card) -> int:
    return 4 * (card % 6) + card // 6


def _take(state: Any, position: Position, action: Action) -> None:
    """There the dealer discards at once, even one who will sit out, and only then is the maker asked about a loner."""
    if is_card(action):
        state.apply_action(_card(action))
    elif isinstance(action, Bid) and not action.is_call:
        state.apply_action(PASS)
    elif isinstance(action, Bid):
        state.apply_action(FIRST_SUIT + (position.turned if action.suit is None else action.suit))
    after = position.advance(action)
    if after.phase is Phase.PLAY and not after.plays and after.contract:
        if state.current_phase() == pyspiel.euchre.Phase.DISCARD:
            state.apply_action(state.legal_actions()[0])
        state.apply_action(ALONE if after.contract.alone else TOGETHER)


def state_of(position: Position) -> Any:
    state, start = pyspiel.load_game("euchre").new_initial_state(), position.rewind(0)
    hands = [sorted(start.hands[left_of(start.dealer, step)]) for step in SEATS]
    for move in (
        start.dealer,
        *(_card(card) for cards in zip(*hands, strict=True) for card in cards),
        _card(start.upcard),
    ):
        state.apply_action(move)
    for before, action in position.history():
        _take(state, before, action)
    return state


def ismcts(simulations: int, position: Position, seed: int) -> Action:
    """The search deals the unseen cards afresh for each simulation."""
    seed %= 2**31
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), EXPLORATION, simulations)
    state = state_of(position)
    move = bot.step(state)
    if position.phase is not Phase.BID:
        return next(card for card in STANDARD_DECK if _card(card) == move)
    if move == PASS:
        return Bid.PASS
    state.apply_action(move)
    if state.current_phase() == pyspiel.euchre.Phase.DISCARD:
        state.apply_action(bot.step(state))
    return Bid.from_call(None if position.round == 1 else move - FIRST_SUIT, bot.step(state) == ALONE)


def _keeping_the_upcard(player: Player, position: Position, seed: int) -> Action:
    """OpenSpiel's dealer may not discard it."""
    action = player(position, seed)
    if position.phase is Phase.DISCARD and action == position.upcard:
        chances = default_engine().preferences(position)
        return max(chances.keys() - {action}, key=chances.__getitem__)
    return action


def _result(name: str, simulations: int, number: int) -> float:
    sides = partial(_keeping_the_upcard, default_engine().player(name)), partial(ismcts, simulations)
    return first_players_lead(Match(name, name), number, sides)


def main(player: str = "full", simulations: int = 1000, deals: int = 1000) -> None:
    print(f"{player} wins {margin(partial(_result, player, simulations), deals)} points a hand over {deals:,} deals.")


if __name__ == "__main__":
    typer.run(main)
