"""The scores, house rules and outcomes that the networks and the equity table tell apart. Needs no numpy."""

from solver.game.rules import Rules

NO_STICK, CANADIAN, LONER_LEAD_LEFT = 1, 2, 4
RULE_SETS = 8
FARTHEST = 10  # the largest need, in points short of the game; a need of 0 means playing for points

# A hand ends in outcome `RESULTS * contract + result`.
# The contract is `2 * side + alone`, where side 1 is the dealer's, or THROWN_IN.
EUCHRED, POINT, MARCH = range(3)
RESULTS = 3
THROWN_IN = 4
OUTCOMES = RESULTS * THROWN_IN + 1


def rule_set(rules: Rules) -> int:
    return NO_STICK * (not rules.stick) + CANADIAN * rules.canadian + LONER_LEAD_LEFT * rules.loner_lead_left


def nearest_needs(first: int, second: int) -> tuple[int, int]:
    """For games to more than 10: keeps the lead, unless that would put a side falsely close to going out."""
    excess = max(first, second, FARTHEST) - FARTHEST
    return max(first - excess, min(first, 5)), max(second - excess, min(second, 5))


def dealer_points(rules: Rules) -> list[int]:
    """What the dealing side nets from each outcome."""
    made = [rules.maker_points(tricks, alone) for alone in (False, True) for tricks in (2, 3, 5)]
    return [*(-points for points in made), *made, 0]
