import numpy as np
import pytest

import solver
from solver.analysis.view import View
from solver.kernels.layout import MOST_ACTIVE, SLOTS, Activations, Inputs
from solver.kernels.network.layout import Sizes
from solver.model.identity import MODEL_FILE
from solver.model.networks import LAYERS, WEIGHTS
from solver.model.styles import exact_choice_models
from solver.training import curriculum as situations
from solver.training import self_play as training
from solver.training.counting import make_model
from solver.training.learner import Learner
from solver.training.start import grown_weights, random_weights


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


def test_self_play_training(tmp_path, monkeypatch):
    """One test, so that only one worker compiles the training kernels."""
    check_the_gradient()
    check_adam()
    monkeypatch.setattr(training, "STEPS_A_STAGE", 2)
    monkeypatch.setattr(training, "HANDS_A_COUNT", 10)
    monkeypatch.setattr(situations, "RULE_SETS", 2)
    run, start = training.Run(3, 4), random_weights(Sizes(), 3)
    assert list(training.train(tmp_path / "whole", run, start)) == [2, 4]
    assert next(training.train(tmp_path / "resumed", run, start)) == 2
    assert list(training.train(tmp_path / "resumed", run, start)) == [4]
    panel = make_model(training.trained_weights([tmp_path / "whole", tmp_path / "resumed"]), 8, 3)
    assert len(panel.members) == 4
    assert all(np.array_equal(*panel.arrays[name]) for name in WEIGHTS)
    assert not np.array_equal(panel.arrays["bid.last"][0], start["bid.last"][0].astype(np.float16))
    with pytest.raises(solver.InputError, match="seed 3"):
        next(training.train(tmp_path / "whole", training.Run(4, 4), start))


def check_adam():
    """Its first step moves every weight by the rate, whatever the size of the slope."""
    learner = Learner("bid", Learner.initial_state(random_weights(Sizes(), 0)))
    before = [weight.copy() for weight in learner.weights]
    slopes = [np.random.default_rng(0).choice([-3, 0.2], weight.shape).astype(np.float32) for weight in before]
    learner.learn(slopes, 0.01, 1)
    for old, new, slope in zip(before, learner.weights, slopes, strict=True):
        assert np.abs(new - old - 0.01 * np.sign(slope)).max() < 2e-4


def check_the_gradient():
    rng = np.random.default_rng(0)
    learner = Learner("card", Learner.initial_state(random_weights(Sizes(), 0)))
    seen = Inputs.new(16, active=rng.integers(1, 100, (16, MOST_ACTIVE)), count=20)
    legal, values = rng.random((16, SLOTS)) < 0.3, rng.normal(size=(16, SLOTS)).astype(np.float32)

    def objective():
        lower, _, scores = learner.forward(seen)
        chances = np.exp(scores.astype(float)) * legal
        chances /= chances.sum(axis=1, keepdims=True)
        return ((chances * (values - 0.1 * np.log(chances + 1e-30))).sum() - 0.001 * lower.sum()) / len(seen)

    gradients = learner.gradients(seen, legal, values, np.ones_like(values), 0.1, 0.001)
    for weight, gradient in zip(learner.weights, gradients, strict=True):
        length, before = np.linalg.norm(gradient), objective()
        weight += 0.003 * gradient / length
        assert (objective() - before) / 0.003 == pytest.approx(length, rel=0.1)
        weight -= 0.003 * gradient / length
