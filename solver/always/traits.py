"""What a player might notice of a hand, to tell when a rule of thumb holds. The plainest come first."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.explain.scene import Holding, Scene
from solver.game.actions import Action, is_card
from solver.game.cards import JACK, JOKER, KING, NO_TRUMP, QUEEN, SUITS, Suit, next_suit, printed_suit, rank_of
from solver.support.words import NUMBER_WORDS


class Trait(NamedTuple):
    words: str
    opposite: str
    is_true: bool


def _having(thing: str, lack: str, is_true: object) -> Trait:
    return Trait(f"you have {thing}", f"you {lack}", bool(is_true))


def _of_trumps(hand: Holding, where: str) -> Iterator[Trait]:
    yield _having(f"a trump{where}", f"have no trump{where}", hand.trumps)
    for count in (2, 3, 4):
        many = f"{NUMBER_WORDS[count]} or more trumps{where}"
        yield _having(many, f"have fewer than {NUMBER_WORDS[count]} trumps{where}", len(hand.trumps) >= count)
    yield _having("the joker", "lack the joker", JOKER in hand.trumps)
    yield _having(f"the right bower{where}", f"lack the right bower{where}", hand.has_right)
    yield _having(f"a bower{where}", f"have no bower{where}", hand.has_right or hand.has_left)
    yield _having(f"both bowers{where}", f"lack one of the bowers{where}", hand.has_right and hand.has_left)


def _of_side(hand: Holding) -> Iterator[Trait]:
    greens = [ace for ace in hand.aces if printed_suit(ace) != next_suit(hand.trump)]
    yield _having("a side ace", "have no side ace", hand.aces)
    yield _having("two side aces", "have fewer than two side aces", len(hand.aces) >= 2)
    yield _having("an ace of the other colour", "have no ace of the other colour", greens)
    yield _having("a void in a side suit", "have all three side suits", len(hand.side_suits) < 3)
    yield _having("only one side suit", "have more than one side suit", len(hand.side_suits) < 2)


def _in_no_trump(hand: Holding) -> Iterator[Trait]:
    yield _having("an ace", "have no ace", hand.aces)
    for count in (2, 3):
        yield _having(
            f"{NUMBER_WORDS[count]} or more aces",
            f"have fewer than {NUMBER_WORDS[count]} aces",
            len(hand.aces) >= count,
        )
    yield _having("a king", "have no king", any(rank_of(card) == KING for card in hand.cards))
    yield _having(
        "an ace with its king",
        "have no ace with its king",
        any(rank_of(card) == KING for ace in hand.aces for card in hand.suit(printed_suit(ace))),
    )
    yield _having(
        "a suit of three or more", "have no suit of three", any(hand.length(card) >= 3 for card in hand.cards)
    )
    yield _having("all four suits", "have a void", len(hand.side_suits) == len(SUITS))


def _of_other_suits(scene: Scene, trump: Suit) -> Iterator[Trait]:
    """Those that could still be named."""
    others = [scene.holding(suit) for suit in scene.later_suits if suit != trump]
    longest = max(len(other.trumps) for other in others)
    if trump == NO_TRUMP:
        yield _having(
            "three trumps in a suit that you could name", "have no suit of three trumps to name", longest >= 3
        )
        return
    hand, those = scene.holding(trump), "all three other suits" if scene.round == 1 else "both other suits"
    jacks = [card for card in hand.side if rank_of(card) == JACK]
    yield Trait(f"you stop {those}", f"you do not stop {those}", all(other.has_stopper for other in others))
    yield _having("three trumps in another suit", "have no other suit of three trumps", longest >= 3)
    yield _having("more trumps in another suit", "have no longer suit", longest > len(hand.trumps))
    yield _having("a jack of the other colour", "have no jack of the other colour", jacks)
    yield _having("both jacks of the other colour", "lack one of the other colour's jacks", len(jacks) == 2)
    if scene.round == 1:
        in_next = scene.holding(scene.next)
        yield Trait("you stop next", "you do not stop next", in_next.has_stopper)
        yield from _of_trumps(in_next, " in next")


def _of_card(scene: Scene, card: int) -> Iterator[Trait]:
    hand, suit = scene.hand, scene.suit_of(card)
    yield Trait("that card is the highest left in its suit", "a higher card of its suit is out", scene.is_boss(card))
    yield Trait("that card is your only one of its suit", "you have another of its suit", hand.length(card) == 1)
    yield _having("three or more of its suit", "have fewer than three of its suit", hand.length(card) >= 3)
    yield Trait("that card is of the next suit", "that card is not of the next suit", suit == scene.next)
    yield Trait(
        "that card is a king or better", "that card is a queen or lower", rank_of(card) > QUEEN or suit == scene.trump
    )
    alone = [each for each in SUITS if each != scene.trump and len(hand.suit(each)) == 1]
    yield _having("a singleton", "have no singleton", alone)


def traits(scene: Scene, action: Action) -> Iterator[Trait]:
    """Trumps are those of the call. Every hand of one class gets the same traits, in the same order."""
    called = scene.suit_called(action)
    trump = called if called is not None else scene.best_suit if scene.round else scene.trump
    is_picked_up = scene.round == 1 and scene.place == 4
    where = " in your best suit" if called is None and scene.round == 2 else " after the pick-up" * is_picked_up
    if trump == NO_TRUMP:
        yield from _in_no_trump(scene.holding(trump))
    else:
        yield from _of_trumps(scene.holding(trump), where)
        yield from _of_side(scene.holding(trump))
    if scene.round and not scene.position.must_take_joker:
        yield from _of_other_suits(scene, trump)
    elif is_card(action):
        yield from _of_card(scene, action)
    yield Trait("the up-card is the jack", "the up-card is not the jack", rank_of(scene.upcard) == JACK)
