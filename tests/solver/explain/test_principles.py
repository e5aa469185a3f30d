import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from solver.engine import default_engine
from solver.explain.facts import last_resort, plain_facts
from solver.explain.principles import PRINCIPLES
from solver.explain.reasons import is_behind
from solver.explain.scene import Scene
from solver.explain.trial import BRIEF, Trial
from solver.game.actions import ACTIONS_BY_CODE
from solver.game.position import Phase
from solver.notation.handfile.parser import parse
from solver.results import Chances, Loners
from tests.solver.explain.claims import Claims
from tests.solver.explain.replay import hands_dealt, mean, replay
from trainer.bench.strength.reason_shares import first_result


def cases(file):
    lines = (Path(__file__).parent / "data" / file).read_text(encoding="utf-8").splitlines()
    return {name: rest for name, *rest in (line.split(" | ") for line in lines if not line.startswith("#"))}


CASES, VARIANTS = cases("principles.txt"), cases("variants.txt")


@cache
def argued(text, against):
    position, engine = parse(text.replace("; ", "\n")), default_engine()
    decision = replace(engine.analyze(position, 384, threads=1, reasons=False), played=ACTIONS_BY_CODE[against])
    return position, engine.with_reasons(position, decision, brief=True)


def test_every_principle_has_its_case():
    assert list(CASES) == [name for name in PRINCIPLES if name not in VARIANTS]
    assert list(VARIANTS) == [name for name in PRINCIPLES if name not in CASES]


@pytest.mark.parametrize("name", CASES)
def test_a_principle_is_cited_where_it_holds_and_not_one_change_away(name):
    text, against, change, then_against = CASES[name]
    _, decision = argued(text, against)
    assert decision.principles == (name,)
    assert first_result(decision.reason, is_bid=decision.kind is Phase.BID)

    old, new = change.split(">")
    assert text.count(old) == 1
    _, near = argued(text.replace(old, new), then_against)
    assert is_behind(near.choice(near.played))
    assert name not in near.principles


def outcomes(hands, scene):
    found = Counter()
    for hand in hands:
        points = (
            0 if hand.maker is None else scene.position.rules.maker_points(hand.taken, hand.alone, hand.defended_alone)
        )
        found[points if hand.maker in scene.us else -points] += hand.weight
    return {points: weight / found.total() for points, weight in found.items()}


def counted(choice, hands, scene):
    """The choice with its chances counted on these deals, once they are seen to agree with its own."""

    def chances(side):
        facts = (lambda h: h.march, lambda h: h.made and not h.march, lambda h: h.euchred)
        return Chances(*(round(mean(hands, lambda h, fact=fact: h.maker in side and fact(h)), 9) for fact in facts))

    lone = (
        mean(hands, lambda h, side=side: h.maker in side and h.alone and h.march) for side in (scene.us, scene.them)
    )
    again = replace(choice, ours=chances(scene.us), theirs=chances(scene.them), loners=Loners(*lone, 0.0))
    again = replace(again, outcomes=outcomes(hands, scene))
    assert (*again.ours, *again.theirs) == pytest.approx((*choice.ours, *choice.theirs), abs=0.15)
    return again


def is_right(quoted, value):
    in_words = {
        **dict.fromkeys(["every time", "in every deal tried"], value > 1 - 1e-8),
        **dict.fromkeys(["that cannot happen", "in no deal tried"], value == 0),
        **{"hardly a trick": value < 0.25, "<0.1%": 0 < value < 0.001, ">99.9%": 0.999 < value < 1},
    }
    if quoted in in_words:
        return in_words[quoted]
    number, scale = quoted.removesuffix("%"), 100 if quoted.endswith("%") else 1
    return abs(float(number) - scale * value) <= 0.5001 / 10 ** len(number.partition(".")[2])


def recount(engine, position, decision):
    """Checks each figure of the reason against the choice played."""
    trial, other = (
        Trial(engine.model_for(position.rules), position, decision, 0, BRIEF),
        decision.choice(decision.played),
    )
    cases = (trial.case(other, count) for count in trial.counts(other))
    case = next(filter(trial.cited, cases), None) or trial.case(other, trial.counts(other)[-1])
    deals, dealt = case.deals, hands_dealt(case.deals)
    best, rival = (replay(deals, dealt, option.line, option.choice.action) for option in (case.best, case.rival))

    def led_to():
        line = case.best_under(replace(position.rules, loner_lead_left=True))
        return replay(deals, dealt, line, decision.best.action)

    # Some figures are the verdict's, from other deals. Here they come from these, so that all can be checked exactly.
    pair = counted(case.best.choice, best, case.scene), counted(case.rival.choice, rival, case.scene)
    text = engine.with_reasons(position, replace(decision, choices=pair), brief=True).reason
    if decision.kind is not Phase.BID:
        text += f" {(plain_facts(case) or last_resort(case)).text} {last_resort(case).text}"
    figures = Claims(case, best, rival, led_to).figures(text)
    assert figures
    assert [(quoted, value) for quoted, value in figures if not is_right(quoted, value)] == [], text
    assert not re.search(r"(?<![\d.])(10)?0(\.0)?%", f"{text} {decision.reason}")


@pytest.mark.parametrize("name", CASES)
def test_each_figure_is_what_the_deals_show(name, engine):
    recount(engine, *argued(*CASES[name][:2]))


@pytest.mark.parametrize("name", VARIANTS)
def test_a_principle_of_the_other_euchres_is_cited_with_the_figures_that_the_deals_show(name, engine):
    position, decision = argued(*VARIANTS[name])
    assert decision.principles == (name,)
    recount(engine, position, decision)


def test_those_principles_say_nothing_in_the_standard_game(played_at_random):
    positions = (position for seed in range(12) for position, _ in played_at_random(seed).history())
    assert not [name for scene in map(Scene, positions) for name in VARIANTS if PRINCIPLES[name].test(scene)]


@pytest.mark.parametrize(
    ("text", "against", "words"),
    [
        ("rules: cards=32; seat: 1; hand: KH QH 8H TC 7C; upcard: 9D; round: 2", "pass", "in a random deal"),
        ("rules: british; seat: 3; hand: JH JD AH 9C 9S; upcard: TH", "order alone", "you are euchred"),
        ("rules: british; seat: 1; hand: B JH JD AH AS; upcard: 9H", "order", "the joker, both bowers, one more trump"),
        ("rules: joker-spades; seat: 1; hand: JC AS QS 9H 9C; upcard: B", "order", "hands the dealer the joker."),
        ("rules: british; seat: 4; score: 10-3; hand: JH AH KH 9C 9S; upcard: TH", "order alone", "No loner at 10."),
    ],
)
def test_a_usual_principle_is_adapted_to_the_rules(text, against, words, engine):
    position, decision = argued(text, against)
    assert words in decision.reason
    recount(engine, position, decision)
