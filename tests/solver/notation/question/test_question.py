"""Questions of one line, as players write them."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.game.errors import InputError
from solver.notation.handfile.writer import write
from solver.notation.question.parser import read_asked
from solver.notation.question.readback import read_back
from solver.notation.reader import parse
from tests.records import EXAMPLES, mangled

# Each question, and under it the hand file that it means, with | between the lines.
QUESTIONS = """
S1R2, down 6-8, A♠ turned down, J♦ J♥ A♣ J♣ 9♣
    seat: 1 | round: 2 | score: 6-8 | upcard: AS | hand: JD JH AC JC 9C
S3, 9h up, R+1 and a green ace, down 6-8
    seat: 3 | upcard: 9H | score: 6-8 | hand: JH, lower trump, green ace, x x
First chair, queen and ten of clubs, ace of hearts, 9 of diamonds, king of spades. Jack of clubs is up. Do I donate?
    seat: 1 | upcard: JC | hand: QC TC AH 9D KS
I'm in 2nd seat with the left, ace and 9 of hearts and two off aces, partner turned up the king of hearts. Go alone?
    seat: 2 | upcard: KH | hand: JD AH 9H, off ace, off ace
Dealer, Jd up, I have Ad 9d As Kc Qh. Pick it up or turn it down?
    seat: 4 | upcard: JD | hand: AD 9D AS KC QH
Score is 8-8. I'm the dealer and turned up the 9 of spades. I have both red jacks, A♥, K♠ and 10♠. What would you do?
    seat: 4 | score: 8-8 | upcard: 9S | hand: JH JD AH KS TS
Stuck as dealer with 9h 10h Qs Kc 9d, ace of diamonds turned down
    seat: 4 | round: 2 | upcard: AD | hand: 9H TH QS KC 9D
R2S1 diamonds turned down. I have Kh 9h As Qc 10c. Call next?
    seat: 1 | turned down: a diamond | hand: KH 9H AS QC TC
Partner ordered up the Qh from 3rd, I'm on lead with Jd 9h Ac Ks 10s. What do I lead?
    seat: 1 | upcard: QH | bids: p p order | hand: JD 9H AC KS TS
They called clubs in second round from first seat, I'm dealer, turned down 9s, hand Jc 9c Ah Kd Qd, Ad led
    seat: 4 | upcard: 9S | bids: p p p p clubs | hand: JC 9C AH KD QD | play: AD
We're up 9-7, opponents dealing, jack of hearts showing. I'm first to act with no trump. Block?
    seat: 1 | score: 9-7 | upcard: JH | hand: no trump, x x x x x
They're up 9-7, S2, RAK + green ace, 9 up
    seat: 2 | score: 7-9 | upcard: 9S | hand: JS AS KS, green ace, x
Eldest hand, second round, hearts turned down, I have right-nine in next and an off ace
    seat: 1 | turned down: hearts | trump: diamonds | hand: JD 9D, off ace, x x
S1R2, Kd turned down, R+1, call clubs?
    seat: 1 | turned down: KD | trump: clubs | hand: JC, lower trump, x x x
Left of the dealer. Down 9-6. J♣ turned up. My hand: 9♥ 10♥ Q♦ K♦ A♠
    seat: 1 | score: 6-9 | upcard: JC | hand: 9H TH QD KD AS
dealer, picked up 9c, hand is Jc Ac 9c Ah Kd Qd, what do I discard?
    seat: 4 | upcard: 9C | bids: p p p order | hand: JC AC AH KD QD
I picked up the Kh and discarded 9s, holding Jh Ah As 10c 9s. LHO led Ac, partner played 9c, RHO played Kc
    seat: 4 | upcard: KH | bids: p p p order | hand: JH AH AS TC 9S | discard: 9S | play: AC 9C KC
Opponent on my right went alone in spades, I'm in first seat with Ah Ad Kd 9c 10c. Which ace do I lead? Up card was 9s
    seat: 1 | upcard: 9S | bids: p p p order alone | hand: AH AD KD 9C TC
My partner is the dealer and turns up the jack of spades. I hold As Ks 9s Ah Qd. Should I order him up?
    seat: 2 | upcard: JS | hand: AS KS 9S AH QD
i'm 3rd seat and have jh, qh, 9h, ac, 10s. dealer flips kh. score is 5-2 us. do i order?
    seat: 3 | upcard: KH | score: 5-2 | hand: JH QH 9H AC TS
What should I do in 1st seat with JH JD AH 9S 9C when the 9h is turned up and the score is 8-8?
    seat: 1 | upcard: 9H | score: 8-8 | hand: JH JD AH 9S 9C
