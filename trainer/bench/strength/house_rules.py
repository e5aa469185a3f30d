"""Under each house rule, the engine that knows it against one that does not."""

import random
from dataclasses import replace
from functools import partial

import typer

from solver.engine import default_engine
from solver.game.actions import Action, Bid
from solver.game.game import deal, next_deal, score_after
from solver.game.position import Phase, Position
from solver.game.rules import STANDARD
from solver.game.seats import SEATS
from solver.notation.words.rules import parse_rules
from solver.players import Match, Player
from solver.players.match import first_players_lead, play_hand
from trainer.bench.strength.duplicate import margin

RULES = (
    "natural natural-pickup alone-takes-five defend-alone go-under farmer loner-march=8 loner-euchred=4 point-race"
    " notrump partners-best"
)


def _without_using(name: str, position: Position, seed: int) -> Action:
    """Never calls no trump, and never keeps partner's card. It bids accordingly, but defends knowing the rules."""
    player, contract = default_engine().player(name), position.contract
    if contract is None:
        # Other bids are left as they are, so that the two players differ in nothing else.
        if not position.rules.has_exchange and (bid := player(position, seed)) not in (
            Bid.NO_TRUMP,
            Bid.NO_TRUMP_ALONE,
        ):
            return bid
        plain = replace(position.rules, notrump=False, partners_best=False, call_for_best=False)
        return player(replace(position, rules=plain), seed)
    if position.phase is Phase.EXCHANGE:
        return position.passed[0] if position.passed else position.legal_actions()[-1]
    return player(position, seed)


def _unaware(name: str, position: Position, seed: int) -> Action:
    """Chooses as under the standard rules. Told that a call is not allowed, it takes its favourite of the others."""
    engine = default_engine()
    if position.rules.is_variant:
        return _without_using(name, position, seed)
    if position.is_answering:
        return Bid.PASS
    if position.contract and position.contract.lone_defender is not None:  # no standard hand has two players
        return engine.player(name)(position, seed)
    bids = (Bid.PASS,) * position.passes + tuple(bid for bid in position.bids if bid.is_call)
    plain = replace(position, rules=STANDARD, bids=bids, hands=tuple(map(position.hand, SEATS)), swapped=frozenset())
    action, legal = engine.player(name)(plain, seed), position.legal_actions()
    return action if action in legal else max(legal, key=engine.preferences(plain).__getitem__)


def _result(match: Match, number: int) -> float:
    sides = default_engine().player(match.first), partial(_unaware, match.second)
    return first_players_lead(match, number, sides)


def _final_total(match: Match, number: int, sides: tuple[Player, Player]) -> int:
    """That of North-South."""
    rng = random.Random(number)
    position: Position | None = deal(rng, number % 4, (0, 0), match.rules)
    while position:
        ended = play_hand(position, sides, int(rng.random() * 2**48))
        position = next_deal(rng, ended)
    return score_after(ended)[0]


def _race_result(match: Match, number: int) -> float:
    """A side plays for its own total and not for a lead, so both players meet the same opponents on the same deals."""
    knowing, unaware = default_engine().player(match.first), partial(_unaware, match.second)
    return _final_total(match, number, (knowing, unaware)) - _final_total(match, number, (unaware, unaware))


def main(rules: str = RULES, player: str = "full+policy", deals: int = 2000, games: int = 400) -> None:
    """A point race is played in whole games, and counted in points of the final total."""
    print("| rule | played | gain from knowing it |\n|---|---|---|")
    for rule in rules.split():
        is_race = parse_rules(rule).point_race
        count, unit = (games, "games") if is_race else (deals, "deals")
        gain = margin(
            partial(_race_result if is_race else _result, Match(player, player, 0, is_race, parse_rules(rule))), count
        )
        print(f"| `{rule}` | {count:,} {unit} | {gain} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
