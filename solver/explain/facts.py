"""Where no principle explains a gap, the plain facts that say where the points go."""

from collections.abc import Iterator
from operator import methodcaller

from solver.explain.bids import after_pass, hand_for, holding
from solver.explain.comparison import TELLING, Argument, Comparison, argument, together
from solver.explain.figures import often
from solver.game.actions import is_card
from solver.game.cards import NO_TRUMP, SUIT_NAMES, card_label
from solver.game.position import Phase
from solver.support.words import listed

FAIR_SHARE = 0.25  # of the gap


def plain_facts(case: Comparison) -> Argument | None:
    """For a bid, the hand and what follows. For a card, a fact that carries most of the gap, if there is one."""
    if is_card(case.best.choice.action):
        return case.first_sound(*_plays(case))
    options = (case.best, case.rival)
    calls = {hand_for(case, each).trump: each for each in options if each.choice.action in case.scene.calls()}
    more, fewer = (case.chance(option.line.tricks([case.scene.partner])) for option in options)
    helps = f"Your partner takes {more:.1f} tricks on average, against {fewer:.1f}." * (
        len(calls) > 1 and more >= fewer + 0.1 > 0.1
    )
    if case.scene.maker is not None:  # whether to answer the call by playing alone
        together = case.best if case.best.is_pass else case.rival
        takes = case.chance(together.line.tricks([case.scene.partner]) > 0)
        helps = f"Your partner takes a trick {often(takes)}."
    opening = " ".join(holding(case, option) for option in calls.values())
    return argument(case.edge != 0, after_pass(case), helps, opening=opening)


def last_resort(case: Comparison) -> Argument:
    """The largest part of a gap that has several causes, or at the least who takes the trick that is gained."""
    scene, gains = case.scene, case.edge > 0
    least = FAIR_SHARE * case.chance(case.edge)
    parts = [found for found in _plays(case) if found and case.chance(case.edge * (found.mechanism != 0)) > least > 0]
    if first := max(parts, key=lambda found: case.reach(found.mechanism), default=None):
        pairs = [pair for found in parts if (pair := together(first, found))]
        pair = max(pairs, key=lambda found: case.reach(found.mechanism))
        if case.reach(pair.mechanism) >= case.reach(first.mechanism) + TELLING:
            return argument(pair.mechanism, "Two things add up.", pair.text)
        return argument(first.mechanism, "The gain has several causes, and this is the clearest.", first.text)
    best, rival = case.best.line, case.rival.line
    takers = {card_label(card): best.wins(card) & ~rival.wins(card) for card in scene.hand.cards}
    if scene.position.phase is Phase.PLAY or not scene.is_alone or scene.is_defending:
        takers["your partner"] = best.tricks([scene.partner]) > rival.tricks([scene.partner])
    elif scene.position.passers:
        others = [card for card in scene.position.rules.deck if card not in scene.hand.cards]
        ours = [line.tricks_in(scene.us, others) for line in (best, rival)]
        takers["one of your partner's cards"] = ours[0] > ours[1]
    who = max(takers, key=lambda who: case.chance(takers[who], gains))
    text = f"When {case.best.label} gains, the extra trick is taken by {who} {often(case.chance(takers[who], gains))}."
    suit = scene.suit_of(case.rival.card)
    kept = [card_label(card) for card in scene.hand.suit(suit)]
    is_thrown = (scene.cannot_follow or scene.is_discarding) and scene.suit_of(case.best.card) not in (
        suit,
        scene.trump,
    )
    context = f"Letting {case.best.label} go keeps {listed(kept)} together." * (is_thrown and len(kept) > 1)
    return argument(takers[who], context, text * bool((takers[who] & gains).any()))


def _plays(case: Comparison) -> Iterator[Argument | None]:
    """The more particular first."""
    scene = case.scene
    yield case.saved()
    if scene.sits_out:
        yield case.stops_ruffs()
        return
    is_winner = case.chance(case.best.line.wins(case.best.card)) >= FAIR_SHARE
    yield case.spent() if scene.trick and is_winner else None
    yield case.trumped() if scene.is_leading and case.best.card in scene.hand.side else None
    yield from (case.promotes(card) for card in scene.hand.cards if card not in (case.best.card, case.rival.card))
    for suit in dict.fromkeys([scene.suit_of(case.best.card), scene.suit_of(case.rival.card), scene.trump]):
        if suit == NO_TRUMP:
            continue
        name, cards = SUIT_NAMES[suit], scene.position.rules.deck.suit_cards(suit, scene.trump)
        facts = [
            (
                scene.partner,
                f"your partner wins a round of {'trumps' if suit == scene.trump else name}",
                methodcaller("wins_in", [scene.partner], cards),
            )
        ]
        if suit != scene.trump:
            facts += [
                (seat, f"{who} {name} for a trick", methodcaller("ruffs", [seat], suit))
                for seat, who in ((scene.seat, "you trump"), (scene.partner, "your partner trumps"))
            ]
            yield case.avoids(f"they trump {name} for a trick", methodcaller("ruffs", scene.them, suit))
        yield from (case.for_a_trick([seat], case.gains(clause, fact)) for seat, clause, fact in facts)
    yield case.stops_ruffs()
    yield case.our_ruffs()
    if scene.trick and not (scene.is_leading and scene.is_boss(case.best.card)):  # which would be no news
        yield case.wins_trick()
    yield case.spent() if scene.trick and not is_winner else None
    yield case.spares_partner()
    yield case.forces_trump()
    yield case.stranded() if scene.table else None
