"""Where the points went: by player, by side, and over many games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solver.explain import Theme
from solver.game.position import Phase
from solver.game.seats import SEAT_LETTERS, SEATS, SIDE_NAMES, Seat, side_of
from solver.notation.question.readback import read_as
from solver.results import DIGITS, Grade
from trainer.practice.lessons import Lesson, lesson_for_theme
from trainer.review.coaching import Coaching
from trainer.review.report import GameReview, Move
from trainer.review.scouting import Scouting
from trainer.review.series import Label
from trainer.wording.verdicts import at_least

COSTLIEST = 3


class Costly(NamedTuple):
    """An error, and where to find it."""

    move: Move
    hand: int  # its number, from 1
    file: str | None
    game: str = ""  # its name among several

    def to_dict(self) -> dict[str, Any]:
        decision = self.move.to_dict()
        shown = ("move", "seat", "played", "best", "grade", "loss", "themes", "why", "reason", "principles")
        return {"file": self.file, "game_name": self.game, "hand": self.hand} | {key: decision[key] for key in shown}


@dataclass
class PlayerSummary:
    """One player's totals. Discards count as play."""

    name: str
    seat: Seat | None = None  # None over many games
    games: int = 1
    lost_bidding: float = 0.0
    lost_play: float = 0.0
    unclear_bidding: int = 0  # decisions that could not be told, which are in neither the losses nor the grades
    unclear_play: int = 0
    grades: Counter[Grade] = field(default_factory=Counter)
    themes: Counter[Theme] = field(default_factory=Counter)  # of the errors
    missed: Counter[tuple[Theme, Lesson | None]] = field(default_factory=Counter)  # and the lesson of each
    costliest: list[Costly] = field(default_factory=list)
    scouting: Scouting = field(default_factory=Scouting)
    coaching: Coaching = field(default_factory=Coaching)

    @property
    def unclear(self) -> int:
        return self.unclear_bidding + self.unclear_play

    @property
    def decisions(self) -> int:
        """Unforced ones only."""
        return self.grades.total() + self.unclear

    @property
    def error_rate(self) -> float:
        """Points lost for each decision."""
        return (self.lost_bidding + self.lost_play) / max(self.decisions, 1)

    @property
    def figures(self) -> tuple[str, str, str]:
        """What was lost in bidding, in play and for each decision, as every front shows it."""
        return (
            at_least(f"{self.lost_bidding:.2f}", self.unclear_bidding),
            at_least(f"{self.lost_play:.2f}", self.unclear_play),
            at_least(f"{self.error_rate:.3f}", self.unclear),
        )

    def lesson(self, wanted: Theme) -> Lesson | None:
        return lesson_for_theme(wanted, (lesson for theme, lesson in self.missed.elements() if theme is wanted))

    def add_move(self, found: Costly) -> None:
        move = found.move
        if move.grade is None:
            return
        self.themes.update(move.themes)
        self.missed.update((theme, move.lesson) for theme in move.themes)
        self.scouting.add_move(move)
        is_bid = move.position.phase is Phase.BID
        if move.is_unclear:
            self.unclear_bidding += is_bid
            self.unclear_play += not is_bid
            return
        self.grades[move.grade] += 1
        if is_bid:
            self.lost_bidding += move.loss
        else:
            self.lost_play += move.loss
        self._keep_costliest([found] * move.is_error)

    def add(self, other: "PlayerSummary", place: int, label: Label) -> None:
        """One more game's, at that place among those reviewed."""
        self.coaching.add_game(other.coaching, place, label)
        self.games += other.games
        self.lost_bidding += other.lost_bidding
        self.lost_play += other.lost_play
        self.unclear_bidding += other.unclear_bidding
        self.unclear_play += other.unclear_play
        self.grades += other.grades
        self.themes += other.themes
        self.missed += other.missed
        self.scouting.add(other.scouting)
        self._keep_costliest([found._replace(game=label.name) for found in other.costliest])

    def _keep_costliest(self, more: list[Costly]) -> None:
        self.costliest = sorted(self.costliest + more, key=lambda found: -found.move.loss)[:COSTLIEST]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "seat": None if self.seat is None else SEAT_LETTERS[self.seat],
            "games": self.games,
            "decisions": self.decisions,
            "lost_bidding": round(self.lost_bidding, DIGITS),
            "lost_play": round(self.lost_play, DIGITS),
            "error_rate": round(self.error_rate, DIGITS),
            "unclear": self.unclear,
            "unclear_bidding": self.unclear_bidding,
            "unclear_play": self.unclear_play,
            "grades": {grade.value: self.grades[grade] for grade in Grade},
            "themes": {theme.value: count for theme, count in self.themes.most_common()},
            "lessons": {theme.value: lesson.to_dict() for theme in self.themes if (lesson := self.lesson(theme))},
            "coaching": self.coaching.to_dict(),
            "costliest": [found.to_dict() for found in self.costliest],
            "scouting": self.scouting.to_dict(self.name),
        }


