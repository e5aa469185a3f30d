"""An EGN game's `ruleset`, both ways. Rules that it has no key for are kept in the game's description."""

import re
from dataclasses import replace
from typing import Any

from solver.game.cards import DECK_SIZES, SUITS
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEATS
from solver.notation import variants
from solver.notation.egn.jsontext import Node, fold
from solver.notation.house_rules import HOUSE_RULES, MAX_TARGET
from solver.notation.record import Game
from solver.notation.text import quote
from solver.notation.words.rules import named_rules, parse_rules, write_rules

LONER_LEADS = ("LEFT_OF_DEALER", "LEFT_OF_LONER")

_ABOVE_ACE = 15  # `min_rank` counts the jack as 11
_KEYED = [rule for rule in HOUSE_RULES if rule.egn]
_VARIANTS = [variant for variant in variants.VARIANTS if variant.egn]
_KNOWN = {
    *(fold(option.egn) for options in (_KEYED, _VARIANTS) for option in options),
    *map(fold, ("num_players", "min_rank", "winning_score", "num_deals", "loner_lead")),
}
_IN_DESCRIPTION = re.compile(r" ?\(euchre rules: ([^()]*)\)")


def read_ruleset(metadata: Node, has_throw_in: bool, is_progressive: bool) -> tuple[Rules, list[str]]:
    """The rules, and notes on what is not taken into account."""
    node = metadata["ruleset"]
    players = node["num_players"].number(range(100), len(SEATS))
    if players != len(SEATS):
        raise variants.refusal(f"{players} players", "This game").at(line=node.line)
    for variant in _VARIANTS:
        if node[variant.egn].flag():
            raise variants.refusal(variant, f"The option '{variant.egn}'").at(line=node.line)
    if (cards := len(SUITS) * (_ABOVE_ACE - node["min_rank"].number(range(_ABOVE_ACE), 9))) not in DECK_SIZES:
        raise variants.refusal(f"a {cards}-card deck", "This game").at(line=node.line)
    stated, most = _limits(node)
    is_on_points = is_progressive or stated > MAX_TARGET
    target = 0 if is_on_points else stated or (0 if most or node["winning_score"].text() else STANDARD.target)
    lead = node["loner_lead"].text().upper().replace(" ", "_")
    if lead not in ("", *LONER_LEADS):
        raise node["loner_lead"].fault(f"{quote(lead)} is not a loner_lead.", "Write LEFT_OF_DEALER or LEFT_OF_LONER.")
    words = [f"to={target}" if target else "points"]
    for rule in _KEYED:
        if (value := node[rule.egn]).text():
            words.append(rule.written(value.number(range(100)) if rule.numbers else value.flag()))
    unknown = [key for key, value in (node.value or {}).items() if value and fold(key) not in _KNOWN]
    notes, description = [], metadata["description"]
    found = _IN_DESCRIPTION.search(description.text()) if isinstance(description.value, str) else None
    with node.blamed():
        base = Rules(stick=not has_throw_in, loner_lead_left=lead == "LEFT_OF_LONER", cards=cards)
        rules = parse_rules(", ".join(words), base)
    if stated and is_on_points:
        why = "the match is progressive" if is_progressive else f"no target over {MAX_TARGET} can be valued"
        notes.append(f"This game was to {stated}, but {why}. It is graded on total points.")
    if target and most:
        notes.append(f"This game was also to end after {most} deals. It is valued as a game to {target} only.")
    if found:
        with description.blamed():
            if named_rules(found[1]).get("defend_alone_any"):  # for which the key only stood in
                rules = replace(rules, defend_alone=False)
            rules = parse_rules(found[1], rules)
    return rules, notes + variants.unknown_options(unknown)


def _limits(ruleset: Node) -> tuple[int, int]:
    """The score and the number of deals at which the game ends. Either is 0 if it is not given."""
    return ruleset["winning_score"].number(range(10**9), 0), ruleset["num_deals"].number(range(1000), 0)


def _target(rules: Rules, source: Node) -> int:
    """0 for none. One that is too far off to be valued is still the game's."""
    stated, _ = _limits(source)
    return stated * (stated > MAX_TARGET) if rules.points else rules.target


def is_over(game: Game, rules: Rules, source: Node) -> bool:
    """Whether a side has reached the target, or all the deals that the ruleset `source` allows have been played."""
    target, (_, most) = _target(rules, source), _limits(source)
    played = sum(not (hand.position and hand.position.is_redealt) for hand in game.hands)
    return all(hand.is_finished for hand in game.hands) and (0 < target <= max(game.scores[-1]) or 0 < most <= played)


def write_ruleset(rules: Rules, source: Node, deals: int) -> dict[str, Any]:
    """`source` is the ruleset that the game was read with, if it came from EGN."""
    keyed = {rule.egn: getattr(rules, rule.field) for rule in _KEYED}
    # The nearest that EGN has, so that other programs can follow the play.
    keyed |= {"joker": rules.deck.has_joker, "partners_best": rules.has_exchange}
    keyed |= {"defend_alone": rules.defend_alone or rules.defend_alone_any}
    keyed |= {"min_rank": _ABOVE_ACE - len(rules.deck.ranks)} if rules.cards != STANDARD.cards else {}
    target, (_, most) = _target(rules, source), _limits(source)
    return {
        **{key: value for key, value in keyed.items() if value or key in ("std", "canadian")},
        "loner_lead": LONER_LEADS[rules.loner_lead_left],
        **({"winning_score": target} if target else {"num_deals": most or deals}),
    }


def without_key(rules: Rules) -> str:
    """The house rules that a ruleset cannot state."""
    fields = {"loner_lead_left", "target", "points", "cards", *(rule.field for rule in _KEYED)}
    fields -= {"defend_alone"} if rules.defend_alone_any else set()
    return write_rules(replace(rules, **{field: getattr(STANDARD, field) for field in fields}))


def describe(description: str, rules: Rules, most: int) -> str:
    """The description, ending in the rules that have no other place."""
    ending = f" (euchre rules: {names})" if (names := without_key(rules)) else ""
    return (_IN_DESCRIPTION.sub("", description)[: most - len(ending)] + ending).strip()
