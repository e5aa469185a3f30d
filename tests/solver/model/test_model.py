import zipfile
from dataclasses import replace

import numpy as np
import pytest

import solver
from solver.analysis.preferences import preferences
from solver.analysis.view import View
from solver.engine import Engine
from solver.game.rules import BRITISH, Rules
from solver.kernels.network.layout import CARD_GROUPS, Sizes
from solver.kernels.packing import WIDE
from solver.model.identity import MODEL_FILE
from solver.model.model import Model
from solver.training.start import grown_weights

HAND = "seat: 1\nhand: JH QH 9S AS TC\nupcard: 9H\n"


def test_changed_weights_are_refused(engine, tmp_path):
    arrays = engine.model.arrays | {"bid.last_bias": engine.model.arrays["bid.last_bias"] + 1}
    Model(arrays).save(path := tmp_path / "model.npz")
    with zipfile.ZipFile(path, "a") as archive:
        assert archive.comment.decode() != engine.identity
        archive.comment = engine.identity.encode()
    with pytest.raises(solver.InputError, match="has been changed"):
        Engine(path).analyze(solver.parse(HAND))


def test_weights_for_another_input_layout_are_refused(engine, tmp_path, monkeypatch):
    engine.model.save(path := tmp_path / "model.npz")
    monkeypatch.setitem(CARD_GROUPS, "joker", 1)
    with pytest.raises(solver.InputError, match="another version"):
        Engine(path).warm_up()


def test_the_compact_copy_has_the_same_name_and_answers(engine, tmp_path):
    engine.model.compact().save(path := tmp_path / "model.npz")
    copy = Engine(path)
    assert "bid.first" not in copy.model.arrays
    assert copy.identity == engine.identity
    assert copy.analyze(solver.parse(HAND), 128) == engine.analyze(solver.parse(HAND), 128)


def test_a_cut_off_model_is_reported(tmp_path):
    (path := tmp_path / "model.npz").write_bytes(MODEL_FILE.read_bytes()[:5000])
    with pytest.raises(solver.InputError, match="cannot be used"):
        Engine(path).warm_up()


@pytest.mark.long
def test_larger_layers_compile_and_run_beside_the_shipped_ones(engine, tmp_path):
    """The new units are silent, so the answers must be the same."""
    first, second, _ = engine.model.sizes
    grown = {"first": [128], "second": [128, second], "second_bias": [second], "last": [second, 0]}
    arrays = {}
    for name, array in engine.model.arrays.items():
        more = grown.get(name.rpartition(".")[2], [])
        padding = [(0, 0)] * (array.ndim - len(more)) + [(0, count) for count in more]
        arrays[name] = np.pad(array, padding) if more else array
    Model(arrays).save(path := tmp_path / "model.npz")
    larger, position = Engine(path), solver.parse(HAND)
    assert larger.model.sizes[:2] == (first + 128, 2 * second)
    assert larger.analyze(position, 192) == engine.analyze(position, 192)


def test_a_standard_pair_grown_for_the_other_euchres_chooses_as_it_did(engine, played_at_random):
    """So with 24 cards the wide packing shows the networks just what the narrow one does."""
    weights = grown_weights(Sizes(slots=WIDE.slots), 0, MODEL_FILE, 0)
    narrow, wide = engine.model.part([0]), engine.model_for(BRITISH).with_panel(weights).with_values(weights).part([0])
    for seed in range(12):
        for position, _ in played_at_random(seed, Rules(defend_alone=True)).history():
            variant = replace(position, rules=replace(position.rules, no_ace_no_face=True))
            if position.legal_actions() == variant.legal_actions():
                assert preferences(View(variant, wide)) == pytest.approx(preferences(View(position, narrow)), abs=1e-4)


def test_the_parts_of_the_other_euchres_model_were_made_for_its_panel(engine):
    assert engine.model_for(BRITISH).stale_parts == []
