"""The rules of thumb that the course teaches, each stated exactly enough to be measured. Loads no engine.

A saying gives the choices that follow it, or None where it has nothing to say. Its lesson has the same id.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import TypeAlias

from puzzles.kinds import Kind
from puzzles.sayings import bids, cards, variants
from puzzles.sayings.advice import Advice
from solver.explain import Scene
from solver.game.actions import Action
from solver.game.cards import NO_TRUMP
from solver.game.position import Position
from solver.game.rules import BRITISH, STANDARD, Rules

Saying: TypeAlias = Callable[[Scene], Advice | None]


def _by_id(sayings: Iterable[Saying]) -> dict[str, Saying]:
    return {saying.__name__.replace("_", "-"): saying for saying in sayings}


_SAYINGS = {
    Kind.BID: _by_id(bids.SAYINGS),
    Kind.DISCARD: _by_id(cards.DISCARDS),
    Kind.LEAD: _by_id(cards.LEADS),
    Kind.PLAY: _by_id(cards.FOLLOWING),
}
# Their lessons say nothing of which trump is the top one, so they are offered with a joker too. Each is measured again
# in the British game, under a second name.
WITH_A_JOKER = {
    name: f"{name} with a joker"
    for name in (
        *("make-a-void", "discard-lowest", "draw-trump", "no-trump-on-defence", "lead-an-ace", "ace-against-loner"),
        *("second-hand-low", "third-hand-high", "partners-ace", "overtrump", "throw-off", "loser-last", "end-play"),
        *("which-ace", "cash-a-winner", "stop-drawing", "one-round", "long-against-loner"),
        *("trump-led", "keep-winners", "last-card"),
    )
}
_VARIANT_SAYINGS = {
    kind: _by_id(variants.SAYINGS.get(kind, ()))
    | {WITH_A_JOKER[name]: saying for name, saying in _SAYINGS.get(kind, {}).items() if name in WITH_A_JOKER}
    for kind in Kind
}
_RULES = {name: rules for rules, sayings in variants.MEASURED_UNDER.items() for name in _by_id(sayings)}
_RULES |= dict.fromkeys(WITH_A_JOKER.values(), BRITISH)
ASIDES = (*_by_id(variants.ASIDES), *WITH_A_JOKER.values())  # measured, but with no lesson or exception of their own
IDS = (*(name for sayings in _SAYINGS.values() for name in sayings), *(name for name in _RULES if name not in ASIDES))
BEFORE_PLAY = frozenset((*_SAYINGS[Kind.BID], *_SAYINGS[Kind.DISCARD], *_VARIANT_SAYINGS[Kind.BID]))
# Often heard, but wrong outside their exception. A test holds this to the figures.
MYTHS = frozenset(
    (
        *("turn-down-a-bower", "count-on-partner", "crossing", "loner-needs-right", "donate-early"),
        *("discard-lowest", "second-hand-low", "trump-high"),
    )
)


def is_lookalike(name: str, advice: Advice, answer: Action) -> bool:
    """Whether the answer goes against the lesson's main point."""
    return (answer in advice.actions) == (name in MYTHS)


def rules_of(name: str) -> Rules:
    """Those under which a saying is measured and drilled."""
    return _RULES.get(name, STANDARD)


def by_rules(names: Iterable[str]) -> dict[Rules, set[str]]:
    groups: dict[Rules, set[str]] = {}
    for name in names:
        groups.setdefault(rules_of(name), set()).add(name)
    return groups


def lesson_ids(is_variant: bool) -> list[str]:
    """Those whose puzzles and figures follow from the one model, or the other."""
    return [name for name in IDS if rules_of(name).is_variant == is_variant]


def _speaks_of(name: str, position: Position) -> bool:
    """Whether the position has the cards, the ranking and the players that the saying was measured with."""
    rules, contract = position.rules, position.contract
    is_other_play = contract and (contract.trump == NO_TRUMP or position.passers or contract.lone_defender is not None)
    if position.is_answering or (rules.is_variant and is_other_play and rules_of(name) in (STANDARD, BRITISH)):
        return False
    return rules.deck == rules_of(name).deck or (name in WITH_A_JOKER and rules.deck == BRITISH.deck)


def advice_on(position: Position, among: Container[str] = IDS) -> Iterator[tuple[str, Advice]]:
    """Each saying that favours some choices of the seat on turn over others."""
    kind = Kind.from_position(position)
    known = _SAYINGS.get(kind, {}) | (_VARIANT_SAYINGS[kind] if position.rules.is_variant else {})
    sayings = {name: saying for name, saying in known.items() if name in among and _speaks_of(name, position)}
    if not sayings:
        return
    scene = Scene(position)
    for name, saying in sayings.items():
        if (advice := saying(scene)) and advice.actions and any(map(advice.is_broken_by, scene.legal)):
            yield name, advice
