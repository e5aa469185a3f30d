"""The scores, house rules and outcomes that the networks and the equity table tell apart. Needs no numpy."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from operator import attrgetter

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
NO_STICK, CANADIAN, LONER_LEAD_LEFT, NATURAL, NATURAL_PICKUP, ALONE_TAKES_FIVE, DEFEND_ALONE, GO_UNDER, FARMER, RACE = (
    1 << bit for bit in range(len(SWITCHES))
)

# The further bits and inputs of the other euchres.
VARIANT_FEATURES: dict[str, Callable[[Rules], bool]] = {
    "eights": lambda rules: rules.cards >= 28,
    "sevens": lambda rules: rules.cards >= 32,
    "has_joker": lambda rules: rules.deck.has_joker,
    **{field: attrgetter(field) for field in ("joker", "notrump", "has_exchange", "call_for_best")},
    **{field: attrgetter(field) for field in ("partner_alone", "defend_alone_any", "no_ace_no_face")},
}
(
    EIGHTS,
    SEVENS,
    HAS_JOKER,
    JOKER_IS_NAMED,
    NOTRUMP,
    EXCHANGE,
    CALL_FOR_BEST,
    PARTNER_ALONE,
    DEFEND_ALONE_ANY,
    NO_ACE_NO_FACE,
) = (1 << len(FEATURES) + bit for bit in range(len(VARIANT_FEATURES)))

# A hand that is played ends in outcome `RESULTS * contract + result`. The contract is `COMPANIES * side + company`,
# where side 1 is the dealer's, and the company says who plays alone.
EUCHRED, POINT, MARCH = range(3)
NOBODY, MAKER, BOTH, DEFENDER = range(4)
RESULTS, COMPANIES = 3, 4
CONTRACTS = 2 * COMPANIES
THROWN_IN, DEALT_AGAIN = RESULTS * CONTRACTS, RESULTS * CONTRACTS + 1
OUTCOMES = DEALT_AGAIN + 1


@cache
def rule_bits(rules: Rules) -> int:
    rules = replace(rules, defend_alone=rules.defend_alone or rules.defend_alone_any)
    return sum(holds(rules) << bit for bit, holds in enumerate((FEATURES | VARIANT_FEATURES).values()))


def nearest_needs(first: int, second: int) -> tuple[int, int]:
    """For games to more than 10: keeps the lead, unless that would put a side falsely close to going out."""
    excess = max(first, second, FARTHEST) - FARTHEST
    return max(first - excess, min(first, 5)), max(second - excess, min(second, 5))


def dealer_points(rules: Rules) -> list[int]:
    """What the dealing side nets from each outcome. A redeal scores nothing in itself."""
    alone = [(company in (MAKER, BOTH), company in (BOTH, DEFENDER)) for company in range(COMPANIES)]
    made = [rules.maker_points(tricks, *who) for who in alone for tricks in (2, 3, 5)]
    return [*(-points for points in made), *made, 0, 0]
