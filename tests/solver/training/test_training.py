import numpy as np
import pytest

import solver
from puzzles.bank import BANK_FILE, Bank
from puzzles.course import DRILLS_FILE, FIGURES_FILE, Drills, Survey
from solver.analysis.estimates import estimates
from solver.analysis.view import View
from solver.game.actions import Bid
from solver.kernels.encoding import OUTCOMES
from solver.kernels.layout import (
    CARD_ROWS,
    CLUB,
    DISCARDING,
    EXPERT,
    MOST_SLOTS,
    Activations,
    DealState,
    Inputs,
    Teaching,
)
from solver.kernels.network.layout import IN_POINTS, Sizes
from solver.model.identity import MODEL_FILE
from solver.model.networks import LAYERS, WEIGHTS, as_floats, layers_of, stored, trained
from solver.model.styles import exact_choice_models
from solver.training import best_response, curriculum, values
from solver.training import self_play as training
from solver.training.best_response import duel
from solver.training.counting import with_outcomes
from solver.training.learner import DENSE_RATE, Learner
from solver.training.start import grown_weights, random_weights
from solver.training.values import train_values
from trainer.bench.positions import decisions


def test_the_weights_are_small_and_fit_their_integers():
    assert MODEL_FILE.stat().st_size < 6e6
    with np.load(MODEL_FILE) as weights:
        for name in ("bid", "card"):
            assert max(abs(weights[f"{part}{name}.second"]).max() for part in ("", "values.")) < 16


def float_scores(layers, name, inputs, outputs):
    """In plain floating point, with the sum of the first layer's units. A card's score is from a pass of its own."""
    first, second, second_bias, last, last_bias = (
        trained(layers[f"{name}.{layer}"][0]).astype(float) for layer in LAYERS
    )
    lower = first[inputs["active"][: inputs["count"]]].sum(axis=0, keepdims=True)
    if name == "card":
        lower = lower + first[inputs["rows"].reshape(-1, CARD_ROWS)[: len(outputs)]].sum(axis=1)
    scores = np.maximum(np.maximum(lower, 0) @ second + second_bias, 0) @ last + last_bias
    return scores[:, inputs["head"]] if name == "card" else scores[0, outputs], np.maximum(lower, 0).sum()


def test_integer_scores_match_floating_point(engine, played_at_random):
    for seed in range(20):
        model = engine.model.part([2 * (pair := seed % 3)])
        layers = {name: model.arrays[name][pair:] for name in WEIGHTS}
        for position, _ in played_at_random(seed).history():
            view, inputs, activations = View(position, model), Inputs.new(), Activations.new()
            mind = model.networks, exact_choice_models(), inputs, activations
            model.kernels.rate_choices(*view.history, view.choices([]), 1, *mind)
            scored = np.flatnonzero(activations["chances"][0])
            if position.phase != "bid":
                assert len(scored) == len(view.groups)
            if len(scored) > 1:
                scores, _ = float_scores(layers, "bid" if position.phase == "bid" else "card", inputs[0], scored)
                assert activations["scores"][0][scored] == pytest.approx(scores, abs=0.1)


def test_growing_a_model_changes_none_of_its_scores(engine):
    seen = np.random.default_rng(0).integers(0, 1000, (8, 20))
    grown = grown_weights(Sizes(384, 128), 0, MODEL_FILE, pair=1)

    def scores(weights, pair):
        first, second, second_bias, last, last_bias = (trained(weights[f"card.{layer}"][pair]) for layer in LAYERS)
        return np.maximum(np.maximum(first[seen].sum(axis=1), 0) @ second + second_bias, 0) @ last + last_bias

    assert scores(grown, 0) == pytest.approx(scores(engine.model.arrays, 1), abs=1e-3)


