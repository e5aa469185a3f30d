"""What has to happen in each lesson's worked deal, so that it shows the thing that the saying is about."""

from collections.abc import Callable, Container, Sequence
from typing import TypeAlias

from solver.explain import Scene
from solver.game.actions import Action, is_card
from solver.game.cards import ACE, JOKER, Card, bowers, rank_of, suit_of
from solver.game.position import Position
from solver.game.rules import TRICKS, TRICKS_TO_MAKE
from solver.game.seats import Seat


class Line:
    """A deal played to its end, from the trick in which the decision was made."""

    def __init__(self, at: Scene, end: Position) -> None:
        self.at, self.end, self.trump = at, end, end.trump
        self.choice: Action = end.actions[len(at.position.actions)]
        self.tricks = end.tricks[max(at.trick, 1) - 1 :]
        self.winners = [trick.cards[trick.seats.index(trick.winner)] for trick in self.tricks]
        self.maker = end.contract.maker if end.contract else None
        self.is_picked_up, taken = end.is_picked_up, end.maker_tricks or 0
        self.is_made, self.is_euchred = taken >= TRICKS_TO_MAKE, taken < TRICKS_TO_MAKE
        self.is_march = taken == TRICKS
        self.is_lone_march = self.is_march and end.contract is not None and end.contract.alone
        self.bowers = [*bowers(end.trump)]
        self.trumps = [] if end.trump is None else at.holding(end.trump).trumps

    def wins(self, *cards: Action) -> bool:
        return any(card in self.winners for card in cards)

    def takes(self, *seats: Seat) -> bool:
        """Whether one of them wins the trick under way."""
        return self.tricks[0].winner in seats

    def ruffs(self, seats: Container[Seat]) -> list[Card]:
        """The side cards led to the tricks that these seats won by trumping."""
        return [
            trick.cards[0]
            for trick, card in zip(self.tricks, self.winners, strict=True)
            if trick.winner in seats and suit_of(card, self.trump) == self.trump != suit_of(trick.cards[0], self.trump)
        ]

    def has_bower(self, *seats: Seat) -> bool:
        return any(card in self.end.hand(seat) for seat in seats for card in self.bowers)


Story: TypeAlias = Callable[[Scene, Line, Line], object]  # of the line after the answer, and after the tempting choice


def _makes_it(_at: Scene, right: Line, _wrong: Line) -> bool:
    return right.is_made


def _both_trumps_win(_at: Scene, right: Line, _wrong: Line) -> bool:
    """The right, and one that is not the left."""
    return right.is_made and right.trumps != right.bowers and all(map(right.wins, right.trumps))


def _call_fails(at: Scene, _right: Line, wrong: Line) -> bool:
    return wrong.maker == at.seat and wrong.is_euchred


def _pass_euchres_them(at: Scene, right: Line, _wrong: Line) -> bool:
    return right.maker in at.them and right.is_euchred


def _dealer_needed_telling(at: Scene, right: Line, wrong: Line) -> bool:
    return right.is_made and wrong.choice in at.passing and not wrong.is_picked_up


def _they_have_no_bower(at: Scene, right: Line, _wrong: Line) -> bool:
    return right.is_made and right.has_bower(at.partner) and not right.has_bower(*at.them)


def _marches_alone(_at: Scene, right: Line, _wrong: Line) -> bool:
    return right.is_lone_march


def _partner_helps(at: Scene, right: Line, _wrong: Line) -> bool:
    return right.is_made and any(trick.winner == at.partner for trick in right.tricks)


def _trumps_the_void(at: Scene, right: Line, _wrong: Line) -> bool:
    return is_card(right.choice) and at.suit_of(right.choice) in map(at.suit_of, right.ruffs([at.seat]))


def _trumps_in_later(at: Scene, right: Line, wrong: Line) -> bool:
    return bool(right.ruffs([at.seat])) and wrong.choice in at.hand.trumps and not wrong.wins(wrong.choice)


def _partner_trumps_the_lead(at: Scene, right: Line, _wrong: Line) -> bool:
    return right.choice in right.ruffs([at.partner])


def _takes_what_would_be_lost(at: Scene, right: Line, wrong: Line) -> bool:
    return right.takes(at.seat) and wrong.takes(*at.them)


def _wins_only_now(_at: Scene, right: Line, wrong: Line) -> bool:
    return right.wins(right.choice) and not wrong.wins(right.choice)


def _kept_card_wins(_at: Scene, right: Line, wrong: Line) -> bool:
    return right.wins(wrong.choice)


def _both_win(at: Scene, right: Line, wrong: Line) -> bool:
    """The partner takes this trick, and the trump that was kept takes another."""
    return right.takes(at.partner) and right.wins(wrong.choice)