class SideSummary(NamedTuple):
    """A side's net points over the finished hands: `result = skill + luck`."""

    name: str
    result: int
    skill: float  # what the other side's errors cost, less what its own did; a renege counts in full
    luck: float  # the rest: the cards, and how the guesses fell

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"skill": round(self.skill, DIGITS), "luck": round(self.luck, DIGITS)}


def player_summaries(review: GameReview) -> list[PlayerSummary]:
    """Those who had a decision graded, North to West. Each screen and total asks, so they are kept with the review."""
    if "summaries" not in vars(review):
        vars(review)["summaries"] = _summed_up(review)
    return list(vars(review)["summaries"])


def _summed_up(review: GameReview) -> list[PlayerSummary]:
    players = [PlayerSummary(review.names[seat], seat) for seat in SEATS]
    for hand in review.hands:
        for move in hand.moves:
            players[move.seat].add_move(Costly(move, hand.number, review.game.file))
        for seat in SEATS:
            players[seat].coaching.add_hand(hand, [move for move in hand.moves if move.seat == seat])
    return [player for player in players if player.decisions]


def side_summaries(review: GameReview) -> list[SideSummary]:
    """North-South and East-West; nothing if the review was narrowed or no hand was finished."""
    finished = [hand for hand in review.hands if hand.hand.is_finished]
    if review.is_narrowed or not finished:
        return []
    result, skill = 0, 0.0
    for hand in finished:
        net = (hand.score_after[0] - hand.score_before[0]) - (hand.score_after[1] - hand.score_before[1])
        result += net
        errors = sum(move.loss if side_of(move.seat) else -move.loss for move in hand.moves)
        skill += net if hand.hand.renege and not hand.hand.is_typo else errors
    return [
        SideSummary(name, sign * result, sign * skill, sign * (result - skill))
        for name, sign in zip(SIDE_NAMES, (1, -1), strict=True)
    ]


def own_name(review: GameReview) -> str | None:
    return None if review.own_seat is None else review.names[review.own_seat]


def game_document(review: GameReview) -> dict[str, Any]:
    """One game of `review --json`: its summaries, and then its hands."""
    return {
        "file": review.game.file,
        "title": review.game.title,
        "name": review.label.name,
        "names": list(review.game.players),
        "score": list(review.score),
        "alerts": [alert.to_dict() for alert in review.game.alerts],
        "notes": list(review.game.notes),
        "read_as": read_as(review.game),
        "players": [player.to_dict() for player in player_summaries(review)],
        "sides": [side.to_dict() for side in side_summaries(review)],
        "hands": [hand.to_dict() for hand in review.hands],
    }


class Totals:
    """Players' totals over any number of games. Names match whatever their case."""

    def __init__(self) -> None:
        self.games = 0
        self._players: dict[str, PlayerSummary] = {}
        self._owners: set[str | None] = set()

    def add(self, review: GameReview) -> None:
        self.add_players(player_summaries(review), review.label, own_name(review))

    def add_players(self, players: Iterable[PlayerSummary], label: Label, own: str | None) -> None:
        """The summaries of one more game. `own` is the player whose record it is."""
        self._owners.add(own and own.casefold())
        for player in players:
            total = self._players.setdefault(player.name.casefold(), PlayerSummary(player.name, games=0))
            total.add(player, self.games, label)
        self.games += 1

    @property
    def chosen(self) -> PlayerSummary | None:
        """The player on whom the review opens: the only one graded, or the only one whose records these are."""
        names = self._players.keys() if len(self._players) == 1 else self._players.keys() & self._owners
        return self._players[next(iter(names))] if len(names) == 1 else None

    @property
    def players(self) -> list[PlayerSummary]:
        """The lowest error rate first."""
        return sorted(self._players.values(), key=lambda player: player.error_rate)
