import numpy as np
import pytest

import solver
from solver.analysis.sight import Sight
from solver.kernels.layout import SLOTS, Inputs, Thought
from solver.kernels.network_layout import Sizes
from solver.model.identity import MODEL_FILE
from solver.training import self_play as training
from solver.training.learner import Learner


def test_the_weights_are_small_and_fit_their_integers():
    assert MODEL_FILE.stat().st_size < 5e6
    with np.load(MODEL_FILE) as weights:
        for name in ("bid", "card"):
            assert abs(weights[f"{name}.first"]).max() < 6.4
            assert abs(weights[f"{name}.second"]).max() < 16


def test_integer_scores_match_floating_point(engine, played_at_random):
    with np.load(MODEL_FILE) as stored:
        weights = {key: values.astype(np.float32) for key, values in stored.items()}
    networks = engine.model.networks
    for position, _ in (moment for seed in range(20) for moment in played_at_random(seed).history()):
        sight, inputs, thought = Sight(position, engine.model), Inputs.new(), Thought.new()
        engine.model.kernels("rate_choices", sight.now, sight.choices(sight.actions), networks, inputs, thought)
        first, second, second_bias, last, last_bias = (
            values for key, values in weights.items() if key.startswith("bid" if position.phase == "bid" else "card")
        )
        lower = np.maximum(first[inputs["active"][0, : inputs["count"][0]]].sum(axis=0), 0)
        scores = np.maximum(lower @ second + second_bias, 0) @ last + last_bias
        legal = thought["chances"][0] + abs(thought["scores"][0]) > 0
        assert legal.sum() == len(sight.actions)
        assert thought["scores"][0][legal] == pytest.approx(scores[legal], abs=0.3)


def test_self_play_training(tmp_path, monkeypatch):
    """One test, so that only one worker compiles the training kernels."""
    check_the_gradient()
    monkeypatch.setattr(training, "STEPS_A_STAGE", 2)
    assert list(training.train(tmp_path / "whole", 4, 3, Sizes())) == [2, 4]
    assert next(training.train(tmp_path / "resumed", 4, 3, Sizes())) == 2
    assert list(training.train(tmp_path / "resumed", 4, 3, Sizes())) == [4]
    for folder in ("whole", "resumed"):
        training.export(tmp_path / folder, 20, 3)
    with np.load(tmp_path / "whole/model.npz") as whole, np.load(tmp_path / "resumed/model.npz") as resumed:
        assert all(np.array_equal(whole[key], resumed[key]) for key in whole)
    with pytest.raises(solver.InputError, match="seed 3"):
        next(training.train(tmp_path / "whole", 4, 4, Sizes()))


def check_the_gradient():
    rng = np.random.default_rng(0)
    learner = Learner("card", Learner.initial_state("card", Sizes(), rng))
    seen = Inputs.new(16, active=rng.integers(1, 100, (16, 60)), count=20)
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