STORIES: dict[str, Story] = {
    "bowers": lambda at, right, wrong: right.is_made and all(map(right.wins, right.bowers)),
    "winning-tricks": lambda at, right, wrong: (
        right.takes(at.seat) and wrong.choice in at.takers and right.wins(wrong.choice)
    ),
    "three-trumps": lambda at, right, wrong: right.is_made and right.ruffs([at.seat]),
    "right-plus-one": _both_trumps_win,
    "turn-down-a-bower": _call_fails,
    "assist": _dealer_needed_telling,
    "count-on-partner": _call_fails,
    "bower-up": lambda at, right, wrong: right.is_picked_up and _pass_euchres_them(at, right, wrong),
    "third-seat": _call_fails,
    "wait-for-next": lambda at, right, wrong: (
        (right.maker == at.seat and right.trump == at.next and right.is_made) or _pass_euchres_them(at, right, wrong)
    ),
    "call-next": _they_have_no_bower,
    "crossing": _makes_it,
    "reverse-next": lambda at, right, wrong: right.is_made and right.has_bower(at.partner),
    "all-stopped": _pass_euchres_them,
    "stop-nothing": lambda at, right, wrong: wrong.maker in at.them and wrong.is_made and right.is_made,
    "stuck-dealer": lambda at, right, wrong: right.is_made and wrong.is_euchred,
    "go-alone": _marches_alone,
    "loner-needs-right": _marches_alone,
    "loner-at-eight": _partner_helps,
    "press": _marches_alone,
    "donate": lambda at, right, wrong: right.is_euchred and wrong.maker in at.them and wrong.is_lone_march,
    "donate-early": lambda at, right, wrong: wrong.is_euchred and right.maker in at.us and right.is_made,
    "make-a-void": _trumps_the_void,
    "discard-lowest": _trumps_the_void,
    "draw-trump": lambda at, right, wrong: wrong.ruffs(at.them) and not right.ruffs(at.them),
    "partners-call": lambda at, right, wrong: (
        right.choice in right.bowers and right.takes(*at.us) and wrong.ruffs(at.them) and not right.ruffs(at.them)
    ),
    "no-trump-on-defence": lambda at, right, wrong: len(right.ruffs(at.us)) > len(wrong.ruffs(at.us)),
    "lead-an-ace": _wins_only_now,
    "next-against-loner": _partner_trumps_the_lead,
    "ace-against-loner": lambda at, right, wrong: right.takes(at.partner) and wrong.is_lone_march,
    "second-hand-low": _takes_what_would_be_lost,
    "third-hand-high": _takes_what_would_be_lost,
    "partners-ace": _both_win,
    "guard-the-left": lambda at, right, wrong: (
        right.wins(at.hand.trumps[0]) and any({*wrong.bowers} <= {*trick.cards} for trick in wrong.tricks)
    ),
    "trump-high": lambda at, right, wrong: right.takes(at.seat) and right.wins(wrong.choice),
    "overtrump": _takes_what_would_be_lost,
    "throw-off": _trumps_the_void,
    "loser-last": lambda at, right, wrong: right.is_lone_march and right.winners[-1] == wrong.choice,
    "boss-trump": lambda at, right, wrong: wrong.choice in wrong.ruffs(at.them) and right.wins(wrong.choice),
    "end-play": lambda at, right, wrong: wrong.is_euchred and right.wins(wrong.choice),
    "duck-at-four": _both_win,
    "which-ace": _kept_card_wins,
    "light-assist": _dealer_needed_telling,
    "right-in-round-two": _both_trumps_win,
    "third-seat-next": lambda at, right, wrong: right.is_made and not right.has_bower(*at.them),
    "bare-right-next": _partner_helps,
    "take-partner": _partner_helps,
    "cash-a-winner": lambda at, right, wrong: right.choice not in at.hand.aces and _wins_only_now(at, right, wrong),
    "stop-drawing": _trumps_in_later,
    "one-round": _trumps_in_later,
    "long-against-loner": lambda at, right, wrong: (
        wrong.choice in at.hand.side and _partner_trumps_the_lead(at, right, wrong)
    ),
    "trump-led": _takes_what_would_be_lost,
    "keep-winners": _kept_card_wins,
    "last-card": _kept_card_wins,
    "joker": lambda at, right, wrong: _partner_helps(at, right, wrong) and JOKER in right.winners,
    "no-trump": lambda at, right, wrong: (
        right.is_made and sum(rank_of(card) == ACE for card in at.hand.cards if right.wins(card)) >= 2
    ),
    "partners-best": lambda at, right, wrong: right.is_lone_march and right.wins(right.end.passed[0]),
}


def shows(name: str, position: Position, lines: Sequence[Position]) -> bool:
    """Whether the first line does better than the second, and does so in the lesson's way."""
    at, (right, wrong) = Scene(position), lines
    is_better = right.points(at.seat) > wrong.points(at.seat)
    return is_better and bool(STORIES[name](at, Line(at, right), Line(at, wrong)))
