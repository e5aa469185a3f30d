"""House rules by the names that players know. `write_rules` gives the codes, which are for files and flags."""

from solver.game.rules import Rules
from solver.notation.house_rules import HOUSE_RULES


def rule_names(rules: Rules) -> str:
    """Those that are not standard: `No stick the dealer, Canadian loner, Game to 11`."""
    unused = ("target", "point_race") if rules.points else ()
    changed = [rule for rule in HOUSE_RULES if rule.value(rules) != rule.value() and rule.field not in unused]
    return ", ".join(
        f"{rule.label}{':' * (rule.field != 'target')} {rule.value(rules)}" if rule.numbers else rule.label
        for rule in changed
    )