def test_training(engine, tmp_path, monkeypatch):
    """One test, so that only one worker compiles the training kernels."""
    check_the_gradient("bid", DealState.new(needs=(3, 4), passes=7, turn=3))
    check_the_gradient(
        "card", DealState.new(phase=DISCARDING, turn=3, maker=1, absent=8, styles=(CLUB, CLUB, CLUB, EXPERT))
    )
    check_the_policys_slopes()
    check_adam()
    check_a_best_response(engine.model, monkeypatch)
    check_value_training(engine.model, tmp_path, monkeypatch)
    monkeypatch.setattr(training, "HANDS_A_COUNT", 10)
    monkeypatch.setattr(training, "DEALS_A_SHARD", 256)
    monkeypatch.setattr(training, "AUCTIONS_A_SHARD", 64)
    monkeypatch.setattr(curriculum, "RULE_SETS", 2)
    start = random_weights(Sizes(), 3)
    list(training.train(tmp_path / "short", training.Run(3, 80), start))
    assert duel(training.trained_weights([tmp_path / "short"]), start, 2000, 0).mean > 0.3

    monkeypatch.setattr(training, "STEPS_A_STAGE", 2)
    run = training.Run(3, 4)
    assert list(training.train(tmp_path / "whole", run, start, engine.model)) == [2, 4]
    assert next(training.train(tmp_path / "resumed", run, start, engine.model)) == 2
    assert list(training.train(tmp_path / "resumed", run, start, engine.model)) == [4]
    panel = engine.model.with_panel(training.trained_weights([tmp_path / "whole", tmp_path / "resumed"]))
    assert len(panel.members) == 4
    assert all(np.array_equal(*panel.arrays[name]) for name in WEIGHTS)
    assert with_outcomes(panel, 8, 3).stale_parts == ["people", "values"]
    with pytest.raises(solver.InputError, match="seed 3"):
        next(training.train(tmp_path / "whole", training.Run(4, 4), start))


def check_a_best_response(model, monkeypatch):
    """A panel that cannot play the cards is soon beaten, by a pair that starts as its equal."""
    monkeypatch.setattr(best_response, "STEPS_A_STAGE", 6)
    monkeypatch.setattr(best_response, "DEALS_A_SHARD", 256)
    monkeypatch.setattr(best_response, "TRIAL_DEALS", 1000)
    monkeypatch.setattr(best_response, "PATIENCE", 1)
    blank = random_weights(Sizes(), 0)
    panel = {name: blank[name] if name.startswith("card") else model.arrays[name][:1] for name in WEIGHTS}
    assert duel(panel, panel, 500, 0).squares == 0
    assert duel(best_response.best_response(panel, 0, lambda *_: None), panel, 2000, 5).mean > 0.1


def check_value_training(model, folder, monkeypatch):
    monkeypatch.setattr(curriculum, "RULE_SETS", 2)
    monkeypatch.setattr(values, "DEALS_A_SHARD", 64)
    monkeypatch.setattr(values, "AUCTIONS_A_SHARD", 16)
    model = model.with_values({name: layer * (".last" not in name) for name, layer in model.value_weights.items()})
    (_, start), (steps, taught) = train_values(folder, model, 120, 0)
    assert [steps] == [done for done, _ in train_values(folder, model, 120, 0)] == [120]
    laydown = solver.parse("seat: 1\nhand: JH JD AH KH QH\nupcard: 9H")
    junk = solver.parse("seat: 1\nhand: 9S TS 9C TC 9D\nupcard: JH")
    assert estimates(View(laydown, start))[Bid.ORDER].points == 0
    assert estimates(View(laydown, taught))[Bid.ORDER].points > 0.5
    assert estimates(View(junk, taught))[Bid.ORDER].points < -0.5


def check_adam():
    """Its first step moves every weight by the rate, whatever the size of the slope."""
    learner, signs = Learner(start := random_weights(Sizes(), 0)), np.random.default_rng(0)
    slopes = {name: signs.choice([-3, 0.2], layer.shape) for name, layer in start.items()}
    learner.learn(as_floats(slopes), (0.01, 0.005))
    for name in WEIGHTS:
        rate = (0.01 if name.startswith("bid") else 0.005) * (1 if name.endswith("first") else DENSE_RATE)
        assert np.abs(learner.layers[name] - start[name] - rate * np.sign(slopes[name])).max() < 2e-4