First seat: JH JD AH 9S 9C. Turn card: 9h. Score: 3-4
    seat: 1 | upcard: 9H | score: 3-4 | hand: JH JD AH 9S 9C
S1 AS KS QS JS 9S up 10S 9-9
    seat: 1 | upcard: TS | score: 9-9 | hand: AS KS QS JS 9S
S1, Js up, 10-9 hearts, AKQ clubs, 9-8
    seat: 1 | upcard: JS | score: 9-8 | hand: TH 9H AC KC QC
dealer, 9h up, a king of clubs, a queen of spades, a heart, two diamonds
    seat: 4 | upcard: 9H | hand: KC QS, a heart, any diamond, any diamond
S1, 9h up, JH JD AH 9S 9C, I ordered, they took 1 trick
    seat: 1 | upcard: 9H | hand: JH JD AH 9S 9C | maker: me | tricks: 4
S1, 9h up, R+1, what if partner has the left and dealer is void in spades? KH is dead
    seat: 1 | upcard: 9H | hand: R+1 | suppose: N has JD, E has no spades | dead: KH
S1 9h up JH JD AH KH QH, partner is timid, opponents are beginners, no stick the dealer, game to 11
    seat: 1 | upcard: 9H | hand: JH JD AH KH QH | table: partner timid, opponents beginner | rules: no-stick, to=11
S1, JD up, 9S QS 10H 9H KC, 9-6, they are in the barn
    seat: 1 | upcard: JD | hand: 9S QS TH 9H KC | score: 6-9
S1, JD up, 9S QS 10H 9H KC, 8-6, down by 2, lol
    seat: 1 | upcard: JD | hand: 9S QS TH 9H KC | score: 6-8
S3, 9h up, JH JD AS KC 9C, I ordered, they marched
    seat: 3 | upcard: 9H | hand: JH JD AS KC 9C | maker: me | tricks: 0
QH up, R+1 AS dealer
    seat: 4 | upcard: QH | hand: JH AS, lower trump, x x
1st seat, 9h turned down, both bowers and the king in spades, plus 9d 10d
    seat: 1 | turned down: 9H | hand: JS JC KS 9D TD
S1, 9h turned down, R-K-10 of next
    seat: 1 | turned down: 9H | trump: diamonds | hand: JD KD TD x x
S1, 9h turned down, R+1, next ace, call next?
    seat: 1 | turned down: 9H | trump: diamonds | hand: JD AH, lower trump, x x
S2, JS turned down, KH 9H AC JC x, void in spades
    seat: 2 | turned down: JS | hand: KH 9H AC JC, x, no ?S
S2, QC up, JC AC KS 10D KD, I ordered, RHO led a small diamond
    seat: 2 | upcard: QC | hand: JC AC KS TD KD | maker: me | play: xD
Dealer, 10d up. I have the right and 9, ace of spades, 9 of spades, queen of hearts
    seat: 4 | upcard: TD | hand: JD 9D AS 9S QH
