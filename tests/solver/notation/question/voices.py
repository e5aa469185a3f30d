"""Random positions, told in many voices, orders and punctuations, with chatter.

    python -m tests.solver.notation.question.voices 20000
    python -m tests.solver.notation.question.voices 20000 variants

Prints how many were answered, got a draft or were misread, and fails if any was misread.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from solver.game.actions import Bid
from solver.game.cards import (
    JOKER,
    RANK_LABELS,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    TRUMP_NAMES,
    next_suit,
    printed_suit,
    rank_of,
    suit_of,
)
from solver.game.errors import InputError
from solver.game.game import deal
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import BRITISH, Rules
from solver.game.seats import SEAT_NAMES, SOUTH, seat_number
from solver.notation.question.parser import read_asked

ORDINALS = ("first", "second", "third", "fourth")
CHATTER = (
    "Long time lurker, first post",
    "This came up at league last night",
    "My partner and I still disagree about it",
    "Sorry if this is a dumb question",
    "I've been playing for about 20 years",
    "My brother in law thinks I'm nuts",
    "We play every Friday at the Legion",
    "Thanks in advance",
    "lol",
    "It was getting late and everyone was tired",
    "Partner was not happy",
    "I usually pass these",
    "I almost went alone",
    "If I pass, the dealer picks it up and we lose",
    "My dad always orders with three trump",
    "I figured partner might have the left",
    "A euchre would put them at 9",
    "Never trump your partner's ace, they say",
    "Ordering gives the dealer a trump",
    "Some people would call next here",
    "Everyone at my table passes this",
    "I bet the dealer picks up",
    "We marched the hand before",
    "I made a spreadsheet",
)
# Each changes the position in words that the reader does not know, so it has to ask.
RIDDLES = ("Dealer scooted it away", "Partner yoinked it", "They were sitting pretty on 9", "We play Hoosier rules")
GAMES = {
    BRITISH: ("British league", "we play British rules", "Cornish euchre"),
    Rules(joker=True): ("we play with a joker", "we use the Benny", "25 cards"),
    Rules(cards=32): ("we play with 32 cards", "32-card deck"),
    Rules(notrump=True, call_for_best=True): ("no trump is allowed, call for best is on",),
    Rules(partners_best=True): ("we play partner's best",),
}


class Told(NamedTuple):
    text: str
    position: Position
    about: int  # the decision asked about, by its place among the actions
    has_riddle: bool


class Voice:
    def __init__(self, rng, position):
        self.rng, self.position = rng, position
        self.spelling, self.naming, self.is_past = rng.randrange(8), rng.randrange(4), rng.random() < 0.5
        self.i = "you" if rng.random() < 0.15 and not self.is_past else "I"
        self.my = "your" if self.i == "you" else "my"
        self.am = (
            "were"
            if self.is_past and self.i == "you"
            else "was"
            if self.is_past
            else "are"
            if self.i == "you"
            else "am"
        )

    def pick(self, *ways):
        return self.rng.choice(ways)

    def card(self, card):
        if card == JOKER:
            return ("B", "Joker", "joker", "Benny", "the Benny", "the joker", "joker", "benny")[self.spelling]
        suit, rank = printed_suit(card), rank_of(card)
        label, letter, name = RANK_LABELS[rank], SUIT_LETTERS[suit], SUIT_NAMES[suit]
        return [
            RANK_LETTERS[rank] + letter,
            label + letter.lower(),
            label + SUIT_SYMBOLS[suit],
            label + SUIT_SYMBOLS[suit] + "\ufe0f",
            f"the {RANK_NAMES[rank]} of {name}",
            f"{label} of {name.capitalize()}",
            f"(Card_{label}-{letter})",
            (label + letter).lower(),
        ][self.spelling]

    def cards(self, cards):
        cards = self.rng.sample(sorted(cards), len(cards))
        if self.spelling == 4 and self.rng.random() < 0.5:
            suits = [[RANK_NAMES[rank_of(card)] for card in cards if printed_suit(card) == suit] for suit in range(4)]
            words = [
                f"the {' and '.join(ranks)} of {name}" for ranks, name in zip(suits, SUIT_NAMES, strict=True) if ranks
            ]
            return ", ".join(words + ["the joker"] * (JOKER in cards))
        words = [*map(self.card, cards)]
        if self.spelling in (4, 5):
            return ", ".join(words[:-1]) + self.pick(" and ", ", and ", ", ") + words[-1]
        return self.pick(" ", " ", ", ", "-" if self.spelling < 3 else " ", "\n").join(words)

    def who(self, seat):
        number = seat_number(seat, self.position.dealer)
        if seat == SOUTH:
            return self.i
        if number == 4 and self.rng.random() < 0.4:
            return self.pick("dealer", "the dealer")
        relation = {
            0: ("partner", f"{self.my} partner"),
            1: ("RHO", f"the player on {self.my} right"),
            3: ("LHO", f"{self.my} left hand opponent"),
        }
        return [self.pick(*relation[seat]), f"S{number}", f"{ORDINALS[number - 1]} seat", SEAT_NAMES[seat]][self.naming]

    def does(self, seat, *verbs):
        """Each verb is `pass|passes|passed`."""
        base, third, past = self.pick(*verbs).split("|")
        return f"{self.who(seat)} {past if self.is_past else base if seat == SOUTH else third}"

    def seat(self):
        number, dealer = seat_number(SOUTH, self.position.dealer), self.position.dealer
        beside = ("left of the dealer", "across from the dealer", "to the dealer's right", "the dealer")[number - 1]
        name = self.pick(
            f"S{number}", f"seat {number}", f"{ORDINALS[number - 1]} seat", f"{ORDINALS[number - 1]} chair"
        )
        ways = [
            name,
            f"{self.i} {self.am} in {name}",
            f"{self.i} {self.am} {beside}",
            f"Seat: {number}",
            f"sitting in {name}",
        ]
        if self.naming == 0 or dealer == SOUTH:
            ways.append(("partner dealt", f"dealer on {self.my} right", f"{self.my} deal", "LHO is dealing")[dealer])
        return self.pick(*ways)

    def score(self):
        us, them = self.position.score
        high, low = max(us, them), min(us, them)
        ways = [f"score is {us}-{them}", f"we have {us}, they have {them}", f"them {them}, us {us}", f"{us}–{them}"]
        if us == them:
            return self.pick(*ways, f"tied at {us}", f"{us} all", f"tied {us}-{us}")
        if us > them:
            ways += [f"up {high}-{low}", f"we lead {high} to {low}", f"{high}-{low} us", f"they're down {low}-{high}"]
        else:
            ways += [
                f"down {high}-{low}",
                f"we're losing {low} to {high}",
                f"{high}-{low} in their favor",
                f"they lead {high}-{low}",
            ]
        ways += [f"{high}-{low}, {'we' if us > them else 'they'} are in the barn"] * (high == 9)
        return self.pick(
            *ways, f"{high}-{low}, {'up' if us > them else 'down'} by {high - low}", f"{low}-{high}, they have {them}"
        )

    def upcard(self):
        card, dealer = self.card(self.position.upcard), self.position.dealer
        if self.position.round == 2 and dealer != SOUTH:
            down = f"{self.does(dealer, 'turn|turns|turned')} down {card}"
            return self.pick(down, f"{card} turned down", f"{card} was turned down", f"round 2, {card} was the upcard")
        turned = f"{self.does(dealer, 'turn up|turns up|turned up', 'flip|flips|flipped')} {card}"
        return self.pick(f"{card} up", f"{card} is showing", f"upcard: {card}", f"the turn card was {card}", turned)

    def hand(self):
        cards, have = self.cards(self.position.hands[SOUTH]), "had" if self.is_past else "have"
        return self.pick(
            cards,
            f"{self.i} {have} {cards}",
            f"{self.my} hand: {cards}",
            f"holding {cards}",
            f"{self.i} was dealt {cards}",
        )

    def story(self):
        position, is_terse = self.position, self.rng.random() < 0.5
        for before, action in position.history():
            seat = before.turn
            if before.is_answering:
                if action is not Bid.PASS:
                    verb = "take|takes|took" if action is Bid.TAKE_OVER else "defend|defends|defended"
                    yield f"{self.does(seat, verb)} {'it over' if action is Bid.TAKE_OVER else 'alone'}"
            elif before.must_take_joker and before.phase is Phase.BID:
                named = f"{self.does(seat, 'call|calls|called', 'name|names|named')} {SUIT_NAMES[before.turned]}"
                yield named + " and went alone" * action.is_alone
            elif before.phase is Phase.EXCHANGE:
                if action != UNKNOWN:
                    taker = "partner" if seat == SOUTH else "me" if self.i == "I" else "you"
                    given, card = self.does(seat, "pass|passes|passed", "give|gives|gave"), self.card(action)
                    yield self.pick(f"{given} {taker} {card}", f"{given} {card} to {taker}")
            elif action is Bid.PASS:
                is_last = len(before.actions) == len(position.actions) - 1
                if seat == position.dealer == SOUTH and before.round == 1:
                    yield f"{self.does(seat, 'turn|turns|turned')} it down"
                    if is_terse and position.contract is None and len(position.bids) > 4:
                        yield "everyone passed again"
                        return
                elif (seat == SOUTH and is_last) or not (
                    is_terse or (seat == position.dealer or (before.round == 1 and position.round == 2))
                ):
                    yield self.does(seat, "pass|passes|passed") + " in round two" * (
                        seat == SOUTH and before.round == 2
                    )
            elif isinstance(action, Bid):
                suit = "next" if action.suit == next_suit(position.turned) and is_terse else TRUMP_NAMES[position.trump]
                verbs = ["call|calls|called", "name|names|named"] if before.round == 2 else ["order|orders|ordered"]
                verbs = ["pick|picks|picked"] if before.round == 1 and seat == position.dealer else verbs
                alone = self.pick(" alone", " and went alone", ", alone") * action.is_alone
                yield f"{self.does(seat, *verbs)} {suit if before.round == 2 else 'it up'}{alone}"
            elif before.phase is Phase.DISCARD:
                if action != UNKNOWN:
                    yield f"{self.does(seat, 'discard|discards|discarded', 'bury|buries|buried')} {self.card(action)}"
            else:
                yield f"{self.does(seat, *self.verbs(before, action))} {self.card(action)}"

    def verbs(self, before, card):
        laid = before.tricks[-1].cards
        if not laid:
            return "lead|leads|led", "lead with|leads with|led with"
        if suit_of(card, before.trump) == suit_of(laid[0], before.trump):
            return "play|plays|played", "follow with|follows with|followed with"
        if suit_of(card, before.trump) == before.trump:
            return "play|plays|played", "trump with|trumps with|trumped with", "ruff with|ruffs with|ruffed with"
        return "play|plays|played", "throw off|throws off|threw off", "pitch|pitches|pitched"

    def question(self, is_back):
        position = self.position
        if is_back:
            return self.pick("Was it a bad call?", f"Should {self.i} have gone alone?", "Was that a mistake?")
        if position.is_answering:
            return "Should I take it over?" if Bid.TAKE_OVER in position.legal_actions() else "Should I defend alone?"
        if position.phase is Phase.EXCHANGE:
            return self.pick("What do I pass?", "Which card should I give partner?")
        if position.must_take_joker and position.phase is Phase.BID:
            return f"{SUIT_NAMES[position.turned].capitalize()} are trump. Should I go alone?"
        if position.phase is Phase.BID:
            return self.pick(
                "What would you do?", "Thoughts?", "", "Order or pass?" if position.round == 1 else "What do you call?"
            )
        if position.phase is Phase.DISCARD:
            return self.pick("What do I discard?", "Which card goes in the kitty?", "")
        return self.pick("What do I play?" if position.tricks[-1].cards else "What should I lead?", "Now what?")


def position_at(rng, is_variant):
    """One that South faces, or that comes just after South's bid. The second is then asked about."""
    while True:
        score = (rng.randrange(10), rng.randrange(10)) if rng.random() < 0.7 else None
        rules = rng.choice([Rules()] * 6 + [Rules(stick=False), Rules(canadian=True)])
        rules = rng.choice([*GAMES]) if is_variant else rules
        position, turns = replace(deal(rng, rng.randrange(4), (0, 0), rules), score=score), []
        while position.phase is not Phase.OVER and len(position.plays) < 11:
            legal = position.legal_actions()
            action = Bid.PASS if Bid.PASS in legal and rng.random() < 0.75 else rng.choice(legal)
            after = position.apply(action)
            if position.turn == SOUTH:
                turns += [(position, False)] * (3 if position.phase is Phase.BID else 1)
                if position.phase is Phase.BID and after.phase is not Phase.OVER and not is_variant:
                    is_unseen = after.phase is Phase.DISCARD and after.dealer != SOUTH
                    turns.append((after.apply(after.legal_actions()[0]) if is_unseen else after, True))
            position = after
        if turns:
            position, is_back = rng.choice(turns)
            return position.view(SOUTH), is_back


