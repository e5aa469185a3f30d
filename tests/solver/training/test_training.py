import numpy as np
import pytest

import solver
from puzzles.bank import BANK_FILE, Bank
from puzzles.course import DRILLS_FILE, FIGURES_FILE, Drills, Survey
from solver.analysis.estimates import estimates
from solver.analysis.view import View
from solver.game.actions import Bid
from solver.kernels.encoding import OUTCOMES
from solver.kernels.layout import SLOTS, STYLES, Activations, DealState, Inputs, Teaching
from solver.kernels.network.layout import Sizes
from solver.model.identity import MODEL_FILE
from solver.model.networks import LAYERS, WEIGHTS, as_floats, layers_of
from solver.model.styles import exact_choice_models
from solver.training import best_response, curriculum
from solver.training import self_play as training
from solver.training.best_response import duel
from solver.training.counting import with_outcomes
from solver.training.learner import Learner
from solver.training.start import grown_weights, random_weights
from solver.training.values import train_values
from trainer.bench.positions import decisions


def test_the_weights_are_small_and_fit_their_integers():
    assert MODEL_FILE.stat().st_size < 8e6
    with np.load(MODEL_FILE) as weights:
        for name in ("bid", "card"):
            assert abs(weights[f"{name}.first"]).max() < 6.4
            assert abs(weights[f"{name}.second"]).max() < 16


def test_integer_scores_match_floating_point(engine, played_at_random):
    for seed in range(20):
        model = engine.model.part([2 * (pair := seed % 3)])
        for position, _ in played_at_random(seed).history():
            view, inputs, activations = View(position, model), Inputs.new(), Activations.new()
            model.kernels.rate_choices(
                *view.history,
                view.choices([]),
                model.networks,
                exact_choice_models(),
                inputs,
                activations,
            )
            name = "bid" if position.phase == "bid" else "card"
            first, second, second_bias, last, last_bias = (model.arrays[f"{name}.{layer}"][pair] for layer in LAYERS)
            lower = np.maximum(first[inputs["active"][0, : inputs["count"][0]]].sum(axis=0, dtype=float), 0)
            scores = np.maximum(lower @ second + second_bias, 0) @ last + last_bias
            legal = activations["chances"][0] > 0
            assert activations["scores"][0][legal] == pytest.approx(scores[legal], abs=0.3)


def test_growing_a_model_changes_none_of_its_scores(engine):
    seen = np.random.default_rng(0).integers(0, 1000, (8, 20))
    grown = grown_weights(Sizes(384, 128), 0, MODEL_FILE, pair=1)

    def scores(weights, pair):
        first, second, second_bias, last, last_bias = (weights[f"card.{layer}"][pair].astype(float) for layer in LAYERS)
        return np.maximum(np.maximum(first[seen].sum(axis=1), 0) @ second + second_bias, 0) @ last + last_bias

    assert scores(grown, 0) == pytest.approx(scores(engine.model.arrays, 1))


def test_training(engine, tmp_path, monkeypatch):
    """One test, so that only one worker compiles the training kernels."""
    check_the_gradient()
    check_adam()
    check_a_best_response(engine.model, monkeypatch)
    check_value_training(engine.model, tmp_path, monkeypatch)
    monkeypatch.setattr(training, "HANDS_A_COUNT", 10)
    monkeypatch.setattr(curriculum, "RULE_SETS", 2)
    start = random_weights(Sizes(), 3)
    list(training.train(tmp_path / "short", training.Run(3, 40), start))
    assert duel(training.trained_weights([tmp_path / "short"]), start, 2000, 0).mean > 0.3

    monkeypatch.setattr(training, "STEPS_A_STAGE", 2)
    run = training.Run(3, 4)
    assert list(training.train(tmp_path / "whole", run, start)) == [2, 4]
    assert next(training.train(tmp_path / "resumed", run, start)) == 2
    assert list(training.train(tmp_path / "resumed", run, start)) == [4]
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
    (_, start), (steps, trained) = train_values(folder, model, 40, 0)
    assert [steps] == [done for done, _ in train_values(folder, model, 40, 0)] == [40]
    laydown = solver.parse("seat: 1\nhand: JH JD AH KH QH\nupcard: 9H")
    junk = solver.parse("seat: 1\nhand: 9S TS 9C TC 9D\nupcard: JH")
    assert estimates(View(laydown, start))[Bid.ORDER].points == 0
    assert estimates(View(laydown, trained))[Bid.ORDER].points > 0.5
    assert estimates(View(junk, trained))[Bid.ORDER].points < -0.5


def check_adam():
    """Its first step moves every weight by the rate, whatever the size of the slope."""
    learner, signs = Learner(start := random_weights(Sizes(), 0)), np.random.default_rng(0)
    slopes = {name: signs.choice([-3, 0.2], layer.shape) for name, layer in start.items()}
    learner.learn(as_floats(slopes), 0.01)
    for name in WEIGHTS:
        assert np.abs(learner.layers[name] - start[name] - 0.01 * np.sign(slopes[name])).max() < 2e-4


def check_the_gradient():
    """Against finite differences, on a stuck dealer's call. Every outcome pays alike, so the leanings are all."""
    start, leanings = random_weights(Sizes(), 0), np.zeros((STYLES, SLOTS), np.float32)
    leanings[:, 3:9] = 0.3, -1, 0.5, 0, 0.2, -0.4
    learner, seen = Learner(start), []
    states = DealState.new(needs=(3, 4), passes=7, turn=3)

    def shard(_, space):
        teaching = Teaching.new(entropy=0.1, firing=0.001, seed=1)
        payoffs = np.zeros(2 * OUTCOMES, np.float32)
        learner.kernels.learn_policy(states.copy(), 1, teaching, payoffs, leanings, learner.networks, *space)
        seen[:] = space[2]["active"][0, : space[2]["count"][0]]
        return teaching

    def objective(layers):
        first, second, second_bias, last, last_bias = (layers[f"bid.{layer}"][0].astype(float) for layer in LAYERS)
        lower = np.maximum(first[seen].sum(axis=0), 0)
        chances = np.exp(np.maximum(lower @ second + second_bias, 0) @ last + last_bias)[3:9]
        chances /= chances.sum()
        return chances @ (leanings[0, 3:9] - 0.1 * np.log(chances)) - 0.001 * lower.sum()

    slopes = layers_of(learner.slopes(shard, [0]))
    for name in (f"bid.{layer}" for layer in LAYERS):
        length = np.linalg.norm(slopes[name])
        moved = start | {name: start[name] + 0.002 * slopes[name] / length}
        assert (objective(moved) - objective(start)) / 0.002 == pytest.approx(length, rel=0.1)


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
    assert late[Bid.ORDER_ALONE].win > 0.9 > 0.6 > late[Bid.ORDER].win
    assert engine.estimates(solver.parse(hand + "rules: points"))[Bid.ORDER].win is None
