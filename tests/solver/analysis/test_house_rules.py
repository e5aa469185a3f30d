"""For each house rule, a position whose verdict changes as the rule says it must."""

from dataclasses import replace

import pytest

import solver
from solver.explain.reasons import margin, reason
from solver.explain.themes import Theme, detect
from solver.game.actions import Bid, Under, action_code
from solver.results import Decision


def advice(text, rules, samples=1536):
    return solver.analyze(solver.parse(f"{text}\nrules: {rules}"), samples, threads=1)


@pytest.mark.parametrize(
    ("rule", "text", "usual", "changed"),
    [
        ("natural", "seat: 1\nhand: 9S QS TH 9H KC\nupcard: JD\nscore: 9-6", "order", "pass"),
        ("natural-pickup", "seat: 4\nhand: JD AS AC KS KC\nupcard: JH", "order alone", "pass"),
        ("alone-takes-five", "seat: 4\nhand: JD AH 9H AC TS\nupcard: QH", "order alone", "order"),
        ("go-under", "seat: 2\nhand: JH 9S TS 9C AD\nupcard: KH", "order", "under TS 9S 9C"),
        ("farmer", "seat: 3\nhand: 9S TS 9C TD 9D\nupcard: JH", "pass", "redeal"),
        ("point-race", "seat: 4\nhand: JH JD AH AS 9C\nupcard: TH\nscore: 9-5", "order", "order alone"),
        ("loner-march=2", "seat: 4\nhand: JH 9H AS KS TC\nupcard: QH", "order alone", "order"),
    ],
)
def test_the_rule_changes_the_best_choice(rule, text, usual, changed):
    before, after = advice(text, "standard"), advice(text, rule)
    assert action_code(before.best.action) == usual
    assert action_code(after.best.action) == changed
    assert all(choice.grade.is_error for choice in after.choices[1:] if action_code(choice.action) == usual)
    assert Decision.from_dict(after.to_dict()) == after


def test_a_defender_who_cannot_lose_defends_alone():
    text = "seat: 2\nhand: JH JD AH AS AC\nupcard: 9H\nbids: order alone"
    decision = advice(text, "defend-alone")
    assert (decision.best.action, decision.best.points) == (Bid.DEFEND_ALONE, 4)
    assert decision.choice(Bid.PASS).points == pytest.approx(2, abs=0.3)  # partner might still take it on
    assert decision.best.theirs.euchred == decision.best.loners.defended == 1
    assert "you euchre them every time" in reason(decision)
    assert advice(text.replace("JH JD AH AS AC", "9S TS 9C TD QD"), "defend-alone").best.action is Bid.PASS


def test_a_loner_short_of_five_is_counted_as_euchred():
    alone = advice("seat: 4\nhand: JD AH 9H AC TS\nupcard: QH", "alone-takes-five").choice(Bid.ORDER_ALONE)
    assert (alone.outcomes[1], alone.ours.point) == (0, 0)
    assert alone.ours.euchred == alone.outcomes[-2] == pytest.approx(1 - alone.outcomes[4])


def test_a_redeal_is_worth_a_fresh_hand_with_the_same_dealer(engine):
    position = solver.parse("seat: 4\nhand: 9S TS 9C TD 9D\nupcard: JH\nrules: farmer\nscore: 4-7")
    decision = engine.analyze(position, 192)
    redeal = decision.choice(Bid.REDEAL)
    assert redeal.win == pytest.approx(engine.win_chance((4, 7), position.dealer, position.rules), abs=1e-4)
    assert 0.3 < redeal.points < 0.7  # what the deal is worth
    assert detect(position, Bid.REDEAL, Bid.PASS) == (Theme.FARMERS_HAND,)


def test_a_point_race_is_ranked_by_the_final_total():
    decision = advice("seat: 1\nhand: JH JD AH KH QH\nupcard: TH\nscore: 9-5", "point-race", 192)
    assert decision.objective == "total"
    assert [(choice.total, choice.loss) for choice in decision.choices[:1]] == [(13, 0)]
    assert (decision.choice(Bid.ORDER).total, decision.choice(Bid.ORDER).loss) == (11, 2)
    assert "final total of 13.00" in margin(decision, decision.choice(Bid.ORDER))


def test_every_way_of_going_under_is_valued_and_can_be_graded(engine):
    position = solver.parse("seat: 2\nhand: JH 9H TS 9S 9C\nupcard: KH\nrules: go-under")
    swaps = [choice for choice in engine.analyze(position, 1536).choices if isinstance(choice.action, Under)]
    assert [action_code(choice.action) for choice in swaps[:1]] == ["under TS 9S 9C"]  # the trump is kept
    assert len(swaps) == 4
    assert engine.grade(position, swaps[-1].action).choice(swaps[-1].action).grade.is_error


@pytest.mark.parametrize(("rule", "change"), [("loner_march", 8), ("loner_euchred", 8), ("alone_takes_five", True)])
def test_the_other_seats_bid_by_what_a_loner_scores(engine, played_at_random, rule, change):
    hands = [
        played_at_random(seed, solver.parse("seat: 1\nhand: 9S QS TH 9H KC\nupcard: JD").rules).rewind()
        for seed in range(150)
    ]
    turns = [replace(hand, bids=(Bid.PASS,) * 3) for hand in hands]

    def loners(**rules):
        return sum(
            engine.preferences(replace(turn, rules=replace(turn.rules, **rules)))[Bid.ORDER_ALONE] for turn in turns
        )

    ratio = loners(**{rule: change}) / loners()
    assert ratio > 1.15 if rule == "loner_march" else ratio < 0.8
