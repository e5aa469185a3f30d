"""The price of a rule of thumb, from a question as it was read to the report that both fronts show."""

from collections.abc import Callable
from typing import Any, NamedTuple

from solver.engine import Engine
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.game.rule_of_thumb import RuleOfThumb
from solver.game.seats import SEAT_NAMES
from solver.notation.record import Game, Hand
from solver.notation.words.rules_of_thumb import parse_rule_of_thumb


class Asked(NamedTuple):
    position: Position
    rule: RuleOfThumb


def asked(action: str, game: Game, hand: Hand) -> Asked:
    """The decision is the one that the question asks about, or else the one at which it stops."""
    position = hand.checked()
    if game.asked and game.asked[0] < len(position.actions):
        position = position.rewind(game.asked[0])
    elif hand.gap:
        raise hand.gap.fault()
    elif position.phase is Phase.OVER or position.seat not in (None, position.turn):
        state = "The hand is over" if position.phase is Phase.OVER else f"It is {SEAT_NAMES[position.turn]}'s turn"
        raise InputError(f"{state}, so you have nothing to decide.", "Tell the hand as far as your own turn.")
    return Asked(position, parse_rule_of_thumb(action, position))


def report(
    engine: Engine,
    question: Asked,
    samples: int | None,
    seed: int,
    threads: int | None,
    progress: Callable[[float], None],
) -> dict[str, Any]:
    from trainer.reports.odds import dealt_as_told
    from trainer.wording.always import price_words

    (position, rule), frequency = question, 1.0
    price = engine.price(position, rule, samples, seed, threads, progress)
    if position.hands[position.turn] or position.told.hands[position.turn]:
        frequency = dealt_as_told(engine, position, position.turn)["chance"]
    return {"frequency": frequency, **price.to_dict(), "words": price_words(price, frequency, position.upcard)}