""".strip().splitlines()
ASKED = "S1, 9h up, JH JD AH 9S 9C"


@pytest.mark.parametrize(("question", "keys"), list(zip(QUESTIONS[::2], QUESTIONS[1::2], strict=True)))
def test_a_question_means_its_hand_file(question, keys):
    position = parse(question)
    assert position == parse(keys.strip().replace(" | ", "\n")) == parse(write(position))


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("S1, 9h up, R+1, grene ace", "'grene' is not understood. Did you mean 'green'?"),
        (f"{ASKED}, dealer scooted it away", "'dealer scooted it away' is not understood"),
        (f"{ASKED}, we play Hoosier rules", "rules' is not understood"),
        (f"{ASKED}, 6-9 us", "could be read both ways"),
        (f"{ASKED}, call next?", "not clear which round"),
        (f"{ASKED}, we play three handed", "not supported: three-handed"),
        (f"{ASKED}, I ordered, we euchred them", "cannot both be true"),
        ("S1, 9h up, R+1, I have a club partner dealt", "cannot both be true"),
        ("S3, 9h up, JH JD AH 9S 9C, I ordered, partner led AC, what do I play?", "stops before your turn"),
        (f"{ASKED}, third seat", "'S1' and 'third seat' cannot both be true"),
        (f"{ASKED}, our deal", "'S1' and 'our deal' cannot both be true"),
        (f"{ASKED}, up 8-6, down 6-8", "'up 8-6' and 'down 6-8' cannot both be true"),
        (f"{ASKED}, down by 2", "'down by 2' does not give both sides' points"),
        (f"{ASKED}, partner has the king", "Put 'suppose' before it"),
        (f"{ASKED}, they ordered", "could be either of two players"),
        (f"{ASKED}, what do I lead?", "needs trump to have been made"),
        (f"{ASKED}, partner passed", "not clear which round"),
        ("S1, 7h up, JH JD AH KH QH", "add the rule 'cards=32'"),
        ("S3, 9h up, Jh, Q, 10, As, 9c", "has no suit"),
        ("S3, 9h up, R L A K of clubs", "not clear which cards are trumps"),
        ("1st seat, 10d up, I have both bowers and the ace, king of clubs and 9 of spades", "which cards are trumps"),
        (f"{ASKED}, round: 3", "'round: 3' is not understood"),
        ("S3, 9h up, 3 green aces", "No hand can hold"),
        ("R+1 and a green ace", "Add where you sit"),
        ("S1 (9h) JH JD AH 9S 9C", "Add what was turned"),
        ("S1, " * 2501, "at most 10,000 characters"),
    ],
)
def test_what_is_unclear_is_refused_by_its_words(question, said):
    with pytest.raises(InputError) as caught:
        read_asked(question)
    assert said in str(caught.value) and caught.value.line is None


def test_the_order_of_the_phrases_is_free():
    phrases, rng = ["third chair", "9♥ up", "R+1", "a green ace", "down 6-8", "timid partner"], random.Random(0)
    asked = parse(", ".join(phrases))
    for _ in range(20):
        shuffled = parse(", ".join(rng.sample(phrases, len(phrases))))
        assert {*shuffled.told.hands[2]} == {*asked.told.hands[2]}
        assert replace(shuffled, told=asked.told) == asked


def test_the_reading_is_said_back_with_what_was_assumed():
    (hand,) = read_asked("S3, 9h up, R+1 and a green ace, down 6-8")[0].hands
    assert [*read_back(hand.checked()), *hand.notes] == [
        "You are South, in third seat, down 6-8.",
        "The up-card is 9♥.",
        "You hold J♥, a trump below the bowers, a green ace (A♠ or A♣) and two small cards outside hearts.",
        "North (partner) and East (right) passed.",
        "The other two cards are taken to be small, and not trump.",
    ]


@given(st.sampled_from(QUESTIONS[::2]).flatmap(mangled))
def test_a_damaged_question_is_refused_or_read_as_a_hand_that_can_be_written(question):
    position = None
    with suppress(InputError):
        position = read_asked(question)[-1].hands[-1].checked()
    assert position is None or parse(write(position)) == position


# A phrase is tried in each of these, with and without it, and has to be answered and to make a difference in one.
FRAMES = [
    "{}, 9h up, R+1",
    "{}, 9h turned down, JD KH AS TC 9S",
    "S1, {}, L+1",
    "S1, 9c up, R+1, {}",
    "S1, 9h up, {}",
    "S1, 9h up, R+1, {}",
    "S1, 9h up, JD KH AS TC 9S, {}",
    "S2, 9h up, JD KH AS TC 9S, {}",
    "S1, 9c turned down, JD KH AS TC 9S, {}",
    "S2, 9h turned down, JD KH AS TC 9S, {}",
    "S1, 9h up, JD KH AS TC 9S, I ordered, {}",
    "S2, 9h up, JD KH AS TC 9S, I ordered, {}",
    "S2, 9h up, JD KH AS TC 9S, I ordered, RHO led KC, {}",
    "S3, 9h up, JH KH AS TC 9S, I ordered, {}",
    "S2, 9h up, JD KH AS QS 9S, I ordered, RHO led KC, {}",
    "dealer, 9h up, JD KH AS TC 9S, {}",
    "dealer, 9h up, JD KH AS TC 9S, I picked it up, {}",
    "dealer, 9h up, I picked it up, R+2, green ace, x, {}",
]


def documented_phrases():
    page = (EXAMPLES.parent / "docs/reference/asking.md").read_text("utf-8").split("## Phrases")[1].split("\n## ")[0]
    rows = [line.split("|")[2] for line in page.splitlines() if line.startswith("| ")]
    return [phrase for row in rows for phrase in re.findall("`(.+?)`", row)]


def reading(question):
    with suppress(InputError):
        (game,) = read_asked(question)
        return game.hands[0].position, game.hands[0].conceded, game.asked
    return None


def test_every_phrase_on_the_page_is_read():
    phrases = documented_phrases()
    assert len(phrases) > 80
    for phrase in phrases:
        found = ((reading(frame.format(phrase)), reading(frame.format(""))) for frame in FRAMES)
        is_assumed = phrase in ("passed to me", "standard rules")  # as it is when nothing is said
        assert any(after and (after != before or is_assumed) for after, before in found), phrase