def tell(seed, is_variant=False):
    rng = random.Random(seed)
    position, is_back = position_at(rng, is_variant)
    voice = Voice(rng, position)
    scene = [voice.seat(), voice.upcard(), voice.hand(), *([voice.score()] if position.score else [])]
    if is_variant:
        scene.append(voice.pick(*GAMES[position.rules]))
    else:
        unstuck = voice.pick("no stick the dealer", "we don't play STD", "screw the dealer is off")
        scene += [unstuck] * (not position.rules.stick)
        scene += [voice.pick("Canadian loner", "we play Canadian")] * position.rules.canadian
    scene += ["I'm South"] * (voice.naming == 3 and rng.random() < 0.5)
    rng.shuffle(scene)
    if rng.random() < 0.1:  # with something left out, it is either worked out or asked for
        scene = [each for each in scene if not any(word in each.lower() for word in ("seat", "chair"))]
    story = [*voice.story()]
    gap = voice.pick(". ", ". ", ", ", "; ", "\n", ".\n\n", "\n* ")
    sentences = [gap.join(scene), voice.pick(". ", ", ", "\n", ", then ").join(story)]
    has_riddle = rng.random() < 0.04 and not is_back
    asides = (
        rng.sample(CHATTER, rng.choice([0, 0, 1, 2, 3]))
        + [rng.choice(RIDDLES[2:] if position.phase is Phase.BID else RIDDLES)] * has_riddle
    )
    for aside in asides:
        sentences.insert(rng.randrange(len(sentences) + 1), aside)
    text = voice.pick(". ", ".\n", ".\n\n", "! ").join(
        each[0].upper() + each[1:] if each[1] != " " or each[0] == "i" else each for each in sentences if each
    )
    text = f"{text}. {voice.question(is_back)}"
    text = voice.pick(str, str, str, str, str.lower, lambda text: f"**{text}**", lambda text: text.replace("'", "’"))(
        text
    )
    about = len(position.bids) - 1 if is_back else len(position.actions)
    return Told(text, position, about, has_riddle and not position.score)


def outcome(told):
    try:
        (game,) = read_asked(told.text)
    except InputError:
        return "draft"
    position = game.hands[0].position
    about = game.asked[0] if game.asked else len(position.actions) - (position.turn != SOUTH)
    is_right = position == told.position and not told.has_riddle
    return "answered" if is_right and (about == told.about or game.asked[-1:] == (told.about,)) else "misread"


if __name__ == "__main__":
    counts = Counter()
    for seed in range(*map(int, filter(str.isdigit, sys.argv[1:]))):
        counts[found := outcome(told := tell(seed, "variants" in sys.argv))] += 1
        if found == "misread":
            print(seed, repr(told.text))
    print(dict(counts))
    sys.exit(counts["misread"] > 0)
