"""How a player leans: fitted against the common player, and counted against the engine on the same hands."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import permutations
from typing import Any, NamedTuple

from solver.engine import Engine
from solver.explain import Theme, detect
from solver.game.actions import Bid
from solver.game.cards import HAND_SIZE, next_suit, strength, suit_of
from solver.game.leanings import Evidence, Fitted, as_leanings
from solver.game.position import UNKNOWN, Position
from solver.game.styles import Scouted, Style
from solver.game.told import NOTHING_TOLD
from solver.notation.words.scouted import player_name
from solver.results import DIGITS
from trainer.review.report import Move
from trainer.wording import scouting as wording

Z_95 = 1.96
FEWEST_DECISIONS = 30  # to name a style: with fewer, the error of a comparison is itself a guess


class BidKind(StrEnum):
    CALLS = "calls"
    NEXT_CALLS = "next calls"
    LONERS = "loners"
    DONATIONS = "donations"


class Tendency(NamedTuple):
    """Over the turns at which a player could either make this kind of bid or not."""

    deed: BidKind
    chances: int
    taken: int
    engine: int  # how many of them the engine would have taken
    lean: float  # the player's share of the chances, less the engine's
    error: float  # its 95% half-width

    @property
    def text(self) -> str:
        return wording.leaning(self.deed, self.taken, self.chances, self.engine, self.lean, self.error)

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {
            "lean": round(self.lean, DIGITS),
            "error": round(self.error, DIGITS),
            "text": self.text,
        }


class Portrait(NamedTuple):
    fit: list[Fitted]
    scouted: Scouted
    words: str


@dataclass
class Scouting:
    """Sums that stay the same size however many games are added."""

    turns: Counter[tuple[BidKind, bool, bool]] = field(default_factory=Counter)  # by whether player and engine did it
    decisions: int = 0
    # For each pair of styles, the log of how much likelier the first made the choices: its sum, and its squares'.
    evidence: dict[tuple[Style, Style], tuple[float, float]] = field(default_factory=dict)
    grid: Evidence = field(default_factory=Evidence)

    def add_move(self, move: Move) -> None:
        self.turns.update(_bid_kinds(move))
        self.decisions += bool(move.likelihoods)
        self.grid = self.grid.plus(move.evidence)
        for pair in permutations(move.likelihoods, 2):
            ratio = math.log(move.likelihoods[pair[0]] / move.likelihoods[pair[1]])
            self._add_evidence(pair, ratio, ratio**2)

    def add(self, other: "Scouting") -> None:
        self.turns += other.turns
        self.decisions += other.decisions
        self.grid = self.grid.plus(other.grid)
        for pair, sums in other.evidence.items():
            self._add_evidence(pair, *sums)

    def _add_evidence(self, pair: tuple[Style, Style], total: float, squares: float) -> None:
        before = self.evidence.get(pair, (0.0, 0.0))
        self.evidence[pair] = (before[0] + total, before[1] + squares)

    def sums(self) -> dict[str, Any]:
        """As JSON, for a front that keeps a game's review and adds it to others later."""
        return {
            "turns": [[*turn, count] for turn, count in self.turns.items()],
            "decisions": self.decisions,
            "evidence": [[*pair, *sums] for pair, sums in self.evidence.items()],
            "grid": list(self.grid),
        }

    @classmethod
    def from_sums(cls, data: dict[str, Any]) -> "Scouting":
        return cls(
            Counter(
                {(BidKind(deed), bool(own), bool(engine)): int(count) for deed, own, engine, count in data["turns"]}
            ),
            int(data["decisions"]),
            {
                (Style(one), Style(other)): (float(total), float(squares))
                for one, other, total, squares in data["evidence"]
            },
            Evidence(*data["grid"]),
        )

    @property
    def leanings(self) -> list[Tendency]:
        """Of the kinds of bid that the player had a chance of."""
        found = []
        for deed in BidKind:
            both, more, fewer, neither = (
                self.turns[deed, own, engine] for own in (True, False) for engine in (True, False)
            )
            if chances := both + more + fewer + neither:
                # Agresti and Min's interval for paired shares holds for small counts. It is centred nearer zero than
                # the lean, so the error reaches from the lean to its far end.
                lean, centre = (more - fewer) / chances, (more - fewer) / (chances + 2)
                width = Z_95 * math.sqrt(more + fewer + 1 - (more - fewer) * centre) / (chances + 2)
                found.append(Tendency(deed, chances, both + more, both + fewer, lean, width + abs(lean - centre)))
        return found

    @property
    def styles(self) -> list[Style]:
        """The likeliest style, and then any that the decisions cannot tell from it."""
        if not self.evidence:
            return []
        ranked = sorted(Style, key=lambda style: -self.evidence.get((style, Style.EXPERT), (0.0, 0.0))[0])
        return [style for style in ranked if style is ranked[0] or not self._is_likelier(ranked[0], style)]

    def _is_likelier(self, first: Style, second: Style) -> bool:
        total, squares = self.evidence[first, second]
        spread = math.sqrt(max(squares - total**2 / self.decisions, 0))
        return self.decisions >= FEWEST_DECISIONS and total > Z_95 * spread

    @property
    def text(self) -> str:
        return wording.nearest_style(self.styles)

    def fitted(self, name: str) -> Portrait:
        fit = self.grid.fit()
        scouted = Scouted(player_name(name) or "Player", as_leanings(fit))
        return Portrait(fit, scouted, wording.portrait(fit, self.grid.bids, self.grid.cards))

    def to_dict(self, name: str) -> dict[str, Any]:
        fit, scouted, words = self.fitted(name)
        return {
            "leanings": [leaning.to_dict() for leaning in self.leanings],
            "styles": self.styles,
            "text": self.text,
            "fit": [each._asdict() for each in fit],
            "words": words,
            "style": scouted.written,
        }


