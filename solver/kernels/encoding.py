"""The scores, house rules and outcomes that the networks and the equity table tell apart. Needs no numpy."""

from collections.abc import Callable
from functools import cache, partial

from solver.game.rules import STANDARD, Rules

FARTHEST = 10  # the largest need, in points short of the game; a need of 0 means playing for points

SWITCHES = (
    *("stick", "canadian", "loner_lead_left", "natural", "natural_pickup"),
    *("alone_takes_five", "defend_alone", "go_under", "farmer", "point_race"),
)
SCORES = {"loner_march": range(1, 11), "loner_euchred": range(1, 11)}


def _reaches(field: str, value: int, rules: Rules) -> bool:
    """Whether a rule is at least as far from the standard as `value`, on the same side."""
    own, usual = getattr(rules, field), getattr(STANDARD, field)
    return bool(min(own, usual) <= value <= max(own, usual))


# Each is one bit of a state's rules, and an input of both networks.
_DEPARTURES = [
    *((field, not getattr(STANDARD, field)) for field in SWITCHES),
    *((field, value) for field, values in SCORES.items() for value in values if value != getattr(STANDARD, field)),
]
FEATURES: dict[str, Callable[[Rules], bool]] = {
    f"{field}={value:d}": partial(_reaches, field, value) for field, value in _DEPARTURES
}
NO_STICK, CANADIAN, LONER_LEAD_LEFT, NATURAL, NATURAL_PICKUP, ALONE_TAKES_FIVE, DEFEND_ALONE, GO_UNDER, FARMER, _ = (
    1 << bit for bit in range(len(SWITCHES))
)

# A hand that is played ends in outcome `RESULTS * contract + result`. The contract is `COMPANIES * side + absent`,
# where side 1 is the dealer's, and `absent` counts the seats sitting out: the loner's partner, then a defender.
EUCHRED, POINT, MARCH = range(3)
RESULTS = COMPANIES = 3
CONTRACTS = 2 * COMPANIES
THROWN_IN, DEALT_AGAIN = RESULTS * CONTRACTS, RESULTS * CONTRACTS + 1
OUTCOMES = DEALT_AGAIN + 1


@cache
def rule_bits(rules: Rules) -> int:
    return sum(holds(rules) << bit for bit, holds in enumerate(FEATURES.values()))


def nearest_needs(first: int, second: int) -> tuple[int, int]:
    """For games to more than 10: keeps the lead, unless that would put a side falsely close to going out."""
    excess = max(first, second, FARTHEST) - FARTHEST
    return max(first - excess, min(first, 5)), max(second - excess, min(second, 5))


def dealer_points(rules: Rules) -> list[int]:
    """What the dealing side nets from each outcome. A redeal scores nothing in itself."""
    made = [rules.maker_points(tricks, absent > 0, absent > 1) for absent in range(COMPANIES) for tricks in (2, 3, 5)]
    return [*(-points for points in made), *made, 0, 0]