def check_the_gradient(name, states):
    """Against finite differences, on one decision's squared error. Every outcome pays 1."""
    start = {layer: trained(stored(layer, weights)) for layer, weights in random_weights(Sizes(), 0).items()}
    learner, seen = Learner(start), []

    def shard(_, space):
        teaching, payoffs = Teaching.new(firing=0.001, whole=name == "card", seed=1), np.ones(4 * OUTCOMES, np.float32)
        mind = learner.networks, exact_choice_models()
        learner.kernels.learn_values(states.copy(), 1, teaching, payoffs, *mind, *space)
        seen[:] = space[2][0], [slot for slot in range(MOST_SLOTS) if space[4]["actions"][0] >> slot & 1]
        return teaching

    slopes = layers_of(learner.slopes(shard, [0]))
    inputs, actions = seen
    in_points = IN_POINTS * slopes[f"{name}.last_bias"][0, IN_POINTS:].any()
    inputs["head"] += in_points

    def objective(layers):
        scores, firing = float_scores(layers, name, inputs, np.array(actions) + in_points)
        return -((1 - scores) ** 2).sum() / 2 - 0.001 * firing

    assert len(actions) > 1
    for layer in (f"{name}.{layer}" for layer in LAYERS):
        length = np.linalg.norm(slopes[layer])
        moved = start | {layer: start[layer] + 0.002 * slopes[layer] / length}
        assert (objective(moved) - objective(start)) / 0.002 == pytest.approx(length, rel=0.1)


def check_the_policys_slopes():
    """A stuck dealer starts with no favourite, so each call's score should move with how it did against the mean."""
    learner, payoffs, outcomes = Learner(random_weights(Sizes(), 0)), np.arange(2 * OUTCOMES, dtype=np.float32), []

    def shard(_, space):
        teaching, mind = Teaching.new(seed=1), (learner.networks, exact_choice_models())
        learner.kernels.learn_policy(DealState.new(passes=7, turn=3), 1, teaching, payoffs, *mind, *space)
        outcomes[:] = space[4]["outcomes"][0, 3:9]
        return teaching

    slopes = layers_of(learner.slopes(shard, [0]))["bid.last_bias"][0, 3:9]
    assert slopes == pytest.approx((outcomes - np.mean(outcomes)) / 6, abs=1e-3)
    assert slopes.any()


def test_all_that_follows_from_the_panel_was_made_for_it(engine):
    assert engine.model.stale_parts == []
    assert engine.model.with_panel(random_weights(Sizes(), 0)).stale_parts == ["outcomes", "people", "values"]
    made_with = Bank.read(BANK_FILE, any_model=True), Drills.read(DRILLS_FILE), Survey.read(FIGURES_FILE)
    assert {each.model for each in made_with} == {engine.identity}


def test_the_value_networks_agree_with_analyses(engine):
    pairs = [
        (engine.estimates(position)[choice.action], choice)
        for position in decisions(30, seed=3)
        for choice in engine.analyze(position, 768, reasons=False).choices
    ]
    assert np.mean([abs(estimate.points - choice.points) for estimate, choice in pairs]) < 0.2
    assert np.mean([abs(estimate.win - choice.win) for estimate, choice in pairs]) < 0.025


def test_the_value_networks_know_the_score(engine):
    hand = "seat: 1\nhand: JH JD AH KH QH\nupcard: 9H\n"
    level, late = (engine.estimates(solver.parse(hand + score)) for score in ("", "score: 7-9"))
    assert level[Bid.ORDER_ALONE].points == pytest.approx(4, abs=0.4)
    assert late[Bid.ORDER_ALONE].win > 0.9
    assert late[Bid.ORDER].win == pytest.approx(0.68, abs=0.1)  # the deal at 9-9
    assert engine.estimates(solver.parse(hand + "rules: points"))[Bid.ORDER].win is None
