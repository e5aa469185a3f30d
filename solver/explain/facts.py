"""Where no principle explains a gap, the plain facts that account for most of it."""

from collections.abc import Iterator

from solver.explain.bids import both
from solver.explain.comparison import Argument, Comparison, argument
from solver.explain.figures import often, sentence
from solver.game.actions import is_card
from solver.game.cards import SUIT_NAMES, SUITS, card_label, suit_cards
from solver.support.words import percent

NARROW = 0.5  # a layout likelier than this says little
SIGNIFICANT = 3  # standard errors; high, because many layouts are looked at
FAIR_SHARE, LARGE_SHARE = 0.3, 0.7


def plain_facts(case: Comparison) -> str:
    if not is_card(case.best.choice.action):
        return both(case)
    plays = [(case.share(found.mechanism), found.text) for found in _plays(case) if found]
    # Of the layouts that carry the gap, the rarest says most.
    layouts = [
        (share / chance, found.text)
        for found in _layouts(case)
        if 0 < (chance := case.chance(found.mechanism)) <= NARROW
        and (share := min(case.share(found.mechanism), 1)) >= LARGE_SHARE
        and (case.decision.exact or case.deals.is_clearly_positive(case.edge * (found.mechanism - chance), SIGNIFICANT))
    ]
    play = max(plays, key=lambda found: min(found[0], 1), default=(0, ""))
    found = [play[1] * (play[0] >= FAIR_SHARE), max(layouts, default=(0, ""))[1]]
    return " ".join(filter(None, found))


def share_of_deals(case: Comparison) -> str:
    """All that can be said when no fact accounts for the gap."""
    better, worse = case.chance(case.edge > 0), case.chance(case.edge < 0)
    if better <= worse:
        return ""
    text = f"{case.best.label} does better in {percent(better)} of deals"
    return sentence(text + f", and {case.rival.label} in {percent(worse)}" * bool(worse))


def _plays(case: Comparison) -> Iterator[Argument | None]:
    scene = case.scene
    yield case.saved()
    if scene.trick:
        yield case.spent()
    yield from (case.promotes(card) for card in scene.hand.cards if card not in (case.best.card, case.rival.card))
    yield case.trumped() if scene.is_leading else None
    yield case.stops_ruffs()
    yield case.gains("you trump in for a trick", lambda line: line.ruffs([scene.seat]))
    yield case.gains("your partner trumps in for a trick", lambda line: line.ruffs([scene.partner]))
    if scene.trick and not (scene.is_leading and scene.is_boss(case.best.card)):  # which would be no news
        yield case.wins_trick()
    yield case.gains("your partner takes a trick", lambda line: line.tricks([scene.partner]) > 0)


def _layouts(case: Comparison) -> Iterator[Argument]:
    scene, deals, contract = case.scene, case.deals, case.scene.position.contract
    suits = dict.fromkeys([scene.trump, *(scene.suit_of(card) for card in scene.hand.cards)])
    for seat in (scene.left, scene.partner, scene.right):
        if contract and seat in contract.absent:
            continue
        facts = [(f"holds {card_label(card)}", deals.holds([seat], [card])) for card in scene.unseen.trumps[:2]]
        for suit in sorted(suits, key=SUITS.index):
            name, held = (
                "trumps" if suit == scene.trump else SUIT_NAMES[suit],
                deals.count([seat], suit_cards(suit, scene.trump)),
            )
            facts += [(f"has no {name}", held == 0), (f"still has {name}", held > 0)]
            facts += [(f"has two or more {name}", held > 1)]
            if suit != scene.trump:
                facts += [
                    (f"holds {card_label(top)}", deals.holds([seat], [top])) for top in scene.unseen.suit(suit)[:1]
                ]
        for clause, fact in facts:
            when = f"{scene.who(seat)} {clause}, which is {often(case.chance(fact))}"
            yield argument(fact, f"{case.best.label} gains mostly when {when}.")