def with_evidence(move: Move, engine: Engine) -> Move:
    """With what it says of its player, if all that they could see is known, or all but a dealer's discard."""
    view = _with_discard(move).view(move.seat)
    if not view.is_told_in_full(move.seat) or len(view.legal_actions()) < 2:
        return move
    likelihoods = {style: chances[move.action] for style, chances in engine.popularity(view).items()}
    return replace(move, likelihoods=likelihoods, evidence=engine.evidence(view, move.action))


def _with_discard(move: Move) -> Position:
    """The weakest card not shown stands in for it. To leave such dealers out would keep only those who passed."""
    position, seat = move.position, move.seat
    is_thrown = position.discard == UNKNOWN
    if (
        seat != position.dealer
        or len(position.hands[seat]) != HAND_SIZE - 1
        or position.told != NOTHING_TOLD
        or position.went_under is not None
        or not (is_thrown or move.action in (Bid.ORDER, Bid.ORDER_ALONE))
    ):
        return position
    unseen = sorted(
        set(position.rules.deck).difference(*position.hands, position.plays, position.passed, [position.upcard])
    )
    trump = position.turned
    card = min(unseen, key=lambda card: (suit_of(card, trump) == trump, strength(card, trump)))
    hands = tuple(hand | {card} if other == seat else hand for other, hand in enumerate(position.hands))
    return replace(position, hands=hands, discard=card if is_thrown else None)


def _bid_kinds(move: Move) -> Iterator[tuple[BidKind, bool, bool]]:
    """What the turn gave a chance of, whether the player did it, and whether the engine would have."""
    position, played, decision = move.position, move.action, move.decision
    if (
        decision is None
        or position.contract
        or not (played is Bid.PASS or (isinstance(played, Bid) and played.is_call))
    ):
        return
    # Best first, even among ties: a lean shows in the close calls. A swap or a redeal is neither a call nor a pass.
    bids: list[Bid] = [
        bid for choice in decision.choices if isinstance(bid := choice.action, Bid) and bid is not Bid.REDEAL
    ]

    def compare(deed: BidKind, among: list[Bid], doing: set[Bid]) -> Iterator[tuple[BidKind, bool, bool]]:
        if played in among and 0 < len(doing.intersection(among)) < len(among):
            yield deed, played in doing, among[0] in doing

    yield from compare(BidKind.CALLS, bids, {bid for bid in bids if bid.is_call})
    yield from compare(BidKind.NEXT_CALLS, bids, {bid for bid in bids if bid.suit == next_suit(position.turned)})
    same_suit = [bid for bid in bids if bid.is_call and bid.suit == played.suit]
    yield from compare(BidKind.LONERS, same_suit, {bid for bid in bids if bid.is_alone})
    if Bid.ORDER in bids and Theme.DONATION in detect(position, Bid.PASS, Bid.ORDER):
        yield from compare(BidKind.DONATIONS, bids, {Bid.ORDER, Bid.ORDER_ALONE})
