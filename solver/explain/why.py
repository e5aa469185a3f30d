"""The story behind a verdict: where the cards that matter probably are, and a deal in which the choice tells."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from solver.analysis import play
from solver.analysis.deals import filled_in
from solver.analysis.double_dummy import solve
from solver.analysis.payoffs import Payoffs
from solver.analysis.preferences import favourite
from solver.analysis.view import View, own_view
from solver.analysis.weights import Sampler, effective_size
from solver.explain.figures import in_prose, sentence
from solver.explain.in_part import instances
from solver.explain.lines import NOBODY, Deals, Line
from solver.explain.reasons import reason, rival
from solver.explain.scene import Scene
from solver.game.actions import Action, Bid, Under
from solver.game.cards import ACE, KING, NO_TRUMP, Card, Suit, card_label, next_suit, rank_of, sort_cards, suit_of
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, Seat, partner_of
from solver.kernels.encoding import DEALT_AGAIN
from solver.model.model import Model
from solver.native.records import Array
from solver.results import DIGITS, Decision, Explanation, TypicalDeal, Whereabouts, doing
from solver.support.words import percent

KEEP, CHUNKS = 64, 36
INSTANCES = 16  # of a hand told in part, from which the likeliest is taken
OUT_OF_PLAY = 4  # beside the four seats
SIGNIFICANT = 3.5  # standard errors; high, because many cards and seats are looked at


def _likely_trump(position: Position, actions: list[Action]) -> Suit:
    """Trump, or while it is still open the suit that the choices are about."""
    named = [action.suit for action in actions if isinstance(action, Bid) and action.suit is not None]
    turned = position.turned
    if position.trump is not None:
        return position.trump
    return turned if position.round == 1 else named[0] if named else next_suit(turned)


def _key_cards(view: View, trump: Suit) -> list[Card]:
    position = view.position
    seen = position.hand(view.seat).union(position.plays, position.buried, position.passed, [position.upcard])
    high = (ACE, KING) if trump == NO_TRUMP else (ACE,)
    cards = [card for card in position.rules.deck if suit_of(card, trump) == trump or rank_of(card) in high]
    return sort_cards({*cards} - seen, trump)


def _holders(view: View, deals: Array, cards: list[Card]) -> Array:
    """[card][deal]: the seat that holds it, or OUT_OF_PLAY."""
    holders = np.full((len(cards), len(deals)), OUT_OF_PLAY)
    bits = np.array([view.bit(card) for card in cards], np.int64)[:, None]
    for seat in SEATS:
        holders[view.held(deals, seat) & bits != 0] = seat
    return holders


def _who(seat: Seat, viewer: Seat) -> str:
    return "your partner" if seat == partner_of(viewer) else SEAT_NAMES[seat]


def _key_card_sentence(viewer: Seat, cards: list[Card], holders: Array, weights: Array, gains: Array) -> str | None:
    """The one card and holder that most change the gap between the two choices, if any clearly does."""
    found = []
    for card, row in zip(cards, holders, strict=True):
        for seat in SEATS:
            parts = [row == seat, row != seat]
            if 0.05 < weights[parts[0]].sum() < 0.95:
                means = [float(np.average(gains[part], weights=weights[part])) for part in parts]
                noise = gains.std() * sum(1 / effective_size(weights[part]) for part in parts) ** 0.5
                found.append((abs(means[0] - means[1]) / max(noise, 1e-9), card, seat, means))
    if not found or max(found)[0] < SIGNIFICANT:
        return None
    _, card, seat, (there, elsewhere) = max(found)
    return (
        f"Much depends on {card_label(card)}: the best choice's edge is {there:+.2f} points"
        f" when {_who(seat, viewer)} holds it, and {elsewhere:+.2f} otherwise."
    )


def _effective(decision: Decision) -> str | None:
    text = f"Weighted by the bids and cards seen, the {decision.samples:,} sampled deals count as"
    return None if decision.exact else f"{text} {decision.effective_samples:,} effective ones."


def _recorded_bid(position: Position, line: Line) -> Action:
    """A rollout keeps no auction, but its contract and the cards that each seat played show what was bid."""
    seat, legal, cards = position.turn, position.legal_actions(), line.cards[:, :, 0]
    played = {*cards[:, seat].tolist()} - {NOBODY}
    if position.is_answering:
        return legal[1] if played and cards[0, partner_of(seat)] == NOBODY else Bid.PASS
    if line.endings["least_outcome"][0] == DEALT_AGAIN and Bid.REDEAL in legal:
        return Bid.REDEAL
    is_alone = line.alone[0] and line.caller[0] == line.maker[0]
    scene, contract = Scene(position), (line.caller[0], line.trump[0], is_alone)
    swaps = [bid for bid in legal if isinstance(bid, Under) and played and not bid.cards & played]
    calls = [bid for bid in scene.calls() if (seat, scene.suit_called(bid), bid in scene.calls(alone=True)) == contract]
    return [*swaps, *calls, Bid.PASS][0]


def _replayed(position: Position, model: Model, line: Line, hidden: bool) -> Position:
    """To the end of the hand, as the one deal of `line` went."""
    while position.phase is not Phase.OVER:
        if position.phase is Phase.BID:
            action = _recorded_bid(position, line)
        elif position.phase is Phase.PLAY and not hidden:
            action = solve(position).line[0]
        else:
            action = favourite(View(position, model, style=position.styles[position.turn]))
        position = position.advance(action)
    return position


def _example(sampler: Sampler, deal: Array, actions: list[Action], values: Array, hidden: bool) -> TypicalDeal:
    """`deal` has one `Sample`."""
    view = sampler.view
    position, model = filled_in(view, deal[0]), view.model.part([view.model.members[deal[0]["member"]]])
    lines = (Line(Deals(view, deal), play.endings(sampler, deal, [action]), values) for action in actions)
    first, second = (
        _replayed(position.advance(action), model, line, hidden) for action, line in zip(actions, lines, strict=True)
    )
    return TypicalDeal(position, (first, second))


def _told(sentences: Iterable[str | None], position: Position) -> tuple[str, ...]:
    return tuple(in_prose(text, position) for text in sentences if text)


def explain(
    model: Model, position: Position, decision: Decision, seed: int = 0, against: Action | None = None
) -> Explanation:
    """For a hand told in part, all but the reason is of one likely way to fill it in."""
    seen, best = own_view(position), decision.best.action
    actions = [best, rival(decision).action if against is None or against == best else against]
    opening = [reason(decision, actions[1])]
    if not seen.is_told_in_full(seen.turn):
        found = instances(model, seen, replace(decision, played=against), seed, INSTANCES)
        if not (found := [each for each in found if actions[1] in each.actions]):
            return Explanation((), _told(opening, seen), None)
        seen, actions = found[0].position, [found[0].actions[action] for action in actions]
        if decision.completions > 1:
            opening.append(f"For the rest, say that {found[0].words}.")
    view = View(seen, model)
    sampler, hidden = Sampler(view, seed), decision.best.hidden_points is not None
    is_small = sampler.total <= KEEP * CHUNKS
    deals = sampler.every_deal() if is_small else sampler.draw(sampler.plan(KEEP), range(CHUNKS))
    weights = deals["weight"] / deals["weight"].sum()

    cards = _key_cards(view, _likely_trump(view.position, actions))
    holders = _holders(view, deals, cards)
    chances = np.array([np.bincount(row, weights, OUT_OF_PLAY + 1) for row in holders]).reshape(-1, OUT_OF_PLAY + 1)
    places: list[Seat | None] = [*(seat for seat in SEATS if seat != view.seat), None]
    whereabouts = tuple(
        Whereabouts(
            card, {place: round(float(row[OUT_OF_PLAY if place is None else place]), DIGITS) for place in places}
        )
        for card, row in zip(cards, chances, strict=True)
    )
    if any({*actions} <= {*group} for group in view.groups):
        return Explanation(whereabouts, _told([*opening, _effective(decision)], seen), None)

    outcomes = play.outcomes(sampler, deals, actions, hidden)[1]
    values = Payoffs.from_position(view.position, view.seat, model).values
    gains = values[outcomes[:, 0]] - values[outcomes[:, 1]]
    better, worse = weights[gains > 0].sum(), weights[gains < 0].sum()
    shares = [f"{how} in {percent(share)} of deals" for how, share in (("better", better), ("worse", worse)) if share]
    split = f"{doing(actions[0], decision.kind)} does {', '.join(shares)}"
    sentences = [
        *opening,
        sentence(f"{split}, and the same in the rest" if better or worse else "the two end alike in every deal tried"),
        _key_card_sentence(view.seat, cards, holders, weights, gains),
        _effective(decision),
    ]
    example = None
    if better:
        # Take the pair of results that earns most of the edge, and of its deals the one with the likeliest cards.
        pairs = np.unique(outcomes, axis=0, return_inverse=True)[1].ravel()
        candidates = np.flatnonzero(pairs == np.bincount(pairs, weights * gains).argmax())
        likeliness = np.take_along_axis(chances, holders, axis=1).prod(axis=0) * weights
        example = _example(sampler, deals[[candidates[likeliness[candidates].argmax()]]], actions, values, hidden)
    return Explanation(whereabouts, _told(sentences, seen), example)
